// Steps through the path that Python drew, and shows the caption that Python wrote for each step.

// Returns `show`, to call when the picture has turned, and `redrawn`, to call when it has been replaced.
function watchPlayer(root, onRest) {
  let step = null;
  let timer = null;
  let drawnFor = null;
  const find = (selector) => root.querySelector(selector);
  const captions = () => JSON.parse(find("[data-captions]").dataset.captions);

  function show() {
    const player = find("[data-captions]");
    if (!player) return;
    const lines = captions();
    const at = step ?? lines.length - 1;
    find("[data-play=seek]").value = at;
    find("[data-play=play]").textContent = timer ? "❚❚" : "▶";
    find(".transport output").textContent = step === null ? player.dataset.summary : lines[at];
    const path = find("[data-path]");
    if (!path) return;
    const points = Array.from(path.points).slice(0, at + 1);
    const travelled = points.slice(1).reduce((sum, p, i) => sum + Math.hypot(p.x - points[i].x, p.y - points[i].y), 0);
    path.setAttribute("stroke-dasharray", `${travelled} 1000000`);
    const head = find("[data-path-head]");
    head.setAttribute("transform", `translate(${points[at].x} ${points[at].y})`);
    head.setAttribute("opacity", step === null ? 0 : 1);
  }

  function stopAt(wanted) {
    clearTimeout(timer);
    timer = null;
    step = Math.max(0, Math.min(captions().length - 1, wanted));
    show();
  }

  function playFrom(start) {
    stopAt(start);
    if (step === captions().length - 1) return onRest(step);
    // The first steps tell the story. The later ones are tiny, so they go by faster.
    timer = setTimeout(() => playFrom(step + 1), Math.max(40, 900 * 0.8 ** step));
    show();
  }

  root.addEventListener("click", (event) => {
    const key = event.target.closest("button[data-play]")?.dataset.play;
    if (!key) return;
    const last = captions().length - 1;
    if (key === "play" && !timer) return playFrom(step === null || step === last ? 0 : step);
    stopAt({ play: step, back: (step ?? last) - 1, forward: step === null ? 0 : step + 1 }[key]);
    onRest(step);
  });
  root.addEventListener("input", ({ target }) => target.dataset.play && stopAt(Number(target.value)));
  root.addEventListener("change", ({ target }) => target.dataset.play && onRest(step));

  function redrawn(settled = true) {
    const player = find("[data-captions]")?.dataset;
    if (player?.captions !== drawnFor || (settled && !timer)) {
      clearTimeout(timer);
      timer = null;
      step = player?.step === undefined ? null : Number(player.step);
    }
    drawnFor = player?.captions;
    show();
  }

  return { show, redrawn };
}
