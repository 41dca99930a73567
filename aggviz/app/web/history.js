// Streamlit adds an entry to the history for each write to the address, and one action can make several writes.
// Here an action adds one entry at most, and a change of viewpoint adds none.

const VIEWPOINT_KEYS = ["camera", "zoom", "step"];
const ACTIONS = ["pointerup", "click", "keydown", "input", "change", "drop"];

// An address with no scene stands for the opening one.
function withoutViewpoint(address, opening) {
  const { pathname, searchParams } = new URL(address, location.href);
  for (const key of VIEWPOINT_KEYS) searchParams.delete(key);
  if (!searchParams.has("scene")) searchParams.set("scene", opening);
  searchParams.sort();
  return `${pathname}?${searchParams}`;
}

function watchHistory(opening, onAddress, signal) {
  const { pushState, replaceState } = History.prototype;
  let hasActed = false;
  for (const action of ACTIONS) window.addEventListener(action, () => (hasActed = true), { signal, capture: true });
  window.addEventListener("popstate", onAddress, { signal });

  history.replaceState = (...entry) => {
    replaceState.apply(history, entry);
    onAddress();
  };
  history.pushState = (state, title, address) => {
    const isNewPlace = withoutViewpoint(address, opening) !== withoutViewpoint(location.href, opening);
    if (hasActed && isNewPlace) {
      hasActed = false;
      pushState.call(history, state, title, address);
    } else {
      replaceState.call(history, state, title, address);
    }
    onAddress();
  };
  signal.addEventListener("abort", () => Object.assign(history, { pushState, replaceState }));
}
