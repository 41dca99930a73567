// Turns the 3D view. Python sends each shape's coordinates in space, and this only projects them, as Space does.

const DEGREES_PER_PIXEL = 0.45;
// In pixels. A finger must go this far sideways before it counts as turning, not scrolling.
const SWIPE_SLOP = 10;
const ZOOM_KEYS = { "+": 1.25, "=": 1.25, "-": 0.8 };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function triples(text) {
  return text.split(" ").map((triple) => triple.split(",").map(Number));
}

function project(svg, camera) {
  const [turn, tilt] = camera.map((degrees) => (degrees * Math.PI) / 180);
  const zoom = camera[2];
  const { sin, cos } = Math;
  const right = [-sin(turn), cos(turn), 0];
  const up = [-sin(tilt) * cos(turn), -sin(tilt) * sin(turn), cos(tilt)];
  const eye = [cos(tilt) * cos(turn), cos(tilt) * sin(turn), sin(tilt)];
  const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  const [[x, y]] = triples(svg.dataset.centre);
  const onScreen = (text) => triples(text).map((p) => `${x + zoom * dot(p, right)},${y - zoom * dot(p, up)}`);
  for (const mark of svg.querySelectorAll("[data-at]")) {
    mark.setAttribute("transform", `translate(${onScreen(mark.dataset.at)})`);
  }
  for (const shape of svg.querySelectorAll("[data-through]")) {
    shape.setAttribute("points", onScreen(shape.dataset.through).join(" "));
  }
  for (const face of svg.querySelectorAll("[data-normal]")) {
    const seen = dot(triples(face.dataset.normal)[0], eye) >= 0;
    face.setAttribute("fill-opacity", seen ? face.dataset.shade : 0);
    face.setAttribute("stroke-opacity", seen ? 1 : 0.1);
  }
  svg.dataset.camera = camera.join(",");
}

// Returns a function to call after a redraw, which may have been made for an older camera.
function watchCamera(root, { onTurn, onRest, isBusy = () => false }) {
  let camera = null;
  let pointer = null;
  let resting = null;
  let undecided = false;

  function turn(across, down, closer = 1) {
    const svg = root.querySelector("[data-camera]");
    const [turned, tilted, zoom] = camera ?? svg.dataset.camera.split(",").map(Number);
    const tenths = (angle) => Math.round(angle * 10) / 10;
    const within = (value, low, high) => Math.max(low, Math.min(high, value));
    camera = [tenths((turned - across) % 360), tenths(within(tilted + down, -90, 90)), within(zoom * closer, 0.5, 8)];
    project(svg, camera);
    onTurn();
  }

  function rest() {
    pointer = resting = null;
    if (camera) onRest(camera);
  }

  root.addEventListener("pointerdown", (event) => {
    const { target } = event;
    const finger = event.pointerType === "touch";
    const held = target.closest(finger ? "[data-handle]" : "[data-handle], [data-grab]");
    if (event.button || !event.isPrimary || held || !target.closest("[data-camera]")) return;
    pointer = event;
    undecided = finger;
    root.setPointerCapture(event.pointerId);
  });
  root.addEventListener("pointermove", (event) => {
    if (pointer?.pointerId !== event.pointerId) return;
    const [across, down] = [event.clientX - pointer.clientX, event.clientY - pointer.clientY];
    undecided &&= Math.abs(across) < Math.max(SWIPE_SLOP, Math.abs(down));
    if (undecided) return;
    turn(across * DEGREES_PER_PIXEL, event.pointerType === "touch" ? 0 : down * DEGREES_PER_PIXEL);
    pointer = event;
  });
  root.addEventListener("lostpointercapture", () => pointer && rest());

  function nudge(event, ...change) {
    event.preventDefault();
    turn(...change);
    clearTimeout(resting);
    resting = setTimeout(rest, 400);
  }

  root.addEventListener("keydown", (event) => {
    if (!event.target.matches("[data-camera]") || event.ctrlKey || event.metaKey) return;
    if (ARROWS[event.key]) nudge(event, ...ARROWS[event.key].map((step) => 6 * step));
    if (ZOOM_KEYS[event.key]) nudge(event, 0, 0, ZOOM_KEYS[event.key]);
  });
  root.addEventListener("click", (event) => event.target.dataset.zoom && nudge(event, 0, 0, ZOOM_KEYS[event.target.dataset.zoom]));
  // A pinch arrives as the wheel with Ctrl held. The plain wheel is left to scroll the page.
  root.addEventListener("wheel", (event) => {
    if (event.ctrlKey && event.target.closest("[data-camera]")) nudge(event, 0, 0, 0.997 ** event.deltaY);
  });

  return () => {
    const svg = root.querySelector("[data-camera]");
    if (!pointer && !resting && !isBusy()) camera = null;
    if (camera && svg) project(svg, camera);
  };
}
