// The canvas as a Streamlit component. It is called again for each new picture, so its state lives on the parent.

// In a text field, Ctrl+Z takes back typing. The Undo button's shortcut would take back the last edit instead.
function keepUndoInFields(signal) {
  function intercept(event) {
    const undoes = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (undoes && event.target.matches("input[type=text], textarea")) event.stopPropagation();
  }
  window.addEventListener("keydown", intercept, { signal, capture: true });
}

function mountComponent(parent, data) {
  const canvas = mount(parent, Outbox.open(data.key, data.base));
  const listeners = new AbortController();
  keepUndoInFields(listeners.signal);
  return {
    update: canvas.update,
    unmount() {
      canvas.unmount();
      listeners.abort();
      delete parent.live;
    },
  };
}

export default function ({ parentElement, data, setStateValue }) {
  parentElement.live ??= mountComponent(parentElement, data);
  parentElement.live.update(data, (message) => setStateValue("message", message));
  return parentElement.live.unmount;
}
