// The component. Streamlit calls it again for each new picture, so its state lives on the parent element.

function mount(parent) {
  const root = document.createElement("div");
  root.className = "live";
  parent.append(root);
  const outbox = new Outbox();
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
  const keepHandle = watchHandles(root, post);
  const resetControls = watchControls(root, post, listeners.signal);
  watchSnapshots(root);

  return {
    update({ html, receipt, base }, transmit) {
      outbox.receive(receipt, base, transmit);
      outbox.sendNext();
      redraw(root, html);
      keepCamera();
      keepHandle();
      player.redrawn(!outbox.busy);
      if (outbox.busy) return;
      resetControls();
      delete root.dataset.busy;
    },
    unmount() {
      outbox.close();
      listeners.abort();
      root.remove();
      delete parent.live;
    },
  };
}

export default function ({ parentElement, data, setStateValue }) {
  parentElement.live ??= mount(parentElement);
  parentElement.live.update(data, (message) => setStateValue("message", message));
  return parentElement.live.unmount;
}
