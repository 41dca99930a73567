// Buttons, sliders, menus and a presenter's keys. Each only reports what was done.

const PRESENTER_KEYS = { PageDown: "turn/1", PageUp: "turn/-1", Escape: "leave" };

// Returns a function to call after a redraw, which sets the sliders and menus to what Python holds.
function watchControls(root, post, signal) {
  let slides = 0;
  let sliding = false;
  const act = (action) => post({ kind: "action", action });

  function slide({ target, type }) {
    if (target.dataset.parameter === undefined) return;
    sliding = type === "input";
    const gesture = `slide-${slides}`;
    post({ kind: "parameter", name: target.dataset.parameter, value: target.value, gesture, done: !sliding });
    if (!sliding) slides++;
  }

  root.addEventListener("input", slide);
  root.addEventListener("change", slide);
  root.addEventListener("change", ({ target }) => {
    if (target.dataset.axis) act(`axis/${target.dataset.axis}/${target.value}`);
  });
  root.addEventListener("click", ({ target }) => {
    const action = target.closest("[data-action]")?.dataset.action;
    if (action) act(action);
  });
  root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key === "Backspace" ? "delete" : event.key.toLowerCase();
    const buttons = Array.from(event.target.closest(".group")?.querySelectorAll("[data-action]") ?? []);
    const pressed = buttons.find(
      (button) => button.dataset.key.toLowerCase() === key || (button === event.target && ["enter", " "].includes(key)),
    );
    if (!pressed) return;
    event.preventDefault();
    act(pressed.dataset.action);
  });
  document.addEventListener(
    "keydown",
    (event) => {
      if (!PRESENTER_KEYS[event.key] || !root.querySelector(".presenting")) return;
      event.preventDefault();
      act(PRESENTER_KEYS[event.key]);
    },
    { signal },
  );
  return () => {
    if (sliding) return;
    for (const slider of root.querySelectorAll("[data-parameter]")) slider.value = slider.defaultValue;
    for (const menu of root.querySelectorAll("[data-axis]")) menu.value = menu.querySelector("[selected]").value;
  };
}
