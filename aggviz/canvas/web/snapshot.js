// Saves a view as a PNG for a slide: dark on white in either theme, and without its handles.

function watchSnapshots(root) {
  root.addEventListener("click", async ({ target }) => {
    if (!target.dataset.png) return;
    const svg = target.closest("figure").querySelector("svg").cloneNode(true);
    svg.querySelectorAll(".control, .aid, .reach").forEach((element) => element.remove());
    svg.setAttribute("color", "#1c2430");
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
    await image.decode();
    const canvas = document.createElement("canvas");
    canvas.width = 4 * svg.viewBox.baseVal.width;
    canvas.height = 4 * svg.viewBox.baseVal.height;
    const pen = canvas.getContext("2d");
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    const link = document.createElement("a");
    const title = root.querySelector(".title b, h1")?.textContent;
    link.download = `${title ? `${title}, ` : ""}${target.dataset.png}.png`;
    link.href = canvas.toDataURL("image/png");
    link.click();
  });
}
