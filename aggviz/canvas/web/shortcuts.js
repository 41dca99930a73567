// A key presses the first button that names it in `aria-keyshortcuts`.

function shortcutName({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const held = Object.entries({ Control: ctrlKey, Meta: metaKey, Alt: altKey, Shift: shiftKey });
  const name = key === " " ? "Space" : key.replace(/^.$/, (letter) => letter.toUpperCase());
  return [...held.filter(([, isDown]) => isDown).map(([modifier]) => modifier), name].join("+");
}

// Whether the element with the focus has its own use for this key.
function isTaken(event, root) {
  const [target] = event.composedPath();
  if (event.defaultPrevented || (event.key === "Escape" && root.querySelector(":popover-open"))) return true;
  if (target.matches("input, textarea") && !root.contains(target)) return true;
  if (event.key === " ") return target.matches("button, summary, input, select");
  return event.key?.startsWith("Arrow") && target.matches("input, select");
}

function watchShortcuts(root, scope, signal) {
  function press(event) {
    if (!event.key || isTaken(event, root)) return;
    const button = root.querySelector(`[aria-keyshortcuts~="${CSS.escape(shortcutName(event))}"]`);
    if (!button) return;
    event.preventDefault();
    button.click();
  }

  scope.addEventListener("keydown", press, { signal });
  // What a presenter has clicked or dragged must not take the next Space or arrow for itself.
  root.addEventListener("pointerup", ({ pointerType }) => {
    const focused = root.getRootNode().activeElement;
    if (pointerType === "mouse" && focused?.closest(".presenting") && !focused.matches("select")) focused.blur();
  });
}
