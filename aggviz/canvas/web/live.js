// Puts a live picture into `parent`. The host calls `update` with each new picture, and `unmount` at the end.
// Shortcuts are heard within `keyScope`.

function mount(parent, outbox, keyScope = document) {
  const root = document.createElement("div");
  root.className = "live";
  parent.append(root);
  if (outbox.busy || outbox.waiting.length) root.dataset.busy = "";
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
  const handles = watchHandles(root, post, listeners.signal);
  const resetControls = watchControls(root, post);
  const fields = watchFields(root, post, listeners.signal);
  const store = watchStore(root);
  const watchers = [watchButtons, queuePresses, watchTabs, watchLights, watchMenus, watchPages];
  const afterRedraw = [keepCamera, handles.follow, ...watchers.map((watch) => watch(root))];
  watchShortcuts(root, keyScope, listeners.signal);
  watchSnapshots(root);

  let putOff = null;

  function show(html) {
    clearTimeout(putOff);
    if (fields.steadyFor() > 0) {
      putOff = setTimeout(show, fields.steadyFor(), html);
      return;
    }
    redraw(root, html);
    root.toggleAttribute("data-ready", true);
    for (const restore of afterRedraw) restore();
    fields.redrawn(!outbox.busy);
    player.redrawn(!outbox.busy);
    if (outbox.busy) return;
    resetControls();
    delete root.dataset.busy;
  }

  return {
    update({ html, receipt, base, kept }, transmit) {
      outbox.receive(receipt, base, (message) => transmit(store.enclosed(message)));
      if (store.hear(kept) && !outbox.busy) {
        root.dataset.busy = "";
        outbox.waiting.unshift({ kind: "hello" });
      }
      outbox.sendNext();
      show(html);
    },
    unmount() {
      clearTimeout(putOff);
      outbox.close();
      handles.finish();
      fields.finish();
      listeners.abort();
      root.remove();
    },
  };
}
