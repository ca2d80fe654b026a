// Remembers which boxes are hidden and locked, for as long as the layout is the one they were marked in.

import { draft } from "./draft.js";
import { on, studio } from "./page.js";
import { idOf, view } from "./view.js";

const KEY = `layout-marks:${studio.dataset.owner}`;
const MARKS = ["hidden", "locked"];

function remember() {
  if (draft.step.edits.length || !draft.isRead) return;
  const marked = MARKS.map((mark) => [...draft.boxes.keys()].filter((index) => view[mark].has(idOf(index))));
  try {
    if (marked.flat().length) localStorage.setItem(KEY, JSON.stringify({ text: draft.text, marked }));
    else localStorage.removeItem(KEY);
  } catch {
    // Without storage, they last as long as the page.
  }
}

function recall() {
  try {
    const { text, marked } = JSON.parse(localStorage.getItem(KEY));
    if (text === draft.text) MARKS.forEach((mark, n) => marked[n].forEach((index) => view[mark].add(idOf(index))));
  } catch {
    // Nothing is kept, or the browser allows no storage.
  }
  on(view, "drawn mark", remember);
  view.tell("mark");
}

// A kept draft has its boxes only once the server has read it.
view.addEventListener("drawn", recall, { once: true });
