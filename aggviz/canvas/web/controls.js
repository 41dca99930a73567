// The picture's own buttons, sliders and menus. Each only reports what was done.

// Returns a function to call after a redraw, which sets the sliders and menus to what Python holds.
function watchControls(root, post) {
  let slides = 0;
  let sliding = false;
  const act = (action) => post({ kind: "action", action });

  function slide({ target, type }) {
    if (target.dataset.parameter === undefined || (type !== "input" && !sliding)) return;
    sliding = type === "input";
    const gesture = `slide-${slides}`;
    post({ kind: "parameter", name: target.dataset.parameter, value: target.value, gesture, done: !sliding });
    if (!sliding) slides++;
  }

  // A slider that is let go where it began reports no change.
  for (const type of ["input", "change", "pointerup", "pointercancel"]) root.addEventListener(type, slide);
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
  return () => {
    if (sliding) return;
    for (const slider of root.querySelectorAll("[data-parameter]")) slider.value = slider.defaultValue;
    for (const menu of root.querySelectorAll("[data-axis]")) showChoice(menu);
  };
}
