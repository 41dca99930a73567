// The browser's half of browser_store.py. The number in the prefix is the version of what Python keeps here.

const STORE_PREFIX = "aggviz 1 ";
const REVISION = "revision";
// What a full or forbidden storage has refused. It lasts only as long as the page.
const unsaved = new Map();
const writtenRevisions = new Set();

function storedEntries() {
  let stored = [];
  try {
    stored = Object.entries(localStorage).filter(([key]) => key.startsWith(STORE_PREFIX));
  } catch {
    // A sandboxed frame may not even look. The first write says so.
  }
  const entries = new Map([...stored.map(([key, value]) => [key.slice(STORE_PREFIX.length), value]), ...unsaved]);
  return Object.fromEntries([...entries].filter(([, value]) => value !== null));
}

function storeEntry(key, value) {
  try {
    if (value === null) localStorage.removeItem(STORE_PREFIX + key);
    else localStorage.setItem(STORE_PREFIX + key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

// `hear` takes what came with a picture, and says whether Python waits for the entries.
// `enclosed` gives a message with what Python lacks.
function watchStore(root) {
  let told = null;

  function hear(reply) {
    if (!reply) return false;
    told = JSON.parse(reply);
    const changes = Object.entries(told.changes);
    // A host may show a picture again, by when another tab may have written something newer.
    if (changes.length && !writtenRevisions.has(told.revision)) {
      writtenRevisions.add(told.revision);
      for (const change of [...changes, [REVISION, told.revision]]) storeEntry(...change);
    }
    root.toggleAttribute("data-unsaved", unsaved.size > 0);
    return told.awaited;
  }

  function enclosed(message) {
    if (!told || message.done === false) return message;
    const { [REVISION]: revision = "none", ...entries } = storedEntries();
    return { ...message, kept: { heard: told.revision, ...(revision !== told.revision && { revision, entries }) } };
  }

  return { hear, enclosed };
}
