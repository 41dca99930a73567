// The component. Streamlit calls it again for each new picture, so its state lives on the parent element.

function mount(parent, outbox) {
  const root = document.createElement("div");
  root.className = "live";
  parent.append(root);
  if (outbox.busy) root.dataset.busy = "";
  const listeners = new AbortController();
  const post = (message) => {
    root.dataset.busy = "";
    outbox.post(message);
  };
  const player = watchPlayer(root, (step) => post({ kind: "step", step }));
  const keepCamera = watchCamera(root, {
    onTurn: player.show,
    onRest: (camera) => post({ kind: "camera", camera }),
    isBusy: () => outbox.busy,
  });
  const handles = watchHandles(root, post);
  const resetControls = watchControls(root, post, listeners.signal);
  watchSnapshots(root);

  return {
    update({ html, receipt, base }, transmit) {
      outbox.receive(receipt, base, transmit);
      outbox.sendNext();
      redraw(root, html);
      keepCamera();
      handles.follow();
      player.redrawn(!outbox.busy);
      if (outbox.busy) return;
      resetControls();
      delete root.dataset.busy;
    },
    unmount() {
      outbox.close();
      handles.finish();
      listeners.abort();
      root.remove();
      delete parent.live;
    },
  };
}

export default function ({ parentElement, data, setStateValue }) {
  parentElement.live ??= mount(parentElement, Outbox.open(data.key, data.base));
  parentElement.live.update(data, (message) => setStateValue("message", message));
  return parentElement.live.unmount;
}
