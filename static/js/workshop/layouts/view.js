// How the editor is looking at the draft, and what the server last drew of it. None of it is saved.
//
// Events: "change" (the face is to be drawn again), "mark" (a box is hidden or locked) and "drawn".

import { draft } from "./draft.js";
import { byId, opening } from "./page.js";

export const view = Object.assign(new EventTarget(), {
  sample: byId("sample").value,
  query: byId("query").value,
  move: 0, // Cards to step by, which the server has yet to hear of.
  hidden: new Set(), // Ids of boxes.
  locked: new Set(),
  answer: {}, // The latest.
  face: { size: [63, 88], bleed: 0, borrowed: [], places: new Map() }, // The latest that had an image.

  tell(name) { this.dispatchEvent(new Event(name)); },
  set(values) {
    Object.assign(this, values);
    this.tell("change");
  },
});

export const idOf = (index) => draft.step.ids[index];
export const isBorrowed = () => view.face.borrowed?.length > 0;

// A box as the layout has it, or nothing while it lacks a length.
export function storedRect(box) {
  const rect = [box?.x, box?.y, box?.width, box?.height];
  return rect.every(Number.isFinite) ? rect : undefined;
}

// Where a box is on this card. It is ahead of the face by what has changed since that was drawn.
export function shownRect(index) {
  const stored = storedRect(draft.boxes[index]);
  const place = view.face.places.get(idOf(index));
  if (!place && isBorrowed()) return storedRect(view.face.borrowed[index]);
  if (!place || !stored || !(draft.boxes[index].column || isBorrowed())) return stored;
  return stored.map((mm, n) => mm + place.rect[n] - place.stored[n]);
}

// The indexes of the boxes that make the face in view, from the bottom up.
export function faceIndexes() {
  const isOnFace = (index) => Boolean(draft.boxes[index]?.landscape) === Boolean(view.face.landscape);
  return [...draft.boxes.keys()].filter(isOnFace);
}

// False for a box that the last face left out, as when it is for other cards.
export const isDrawn = (index) => view.face.places.has(idOf(index)) || !view.face.ids?.includes(idOf(index));
export const isFree = (index) => !view.locked.has(idOf(index)) && !view.hidden.has(idOf(index));

// The selected boxes that a gesture or a key may change.
export function movable() {
  if (isBorrowed() || draft.side === "back") return [];
  const onFace = faceIndexes();
  return draft.selected.filter((index) => onFace.includes(index) && isFree(index) && shownRect(index));
}

// Selects a box alone, or takes it in or out while several are being selected.
export function choose(index, event) {
  const { selected } = draft;
  if (!adds(event)) draft.select([index]);
  else draft.select(selected.includes(index) ? selected.filter((each) => each !== index) : [...selected, index]);
}

export const adds = (event) => byId("several").checked || event.shiftKey;

export function nameOf(index) {
  const { kind, text, file, icon } = draft.boxes[index] ?? {};
  const says = [text ?? []].flat().join(" ") || file || icon;
  const label = opening.kinds[kind]?.label ?? "?";
  return says ? `${label}: ${says}` : label;
}
