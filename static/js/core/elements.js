// `data` holds the element's data attributes. A child that is false or empty is left out.
export function element(tag, { data = {}, ...properties } = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  Object.assign(made.dataset, data);
  made.append(...children.filter(Boolean));
  return made;
}

// Puts values into a translated sentence, where it says `[name]`.
export const filled = (pattern, values) => pattern.replace(/\[(\w+)\]/g, (_, name) => values[name]);
