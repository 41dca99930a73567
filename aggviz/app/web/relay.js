// All the script that travels with each picture. It hands the picture to component.js, which may still be loading.

export default async function (component) {
  const show = await (window.aggvizCanvas ??= Promise.withResolvers()).promise;
  return show(component);
}
