// The masthead's links. They are real ones, so that a new tab opens on the same scene.

// These keys of the address mean something on one page only.
const LOCAL_KEYS = ["mode", "lesson", "at", "edit"];
const ASK_AGAIN_MS = 1000;

function aimLinks(links) {
  const query = new URLSearchParams(location.search);
  for (const key of LOCAL_KEYS) query.delete(key);
  for (const link of links) link.search = query;
}

function mountMasthead(root, { opening, appState }, send) {
  const listeners = new AbortController();
  const { signal } = listeners;
  const links = root.querySelectorAll("a");
  aimLinks(links);
  watchHistory(opening, () => aimLinks(links), signal);
  const isIdle = watchConnection(root.querySelector("[role=status]"), JSON.parse(appState), () => send("wake", true), signal);

  // A request for a page is lost if the connection is down, or if another request overtakes it, even once the page
  // has begun to show. So it stands until that page is at rest, or the user acts on it.
  function settle() {
    if (window.aggvizWantedPage === root.shown.page) window.aggvizWantedPage = null;
  }
  const asking = setInterval(() => {
    if (!isIdle()) return;
    settle();
    if (window.aggvizWantedPage) send("go", window.aggvizWantedPage);
  }, ASK_AGAIN_MS);
  for (const action of ACTIONS) window.addEventListener(action, settle, { signal, capture: true });
  signal.addEventListener("abort", () => clearInterval(asking));
  window.addEventListener("popstate", () => (window.aggvizWantedPage = null), { signal });

  // Loading the address afresh would start a new session, which has nothing to undo.
  function follow(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    root.querySelector("nav").togglePopover(false);
    const { dataset, ariaCurrent } = event.currentTarget;
    window.aggvizWantedPage = ariaCurrent ? null : dataset.page;
    send("go", dataset.page);
  }
  for (const link of links) link.addEventListener("click", follow, { signal });
  return listeners;
}

export default function ({ parentElement: root, data, setTriggerValue }) {
  root.listeners ??= mountMasthead(root, data, setTriggerValue);
  for (const link of root.querySelectorAll("a")) link.ariaCurrent = link.dataset.page === data.page ? "page" : null;
  root.shown = data;
  return () => {
    // Streamlit also cleans up after a call that a later one has overtaken.
    if (root.shown !== data) return;
    root.listeners?.abort();
    delete root.listeners;
  };
}
