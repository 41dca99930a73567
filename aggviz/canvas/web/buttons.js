// The buttons on a board: when they come out, and when a press of one is sent.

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
