// The "Edit as text" tab. A mistake's line number takes the caret to that line of the TOML.

import { draft } from "./draft.js";
import { openTab } from "./tabs.js";

const source = document.querySelector("#toml");

function showLine(number) {
  const lines = source.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  source.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  const height = parseFloat(getComputedStyle(source).lineHeight);
  source.scrollTo(0, number * height - source.clientHeight / 3);
}

function showText() {
  if (source.value !== draft.text) source.value = draft.text;
  // For a moment after a change in a form, the text lacks it.
  source.readOnly = draft.step.edits.length > 0;
}

document.querySelector("#findings").addEventListener("click", (event) => {
  const number = Number(event.target.closest("[data-line]")?.dataset.line);
  if (!number) return;
  openTab("text");
  source.focus();
  showLine(number);
});
source.addEventListener("input", () => draft.replace(source.value, { merge: "typing" }));
draft.addEventListener("change", showText);
showText();
