// What the editor's page gives its scripts: the layout that it opens with, its words and its addresses.

export const byId = (id) => document.getElementById(id);
export const opening = JSON.parse(byId("layout-draft").textContent);
export const studio = byId("studio");
export const form = byId("layout-form");

// A sentence of `#studio-words`, with each [name] filled in.
export function say(key, values = {}) {
  return byId("studio-words").dataset[key].replace(/\[(\w+)\]/g, (_, name) => values[name]);
}

export function announce(sentence) {
  byId("box-status").textContent = sentence;
}

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const copyOf = (template) => byId(template).content.firstElementChild.cloneNode(true);

// Keeps the children that are already in place, and with them the focus.
export function setChildren(parent, wanted) {
  const focused = document.activeElement;
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, n) => parent.children[n] === child || parent.insertBefore(child, parent.children[n] ?? null));
  if (focused !== document.activeElement && parent.contains(focused)) focused.focus({ preventScroll: true });
}

export function post(address, values, options = {}) {
  const body = new URLSearchParams({ ...values, csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value });
  return fetch(address, { method: "POST", body, headers: { Accept: "application/json" }, ...options });
}

export function on(target, names, listener) {
  for (const name of names.split(" ")) target.addEventListener(name, listener);
}
