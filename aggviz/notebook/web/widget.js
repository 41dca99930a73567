// The canvas in a notebook. Each view has a shadow tree, so that no style, id or key passes between it and the rest.

const ATTEMPTS_BEFORE_NOTE = 2;
const WAITING = "Waiting for the kernel. If it was restarted, run this cell again.";

function isolatedFrame(parent, css) {
  const host = document.createElement("div");
  // JupyterLab takes single letters as commands, and cannot see that a field inside has the focus.
  host.dataset.lmSuppressShortcuts = "true";
  const shadow = host.attachShadow({ mode: "open" });
  shadow.innerHTML = '<style></style><div class="frame" tabindex="-1"><p class="waiting" role="status"></p></div>';
  shadow.firstChild.textContent = css;
  parent.append(host);
  return shadow.lastChild;
}

// Keys reach the canvas only while it has the focus. So the frame takes over from a control that goes away or lets go.
function keepFocus(frame, act) {
  const hasFocus = () => frame.getRootNode().activeElement !== null;
  const hadFocus = hasFocus();
  act();
  if (hadFocus && !hasFocus()) frame.focus({ preventScroll: true });
}

function render({ model, el }) {
  const frame = isolatedFrame(el, model.get("_style"));
  const outbox = new Outbox();
  const canvas = mount(frame, outbox, frame);
  const note = frame.querySelector(".waiting");
  frame.addEventListener("keydown", (event) => event.stopPropagation());
  frame.addEventListener("pointerup", () => frame.matches(":focus-within") || frame.focus({ preventScroll: true }));

  function transmit(message) {
    if (message.attempt > ATTEMPTS_BEFORE_NOTE) note.textContent = WAITING;
    try {
      model.send(message);
    } catch {
      // JupyterLab knows that the widget's kernel has gone.
      note.textContent = WAITING;
    }
  }

  const show = (picture) => keepFocus(frame, () => canvas.update(picture, transmit));
  const showShared = () => show(model.get("_picture"));

  function showReply(reply) {
    if (reply.receipt !== outbox.inFlight?.id) return;
    note.textContent = "";
    if (reply.base !== outbox.base) {
      model.set("edited", reply.receipt);
      model.save_changes();
    }
    show(reply);
  }

  model.on("change:_picture", showShared);
  model.on("msg:custom", showReply);
  showShared();
  return () => {
    model.off("change:_picture", showShared);
    model.off("msg:custom", showReply);
    canvas.unmount();
  };
}

export default { render };
