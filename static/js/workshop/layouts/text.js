// The "Edit as text" tab, which holds the same draft as the canvas.

import { draft } from "./draft.js";
import { byId, on, opening, studio } from "./page.js";
import { idOf, view } from "./view.js";

const [source, findings] = ["toml", "findings"].map(byId);
const tabs = studio.querySelectorAll("[data-mode]");
let shownFindings;

function showMode(mode) {
  studio.classList.toggle("as-text", mode === "text");
  for (const tab of tabs) tab.ariaPressed = tab.dataset.mode === mode;
  showSelected();
}

function showText() {
  if (source.value !== draft.text) source.value = draft.text;
  // For a moment after a change on the canvas, the text lacks it.
  source.readOnly = draft.step.edits.length > 0;
}

function showLine(number) {
  const lines = source.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  source.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  source.scrollTo(0, number * parseFloat(getComputedStyle(source).lineHeight) - source.clientHeight / 3);
}

function showSelected() {
  const line = view.face.places.get(idOf(draft.selected.at(-1)))?.line;
  if (line && document.activeElement !== source) showLine(line);
}

for (const tab of tabs) on(tab, "click", () => showMode(tab.dataset.mode));
on(source, "input", () => draft.replace(source.value, { merge: "typing" }));
on(byId("back-to-default"), "click", (event) => {
  event.preventDefault(); // This way it can be undone.
  draft.replace(opening.default);
});
on(draft, "change", showText);
on(draft, "select", showSelected);
showText(); // A browser may have put back what was typed before a reload.

on(view, "drawn", () => {
  // The server has escaped all that a designer wrote.
  if (view.answer.findings !== shownFindings) findings.innerHTML = shownFindings = view.answer.findings;
});

on(findings, "click", ({ target }) => {
  const number = Number(target.closest("[data-line]")?.dataset.line);
  if (!number) return;
  source.focus();
  showLine(number);
});
