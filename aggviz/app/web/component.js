// The canvas in Streamlit. This is loaded once, with the canvas's scripts and styles, and relay.js brings each picture.

const announce = (name, detail) => window.dispatchEvent(new CustomEvent(name, { detail }));

// Messages that Python has not answered outlast a reload, if it opens on the scene that they were made for.
function keepAcrossReload(key, base, outbox, signal) {
  const name = `aggviz unanswered ${key}`;
  const kept = JSON.parse(sessionStorage.getItem(name));
  sessionStorage.removeItem(name);
  if (kept?.base && [kept.base, null].includes(base) && !outbox.busy) outbox.waiting.push(...kept.messages);

  function keep() {
    if (!outbox.busy) return;
    const messages = [outbox.inFlight, ...outbox.waiting];
    // A drag that was never let go is no edit.
    while (messages.at(-1)?.done === false) messages.pop();
    try {
      sessionStorage.setItem(name, JSON.stringify({ base: outbox.base, messages }));
    } catch {
      // An opened file can be larger than the storage. It is still on the user's disk.
    }
  }
  window.addEventListener("pagehide", keep, { signal });
}

function mountComponent(parent, { key, base, session }, styles) {
  parent.adoptedStyleSheets = [styles];
  const outbox = Outbox.open(key, base);
  const listeners = new AbortController();
  keepAcrossReload(key, base, outbox, listeners.signal);
  const canvas = mount(parent, outbox);
  const moves = new MoveSocket();
  let latest = null;
  let isOnSocket = false;
  // The socket's pictures build on each other, so once one is lost, the rest of that gesture goes through Streamlit.
  let failedGesture = null;

  function transmit(message) {
    const { data, setStateValue } = latest;
    const isMove = data.follows && message.done === false;
    if (isMove && message.attempt > 1) {
      failedGesture = message.gesture;
      moves.close();
    }
    isOnSocket = isMove && message.gesture !== failedGesture;
    if (isOnSocket) sendMove(message, data);
    else setStateValue("message", message);
    if (message.attempt > 1) announce("aggviz-overdue", { key, attempt: message.attempt });
  }

  function sendMove(move, data) {
    const onPicture = (html) => canvas.update({ html, receipt: move.id, base: latest.data.base }, transmit);
    const onFailure = () => {
      failedGesture = move.gesture;
      transmit(move);
    };
    moves.ask({ session: data.session, key, receipt: data.receipt, move }, onPicture, onFailure);
  }

  return {
    update(data, setStateValue) {
      // Streamlit may hand over a picture of the same scene again. The socket's is newer.
      const isOutdated = isOnSocket && data.base === latest.data.base && data.session === session;
      latest = { data, setStateValue };
      if (isOutdated) return;
      const unanswered = outbox.inFlight;
      canvas.update(data, transmit);
      if (!unanswered || outbox.inFlight !== unanswered) announce("aggviz-answered", { key });
      else if (data.session !== session) outbox.resend();
      session = data.session;
    },
    unmount() {
      canvas.unmount();
      moves.close();
      listeners.abort();
      announce("aggviz-answered", { key });
      delete parent.live;
    },
  };
}

// This is called again for each new picture, so the canvas's state lives on the parent.
function showPicture({ parentElement: parent, data, setStateValue }, styles) {
  parent.live ??= mountComponent(parent, data, styles);
  parent.live.update(data, setStateValue);
  parent.shown = data;
  return () => {
    // Streamlit also cleans up after a call that a later one has overtaken.
    if (parent.shown === data) parent.live?.unmount();
  };
}

export default function ({ data }) {
  const styles = new CSSStyleSheet();
  styles.replaceSync(data.css);
  (window.aggvizCanvas ??= Promise.withResolvers()).resolve((component) => showPicture(component, styles));
}
