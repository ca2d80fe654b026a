// Has the server write the draft's edits and draw its face.
//
// One request is out at a time, so an old answer never arrives after a newer one.

import { draft } from "./draft.js";
import { byId, on, post, studio } from "./page.js";
import { idOf, storedRect, view } from "./view.js";

const RETRY_MS = 3000;

let asked = {};
let drawing = false;
let retry;

function viewing() {
  const ticked = (id) => (byId(id).checked ? "on" : "");
  return {
    sample: view.sample,
    query: view.query,
    move: view.move,
    back: draft.side === "back" ? "on" : "",
    low_ink: ticked("low-ink"),
    bleed: ticked("show-guides"),
    hidden: [...draft.boxes.keys()].filter((index) => view.hidden.has(idOf(index))).join(),
  };
}

async function redraw() {
  const { step } = draft;
  const values = viewing();
  if (drawing || (step === asked.step && JSON.stringify(values) === JSON.stringify(asked.values))) return;
  clearTimeout(retry);
  asked = { step, values };
  drawing = true;
  studio.dataset.drawing = "";
  const answer = await answerTo({ ...values, toml: step.text, edits: JSON.stringify(step.edits) });
  byId("face-failed").hidden = Boolean(answer);
  try {
    if (answer) takeIn(answer, step, values);
  } finally {
    drawing = false;
    delete studio.dataset.drawing;
  }
  if (answer) redraw();
  else retry = setTimeout(redrawAnyway, RETRY_MS);
}

async function answerTo(values) {
  try {
    const response = await post(studio.dataset.face, values);
    return response.ok ? await response.json() : undefined;
  } catch {
    return undefined;
  }
}

function takeIn(answer, step, values) {
  view.move -= values.move;
  if (answer.sample && view.sample === values.sample && view.query === values.query) {
    view.sample = values.sample = answer.sample.id;
  }
  values.move = 0;
  view.answer = answer;
  draft.settle(step, { ...answer, refused: answer.refused.length > 0 });
  if (answer.image) view.face = faceOf(answer, step);
  view.tell("drawn");
}

function faceOf(answer, { ids, tables }) {
  const own = answer.boxes.filter(({ index }) => index < ids.length);
  const places = new Map(own.map((box) => [ids[box.index], { ...box, stored: storedRect(tables.box[box.index]) }]));
  // The back has no boxes, so the list of layers goes on showing the front's.
  return { landscape: view.face.landscape, ...answer, places, ids: "landscape" in answer ? ids : undefined };
}

function redrawAnyway() {
  asked = {};
  redraw();
}

export function startDrawing() {
  on(draft, "change show", redraw);
  on(draft, "redraw", redrawAnyway);
  on(view, "change mark", redraw);
  redraw();
}
