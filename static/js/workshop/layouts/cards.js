// Chooses the card and the side that the canvas shows, and how they are drawn.

import { draft } from "./draft.js";
import { byId, element, on, say } from "./page.js";
import { view } from "./view.js";

const PAUSE_MS = 250;

const [sample, query] = ["sample", "query"].map(byId);
const current = element("option", {});
let timer;

export function showCard(id) {
  query.value = "";
  draft.show("front");
  view.set({ sample: id, query: "" });
}

export function search(text) {
  query.value = text;
  view.set({ sample: "", query: text });
}

on(sample, "change", () => showCard(sample.value));
on(byId("previous-card"), "click", () => view.set({ move: view.move - 1 }));
on(byId("next-card"), "click", () => view.set({ move: view.move + 1 }));

on(query, "input", () => {
  clearTimeout(timer);
  timer = setTimeout(() => search(query.value), PAUSE_MS);
});

on(view, "drawn", () => {
  const shown = view.answer.sample;
  if (!shown || shown.id !== view.sample) return;
  byId("card-place").textContent = say("cardPlace", shown);
  if (sample.value === shown.id) return;
  sample.prepend(Object.assign(current, { value: shown.id, textContent: shown.label }));
  current.selected = true;
});

for (const id of ["low-ink", "show-guides"]) on(byId(id), "change", () => view.tell("change"));

const sides = document.querySelectorAll("[data-side]");
for (const button of sides) on(button, "click", () => draft.show(button.dataset.side));
on(draft, "show", () => {
  for (const button of sides) button.ariaPressed = button.dataset.side === draft.side;
});
