// Brings an element up to date with new HTML, keeping the nodes that are still wanted.
// Replacing them all would drop the focus, and swallow a click that is half made.

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function patch(parent, wanted) {
  const spare = new Set(parent.children);
  const pairs = [...wanted.childNodes].map((node) => [node, takeTwin(spare, node)]);
  const kept = new Set(pairs.map(([, twin]) => twin));
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const [node, twin] of pairs) {
    if (twin) update(twin, node);
    if (twin && twin === next) next = next.nextSibling;
    else parent.insertBefore(twin ?? node, next);
  }
}

function takeTwin(spare, node) {
  for (const old of spare) {
    if (old.nodeName === node.nodeName && old.id === node.id) {
      spare.delete(old);
      return old;
    }
  }
}

function update(old, wanted) {
  if (old.isEqualNode(wanted)) return;
  const typing = old === document.activeElement && old.value !== old.defaultValue;
  const { value } = wanted;
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patch(old, wanted);
  // Once it has been used, a control no longer follows its attributes.
  if (old.matches("select") || (old.matches("input") && !typing)) old.value = value;
}
