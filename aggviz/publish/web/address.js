// The address holds the scene. So does the history's entry, which has room for one that is too long for a link.

const isFramed = window.top !== window;

function linkIn(keys) {
  const query = Array.from(new URLSearchParams(location.search));
  return history.state?.link ?? Object.fromEntries(query.filter(([key]) => keys.includes(key)));
}

// Where a link to this page leads. A frame that was given its HTML as text has no such place.
function pageAddress() {
  return /^(https?|file):/.test(location.href) ? location.href.split(/[?#]/)[0] : null;
}

// An edit adds an entry to the history, but not in a frame, where Back belongs to the page around it.
function writeLink(link, fits, isEdit, keys) {
  if (JSON.stringify(link) === JSON.stringify(linkIn(keys))) return;
  const address = new URL(location.href);
  for (const key of keys) address.searchParams.delete(key);
  if (fits) for (const entry of Object.entries(link)) address.searchParams.set(...entry);
  const write = isEdit && !isFramed ? "pushState" : "replaceState";
  try {
    history[write]({ link }, "", pageAddress() && address);
  } catch {
    // Safari refuses more than a few writes a second. The next reply writes again.
  }
}
