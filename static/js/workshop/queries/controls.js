// Plain controls. None has a name, so the form around a builder posts only its query.

import { element } from "../../core/elements.js";

export { element };

export function options(pairs) {
  return pairs.map(([value, label]) => new Option(label, value));
}

// A chosen value that the menu lacks is added, so that showing a query never changes it.
export function menu(label, choices, chosen, onChoose) {
  const select = element("select", { ariaLabel: label }, ...choices);
  if (![...select.options].some(({ value }) => value === chosen)) select.add(new Option(chosen, chosen));
  select.value = chosen;
  select.addEventListener("change", () => onChoose(select.value));
  return select;
}

export function button(text, onclick, properties = {}) {
  return element("button", { type: "button", className: "quiet small", onclick, ...properties }, text);
}
