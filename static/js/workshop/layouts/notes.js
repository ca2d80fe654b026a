// Says under the canvas what is wrong with the draft, and why a box will not do as it is asked.

import { search } from "./cards.js";
import { draft, settings } from "./draft.js";
import { rounded } from "./geometry.js";
import { byId, element, on, say } from "./page.js";
import { inColumn } from "./placing.js";
import { faceIndexes, idOf, isBorrowed, isDrawn, isFree, nameOf, shownRect, view } from "./view.js";

let listed;

function note(tone, { key = "", message }) {
  const index = Number(key.match(/^box\.(\d+)/)?.[1]) - 1;
  const paragraph = element("p", { className: `notice small ${tone}` }, key && !draft.boxes[index] ? `${key}: ${message}` : message);
  if (draft.boxes[index]) {
    const onclick = () => draft.select([index]);
    paragraph.prepend(element("button", { type: "button", className: "small", onclick }, nameOf(index)), " ");
  }
  return paragraph;
}

function showProblems() {
  const { refused = [], doubts = [], warnings = [] } = view.answer;
  const plain = (message) => ({ message });
  const errors = [...refused.map((reason) => say("refused", { reason })).map(plain), ...draft.problems];
  const cautions = [...doubts, ...warnings.map(plain)];
  // A screen reader would read the same warnings out again after every change.
  if (listed === (listed = JSON.stringify([errors, cautions]))) return;
  byId("face-warnings").replaceChildren(...errors.map((each) => note("error", each)), ...cautions.map((each) => note("warning", each)));
}

function showHints() {
  const selected = draft.side === "front" ? draft.selected : [];
  const [first] = selected;
  const isElsewhere = selected.length === 1 && !(isDrawn(first) && faceIndexes().includes(first));
  byId("hint-column").hidden = isBorrowed() || !selected.some(inColumn);
  byId("hint-borrowed").hidden = !isBorrowed();
  byId("hint-elsewhere").hidden = !isElsewhere;
  byId("find-card").hidden = !isElsewhere || !queryFor(first);
  byId("hint-fixed").hidden = selected.every(isFree);
  byId("hint-hidden").hidden = !faceIndexes().some((index) => view.hidden.has(idOf(index)));
  byId("hint-default").hidden = !view.answer.written_out;
  byId("hint-finished").hidden = !view.face.finished;
  byId("hint-guides").hidden = !view.face.bleed;
  byId("hint-unread").hidden = view.answer.tables !== null;
  byId("studio-panel").inert = view.answer.tables === null;
}

function queryFor(index) {
  const { when, landscape } = draft.boxes[index] ?? {};
  const lying = draft.tables.landscape && view.face.landscape !== Boolean(landscape) && `${landscape ? "" : "-"}(${draft.tables.landscape})`;
  return [when && (lying ? `(${when})` : when), lying].filter(Boolean).join(" ");
}

// They stay where this card has them.
function leaveColumn(indexes) {
  draft.change(indexes.filter(inColumn).filter(shownRect).flatMap((index) => {
    const [, y, , height] = shownRect(index).map(rounded);
    return settings(index, { y, height, column: undefined });
  }));
}

on(byId("leave-column"), "click", () => leaveColumn(draft.selected));
on(byId("end-column"), "click", () => leaveColumn(faceIndexes()));
on(byId("find-card"), "click", () => search(queryFor(draft.selected[0])));
on(byId("write-out"), "click", () => draft.replace(view.answer.written_out));
on(byId("own-boxes"), "click", () => {
  if (draft.boxes.some((box) => box.landscape)) return;
  draft.select([]);
  draft.change(view.face.borrowed.map((value, n) => ({ op: "insert", path: ["box", draft.boxes.length + n], value })));
});

on(view, "drawn", showProblems);
on(view, "drawn mark", showHints);
on(draft, "select change show", showHints);
