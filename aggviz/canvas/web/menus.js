// Where a menu opens, and what leaves through one: a copied link, or a saved file.

const MENU_MARGIN = 8;

function saveFile({ download, content }) {
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  // A host with no renderer sends a PNG's picture as SVG.
  if (download.endsWith(".png") && atob(content).startsWith("<svg")) {
    saveAsPng(download, new DOMParser().parseFromString(new TextDecoder().decode(bytes), "image/svg+xml").documentElement);
    return;
  }
  const link = document.createElement("a");
  link.download = download;
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// Returns a function to call after a redraw, which saves the file that Python may have sent with it.
function watchMenus(root) {
  let saved = null;

  function place({ target }) {
    const opener = root.querySelector(`[popovertarget="${target.id}"]`)?.getBoundingClientRect();
    if (!opener) return;
    for (const button of target.querySelectorAll("[data-copy]")) button.textContent = "Copy";
    root.style.setProperty("--menu-top", `${Math.max(opener.bottom + 4, MENU_MARGIN)}px`);
    root.style.setProperty("--menu-right", `${document.documentElement.clientWidth - opener.right}px`);
  }

  root.addEventListener("beforetoggle", place, { capture: true });
  root.addEventListener("click", async ({ target }) => {
    if (!("copy" in target.dataset)) return;
    const field = target.previousElementSibling;
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      target.textContent = "Copied";
    } catch {
      // A page without HTTPS has no clipboard, and one in a frame may be refused it. The link is left selected.
    }
  });

  return () => {
    const file = root.querySelector("[data-download]")?.dataset;
    if (!file || file.serial === saved) return;
    saved = file.serial;
    saveFile(file);
  };
}
