// Dragging by mouse, touch or arrow keys. A handle follows at once, and Python says what the move means.

const KEY_STEP = 10;
const FINE_KEY_STEP = 1.5;
const KEY_PAUSE_MS = 450;
const CLICK_SLOP = 3;

function noteVerdictHeight(root) {
  root.style.setProperty("--held-height", `${root.querySelector(".verdict")?.offsetHeight}px`);
}

function focusQuietly(handle) {
  handle?.focus({ preventScroll: true, focusVisible: false });
}

// Call `follow` after a redraw, so that a held handle stays under the pointer. `finish` lets go of it.
function watchHandles(root, post, signal) {
  let drag = null;
  let gestures = 0;
  const board = (name) => root.querySelector(`svg[data-board="${name}"]`);

  function onBoard(name, event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(board(name).getScreenCTM().inverse());
    return [x, y];
  }

  function begin(element, event) {
    finish();
    const name = element.closest("svg").dataset.board;
    const pointer = event && onBoard(name, event);
    const place = element.dataset.handle && element.transform.baseVal[0].matrix;
    const start = place ? [place.e, place.f] : pointer;
    const handle = element.dataset.handle ?? element.dataset.grab;
    drag = { board: name, handle, start, to: start, pointer, pointerId: event?.pointerId, gesture: ++gestures };
    noteVerdictHeight(root);
    root.classList.add("dragging");
  }

  function move(to, snap) {
    Object.assign(drag, { to, snap, moved: true });
    follow();
    report(false);
  }

  function report(done) {
    const { board, handle, start, to, snap, gesture } = drag;
    post({ kind: "drag", board, handle, start, to, snap, gesture, done });
  }

  function finish() {
    clearTimeout(drag?.pause);
    if (drag?.moved) report(true);
    drag = null;
    root.classList.remove("dragging");
  }

  function follow() {
    const element = drag?.moved && board(drag.board)?.querySelector(`[data-handle="${drag.handle}"]`);
    if (!element || "locked" in element.dataset) return;
    element.classList.add("held");
    element.setAttribute("transform", `translate(${drag.to})`);
  }

  root.addEventListener("pointerdown", (event) => {
    const element = event.target.closest("[data-action], [data-handle], [data-grab]");
    if (event.button || !event.isPrimary || !element || element.dataset.action) return;
    // A finger drags only handles. Anywhere else, it scrolls the page.
    if (event.pointerType === "touch" && !element.dataset.handle) return;
    focusQuietly(element.dataset.handle ? element : groupOf(element)?.querySelector("[data-handle]"));
    if (element.tagName !== "svg") event.preventDefault();
    begin(element, event);
    root.setPointerCapture(event.pointerId);
  });
  function followPointer(event) {
    if (drag?.pointerId !== event.pointerId) return;
    const step = onBoard(drag.board, event).map((value, axis) => value - drag.pointer[axis]);
    const [to, snap] = [drag.start.map((value, axis) => value + step[axis]), !event.altKey];
    const isNew = String(to) !== String(drag.to) || snap !== drag.snap;
    if (drag.moved ? isNew : Math.hypot(...step) > CLICK_SLOP) move(to, snap);
  }

  root.addEventListener("pointermove", followPointer);
  // A pointermove waits for the next frame, by when an idle Python could be half done.
  root.addEventListener("pointerrawupdate", (event) => "busy" in root.dataset || followPointer(event));
  root.addEventListener("lostpointercapture", finish);
  // This comes after pointerdown, and keeps the browser from taking a drag for a scroll.
  root.addEventListener("touchstart", (event) => drag?.pointer && event.preventDefault(), { passive: false });

  root.addEventListener("keydown", (event) => {
    const element = event.target.closest("[data-handle]");
    if (!element || !ARROWS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (drag?.handle !== element.dataset.handle) begin(element);
    const length = event.shiftKey ? FINE_KEY_STEP : KEY_STEP;
    move(drag.to.map((value, axis) => value + length * ARROWS[event.key][axis]), !event.shiftKey);
    // A burst of key presses is one gesture, and so one step to undo.
    clearTimeout(drag.pause);
    drag.pause = setTimeout(finish, KEY_PAUSE_MS);
  });
  // A press anywhere ends the burst, whose release would otherwise come after the click and undo its work.
  window.addEventListener("pointerdown", () => drag && !drag.pointer && finish(), { capture: true, signal });

  return { follow, finish };
}
