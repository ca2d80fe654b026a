// The plain parts that controls are made of. None has a name, so a form around them posts none.

import { same } from "./draft.js";
import { element } from "../queries/controls.js";

export { filled } from "../../core/elements.js";
export { button, element } from "../queries/controls.js";
export const words = document.getElementById("settings-words").dataset;
export const listed = (value) => [value ?? []].flat();

let lastId = 0;
export const newId = () => `setting-${++lastId}`;

export function labelled({ label, help }, input, around = input) {
  input.id ||= newId();
  const hint = help && element("div", { className: "muted small", id: newId() }, help);
  if (hint) input.setAttribute("aria-describedby", hint.id);
  return element("div", { className: "setting" }, element("label", { htmlFor: input.id }, label), around, hint);
}

// A chosen value that the menu lacks is added, so that showing a file never changes it.
export function fillMenu(select, choices, chosen) {
  const all = choices.some(([value]) => value === chosen) ? choices : [...choices, [chosen, chosen]];
  if (!same(all, select.choices)) select.replaceChildren(...all.map(([value, label]) => new Option(label, value)));
  Object.assign(select, { choices: all, value: chosen });
}

export const choicesOf = ({ choices }, place) => (typeof choices === "string" ? place.page.choices(choices, place) : choices);

// A menu that does something with what is chosen, and then shows its prompt again.
export function actionMenu(prompt, act) {
  const select = element("select", { ariaLabel: prompt, className: "setting-action" });
  select.onchange = () => {
    const { value } = select;
    select.value = "";
    act(value);
  };
  select.offer = (choices) => {
    fillMenu(select, [["", prompt], ...choices], "");
    select.hidden = !choices.length;
  };
  return select;
}
