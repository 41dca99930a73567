// Which board a phone shows. It is the reader's choice, until a step of the walk has its own.

// Returns a function to call after a redraw.
function watchTabs(root) {
  let chosen = null;
  let lastStep = null;

  function show() {
    const tabs = Array.from(root.querySelectorAll("[data-tab]"));
    const open = tabs.find((tab) => tab.dataset.tab === chosen) ?? tabs[0];
    if (open && root.dataset.tabOpen !== open.dataset.tab) root.dataset.tabOpen = open.dataset.tab;
    for (const tab of tabs) tab.ariaPressed = tab === open;
  }

  root.addEventListener("click", ({ target }) => {
    if (!target.dataset.tab) return;
    chosen = target.dataset.tab;
    show();
  });

  return () => {
    const step = root.querySelector("[data-best-board]");
    if (step && step.textContent !== lastStep) chosen = step.dataset.bestBoard;
    lastStep = step?.textContent;
    show();
  };
}
