// A screen with a `data-page` is read from its top, however far down the button was that led to it.

// Returns a function to call after a redraw.
function watchPages(root) {
  let last = null;
  return () => {
    const page = root.querySelector("[data-page]");
    if (last && page && page.dataset.page !== last && page.getBoundingClientRect().top < 0) page.scrollIntoView();
    last = page?.dataset.page;
  };
}
