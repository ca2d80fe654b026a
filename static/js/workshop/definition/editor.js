// The definition's editor: a form for each part of a game.toml, and the same draft as text.

import { element } from "../settings/elements.js";
import { KINDS, controls, markProblems } from "../settings/form.js";
import { Place } from "../settings/place.js";
import { byId, draft, form, opening } from "./draft.js";
import { startKeeping } from "./keeping.js";
import { choices, undeclared } from "./menus.js";
import { mayRemove } from "./removing.js";
import { allowance, inherited } from "./rule-parts.js";
import { sentence } from "./sentence.js";
import { startTabs } from "./tabs.js";
import "./text.js";

Object.assign(KINDS, { sentence, allowance, inherited });

const page = { draft, choices, mayRemove, offered: undeclared, describe, takenIds, show };
const sections = new Map();
const forms = byId("forms");

function describe(spec, place) {
  if (spec.said) return draft.rules[place.path[1]]?.[place.key];
  return { sentence: place.value?.description };
}

function takenIds(place) {
  return place.key === "fields" ? opening.reservedFields : [...Object.keys(draft.rules[place.path[1]] ?? {}), "banlist"];
}

function show() {
  const spec = opening.sections.find(({ id }) => id === form.dataset.tab);
  byId("undo").disabled = !draft.canUndo;
  byId("unread").hidden = !spec || draft.answer.tables !== null;
  byId("saved-meanwhile").hidden = [undefined, form.elements.base.value].includes(draft.answer.saved);
  forms.inert = draft.answer.tables === null;
  forms.hidden = !spec;
  if (!spec) return;
  if (!sections.has(spec)) sections.set(spec, controls(spec.parts, new Place(page)));
  const section = sections.get(spec);
  if (forms.firstChild !== section.element) forms.replaceChildren(section.element);
  section.show();
  markProblems(forms, draft.problems, draft.answer.doubts);
  const refusals = (draft.answer.refused ?? []).map((each) => element("p", { className: "notice error" }, each));
  byId("refusals").replaceChildren(...refusals);
}

for (const name of ["change", "answer", "tab"]) draft.addEventListener(name, show);
// Enter in a control would send the whole form.
forms.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  event.target.onchange?.();
});
byId("undo").onclick = () => draft.undo();
byId("example")?.addEventListener("change", ({ target }) => {
  form.elements.decklist.value = target.value;
  form.elements.decklist.dispatchEvent(new Event("input"));
});
for (const part of document.querySelectorAll("[data-scripted]")) part.hidden = false;
startKeeping();
startTabs();
