// Pointing at a row or a mark lights that object everywhere. A step of the walk lights its own.

// Returns a function to call after a redraw.
function watchLights(root) {
  let pointed = null;

  function show() {
    const isHeld = root.classList.contains("dragging");
    const source = pointed?.isConnected && !isHeld ? pointed : null;
    const names = (source?.dataset.object ?? root.querySelector("[data-lights]")?.dataset.lights)?.split(" ") ?? [];
    for (const element of root.querySelectorAll("[data-lit]")) delete element.dataset.lit;
    for (const name of names) {
      for (const element of root.querySelectorAll(`[data-object~="${name}"]`)) element.dataset.lit = "";
    }
    // From the list, the rest fades too. On a board, that would flicker as the pointer crossed it.
    root.classList.toggle("pointing", Boolean(source?.closest(".list") && root.querySelector("svg [data-lit]")));
  }

  function point(element) {
    const next = element?.closest("[data-object]") ?? null;
    if (next === pointed) return;
    pointed = next;
    show();
  }

  root.addEventListener("pointerover", ({ target }) => point(target));
  root.addEventListener("pointerleave", () => point(null));
  root.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && point(target));
  return show;
}
