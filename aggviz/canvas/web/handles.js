// Dragging by mouse, touch or arrow keys. A handle follows at once, and Python says what the move means.

const KEY_STEP = 10;
const FINE_KEY_STEP = 1.5;
const KEY_PAUSE_MS = 450;
const CLICK_SLOP = 3;
// In pixels: how far a hand may stray from the buttons that it is heading for.
const DETOUR = 35;
// A pointer that rests this long on another wall means that wall, and is not just crossing it.
const REST_MS = 600;
const DOUBLE_CLICK_MS = 600;

// The group of handles and buttons that an element is part of. A wall's body lies apart from it, under all handles.
function groupOf(element) {
  const body = element.closest("svg [data-grab]");
  const ofBody = body?.parentNode.querySelector(`.group[data-object="${body.dataset.object}"]`);
  return ofBody ?? element.closest("svg .group");
}

// Brings out the buttons of one wall or agent: the last that was pointed at, tapped or focused.
// Returns a function to call after a redraw.
function watchButtons(root) {
  // An action stands for its group, since a redraw may replace the nodes.
  let chosen = null;
  let closest = Infinity;
  let resting = null;
  const actionOf = (element) => element && groupOf(element)?.querySelector("[data-action]")?.dataset.action;
  const focused = () => actionOf(root.querySelector(":focus"));
  const group = () => root.querySelector(`svg [data-action="${chosen}"]`)?.closest(".group");

  function show() {
    const wanted = group();
    for (const other of root.querySelectorAll(".group.chosen")) other.classList.toggle("chosen", other === wanted);
    wanted?.classList.add("chosen");
  }

  function choose(action) {
    clearTimeout(resting);
    chosen = action;
    show();
  }

  function distance({ clientX, clientY }) {
    const boxes = Array.from(group()?.querySelectorAll("[data-action]") ?? [], (b) => b.getBoundingClientRect());
    return Math.min(...boxes.map((b) => Math.hypot(b.x + b.width / 2 - clientX, b.y + b.height / 2 - clientY)));
  }

  function point(event, action) {
    choose(action);
    closest = distance(event);
  }

  root.addEventListener("pointermove", (event) => {
    if (event.pointerType === "touch" || event.buttons) return;
    clearTimeout(resting);
    // Where walls cross, the chosen one may lie underneath.
    const under = root.getRootNode().elementsFromPoint(event.clientX, event.clientY).map(actionOf).filter(Boolean);
    const pointed = under.includes(chosen) ? chosen : under[0];
    const left = distance(event);
    if (pointed === chosen || left >= closest + DETOUR || left === Infinity) {
      point(event, pointed ?? focused());
    } else {
      closest = Math.min(closest, left);
      if (pointed) resting = setTimeout(point, REST_MS, event, pointed);
    }
  });
  root.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && choose(focused()));
  root.addEventListener("focusin", ({ target }) => choose(actionOf(target)));
  // A redraw that replaces the focused node gives the focus back at once.
  root.addEventListener("focusout", () => {
    queueMicrotask(() => root.querySelector(":focus, .group.chosen:hover") || choose(null));
  });
  root.addEventListener("click", ({ target }) => {
    // A tap chooses on its click. Buttons that came out any sooner could catch that click themselves.
    if (target.matches("svg [data-grab]")) focusQuietly(groupOf(target)?.querySelector("[data-handle]"));
    // The next wall takes a deleted wall's number, and must not take the second half of a double click with it.
    if (target.closest('svg [data-action^="delete/"]')) {
      root.querySelector(":focus")?.blur();
      choose(null);
    }
  });
  return show;
}

// Python ignores a press that was made for an older scene, so a press on a board waits for the edit before it.
// Returns a function to call after a redraw.
function queuePresses(root) {
  const waiting = [];
  let steady = null;
  const wallCount = () => root.querySelectorAll('svg [data-action^="delete/"]').length;

  // A longer verdict would move the button from under the second half of a double click.
  function keepSteady() {
    noteVerdictHeight(root);
    root.classList.add("steady");
    clearTimeout(steady);
    steady = setTimeout(() => root.classList.remove("steady"), DOUBLE_CLICK_MS);
  }

  function press(event) {
    const action = event.target.closest("svg [data-action]")?.dataset.action;
    if (!action) return;
    keepSteady();
    if (!("busy" in root.dataset)) return;
    event.stopPropagation();
    waiting.push({ action, walls: wallCount() });
  }

  function replay() {
    while (waiting.length && !("busy" in root.dataset)) {
      const { action, walls } = waiting.shift();
      // Once a wall has gone, the numbers name other walls.
      const button = wallCount() >= walls && root.querySelector(`svg [data-action="${action}"]`);
      if (button) button.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    }
  }

  root.addEventListener("click", press, { capture: true });
  // The canvas says whether it is still busy only at the end of a redraw.
  return () => queueMicrotask(replay);
}

function noteVerdictHeight(root) {
  root.style.setProperty("--held-height", `${root.querySelector(".verdict")?.offsetHeight}px`);
}

function focusQuietly(handle) {
  handle?.focus({ preventScroll: true, focusVisible: false });
}

// Call `follow` after a redraw, so that a held handle stays under the pointer. `finish` lets go of it.
function watchHandles(root, post) {
  let drag = null;
  let gestures = 0;
  const showButtons = watchButtons(root);
  const replayPresses = queuePresses(root);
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
  root.addEventListener("pointermove", (event) => {
    if (drag?.pointerId !== event.pointerId) return;
    const step = onBoard(drag.board, event).map((value, axis) => value - drag.pointer[axis]);
    if (drag.moved || Math.hypot(...step) > CLICK_SLOP) move(drag.start.map((v, axis) => v + step[axis]), !event.altKey);
  });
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

  return {
    follow() {
      follow();
      showButtons();
      replayPresses();
    },
    finish,
  };
}
