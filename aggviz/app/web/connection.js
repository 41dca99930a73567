// Says when Python is out of reach, and has the whole page run once it is back.
// Streamlit does not always do that after reconnecting, and a new session silently drops what an old fragment sends.

const UNREACHABLE = "Cannot reach Python. Trying again: your changes will be applied when it is back.";
const UNANSWERED = "Waiting for Python to answer. Your changes will be applied when it does.";

// Returns a function that says whether Python is in reach, and running nothing.
function watchConnection(status, { connection, script, dialogCloser }, runPage, signal) {
  const app = document.querySelector(`[${connection.attribute}]`);
  const reads = ({ attribute, value }) => app.getAttribute(attribute) === value;
  const isIdle = () => reads(connection) && reads(script);
  // The keys of the canvases whose message is overdue.
  const overdue = new Set();

  function report() {
    let words = "";
    if (!reads(connection)) words = UNREACHABLE;
    else if (overdue.size) words = UNANSWERED;
    if (status.textContent !== words) status.textContent = words;
  }

  const observer = new MutationObserver(() => {
    if (reads(connection)) runPage();
    report();
  });
  observer.observe(app, { attributeFilter: [connection.attribute] });
  // Streamlit's own dialog would make the page inert, and so end all typing and dragging.
  const dialogs = new MutationObserver(() => reads(connection) || document.querySelector(dialogCloser)?.click());
  dialogs.observe(document.body, { childList: true });
  signal.addEventListener("abort", () => [observer, dialogs].forEach((each) => each.disconnect()));

  function onOverdue({ detail: { key, attempt } }) {
    overdue.add(key);
    // One repeat has gone unheard too, and nothing is running that this would interrupt.
    // Asked for at once, the run would be merged into the repeat, and be lost with it.
    if (attempt > 2 && isIdle()) setTimeout(runPage, 50);
    report();
  }
  function onAnswered({ detail: { key } }) {
    if (overdue.delete(key)) report();
  }
  window.addEventListener("aggviz-overdue", onOverdue, { signal });
  window.addEventListener("aggviz-answered", onAnswered, { signal });
  report();
  return isIdle;
}
