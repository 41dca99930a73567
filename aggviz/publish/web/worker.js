// Python has a thread of its own, so the page never freezes. The first message starts it, and the rest are requests.

async function openTab({ assets, abi, opening }) {
  const python = await startPython(assets, abi);
  // Nothing that the imports make is garbage, and looking for some would take a tenth of the start.
  python.runPython("import gc; gc.disable()");
  const tab = python.pyimport("aggviz.publish.tab").ReadersTab(JSON.stringify(opening));
  python.runPython("gc.freeze(); gc.enable(); gc.set_threshold(50_000)");
  return tab;
}

let tab = null;

self.onmessage = async ({ data }) => {
  try {
    tab ??= openTab(data);
    self.postMessage({ reply: (await tab).respond(JSON.stringify(data.request)) });
  } catch (error) {
    self.postMessage({ fault: String(error.message ?? error) });
  }
};
