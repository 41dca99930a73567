// Brings the page in line with new markup, and keeps the nodes that stay, so that focus, typing and drags survive.

function lastingName(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return null;
  const name = node.getAttribute("data-row") ?? node.getAttribute("data-control") ?? node.getAttribute("data-handle");
  return name && `${node.nodeName} ${name}`;
}

// During a drag, Python sends this in place of an element that the page already has.
function isStandIn(node) {
  return node.nodeType === Node.ELEMENT_NODE && node.hasAttribute("data-unchanged");
}

function namedChildren(parent) {
  const named = new Map();
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) named.set(lastingName(child), child);
  named.delete(null);
  return named;
}

function morphNode(node, next) {
  if (isStandIn(next)) return;
  if (node.nodeType === Node.TEXT_NODE) {
    if (node.data !== next.data) node.data = next.data;
  } else if (!node.isEqualNode(next)) {
    for (const name of node.getAttributeNames()) {
      if (!next.hasAttribute(name) && name !== "open") node.removeAttribute(name);
    }
    for (const { name, value } of next.attributes) {
      if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    }
    morphChildren(node, next);
  }
}

// A named node is matched by its name, and any other by its place. None is moved, since that would take its focus.
function morphChildren(present, wanted) {
  const kept = namedChildren(present);
  const wantedNames = kept.size ? namedChildren(wanted) : kept;
  for (const [name, node] of kept) if (!wantedNames.has(name)) node.remove();
  let child = present.firstChild;
  const dropChild = () => {
    const gone = child;
    child = child.nextSibling;
    gone.remove();
  };
  for (const next of Array.from(wanted.childNodes)) {
    const name = lastingName(next);
    const twin = kept.get(name);
    kept.delete(name);
    if (twin?.parentNode) while (child !== twin) dropChild();
    const isUnnamed = !name && child && !lastingName(child);
    if (child === twin || (isUnnamed && (child.nodeName === next.nodeName || isStandIn(next)))) {
      morphNode(child, next);
      child = child.nextSibling;
    } else {
      present.insertBefore(next, child);
      if (isUnnamed) dropChild();
    }
  }
  while (child) dropChild();
}

function redraw(root, html) {
  const focused = root.getRootNode().activeElement?.dataset.handle;
  const wanted = document.createElement("template");
  wanted.innerHTML = html;
  morphChildren(root, wanted.content);
  if (focused && !root.getRootNode().activeElement) {
    root.querySelector(`[data-handle="${focused}"]`)?.focus({ preventScroll: true });
  }
}
