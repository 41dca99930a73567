// Saves a view as a PNG for a slide: dark on white in either theme, and without its handles.

const PNG_SCALE = 4;

async function saveAsPng(name, svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = PNG_SCALE * svg.viewBox.baseVal.width;
  canvas.height = PNG_SCALE * svg.viewBox.baseVal.height;
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  const link = document.createElement("a");
  link.download = name;
  link.href = canvas.toDataURL("image/png");
  link.click();
}

function watchSnapshots(root) {
  root.addEventListener("click", ({ target }) => {
    if (!target.dataset.png) return;
    const svg = target.closest("figure").querySelector("svg").cloneNode(true);
    svg.querySelectorAll(".control, .aid, .reach").forEach((element) => element.remove());
    svg.setAttribute("color", "#1c2430");
    const title = root.querySelector(".title b, h1")?.textContent;
    saveAsPng(`${title ? `${title}, ` : ""}${target.dataset.png}.png`, svg);
  });
}
