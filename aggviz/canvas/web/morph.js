// Brings the page in line with new markup, and keeps the nodes that stay, so that focus and drags survive.

function sameKind(a, b) {
  return a.nodeName === b.nodeName && a.dataset?.handle === b.dataset?.handle;
}

function morph(present, wanted) {
  const wantedChildren = Array.from(wanted.childNodes);
  wantedChildren.forEach((next, index) => {
    const child = present.childNodes[index];
    if (!child) {
      present.append(next);
    } else if (!sameKind(child, next)) {
      child.replaceWith(next);
    } else if (child.nodeType === Node.TEXT_NODE) {
      if (child.data !== next.data) child.data = next.data;
    } else if (!child.isEqualNode(next)) {
      for (const name of child.getAttributeNames()) {
        if (!next.hasAttribute(name) && name !== "open") child.removeAttribute(name);
      }
      for (const { name, value } of next.attributes) {
        if (child.getAttribute(name) !== value) child.setAttribute(name, value);
      }
      morph(child, next);
    }
  });
  while (present.childNodes.length > wantedChildren.length) present.lastChild.remove();
}

function redraw(root, html) {
  const focused = root.getRootNode().activeElement?.dataset.handle;
  const wanted = document.createElement("template");
  wanted.innerHTML = html;
  morph(root, wanted.content);
  if (focused && !root.getRootNode().activeElement) {
    root.querySelector(`[data-handle="${focused}"]`)?.focus({ preventScroll: true });
  }
}
