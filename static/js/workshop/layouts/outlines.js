// Shows the face, an outline for each of its boxes, and handles on the one that is selected.

import { draft } from "./draft.js";
import { tiltOf } from "./geometry.js";
import { byId, element, on, setChildren } from "./page.js";
import { inColumn, placeOf } from "./placing.js";
import { faceIndexes, idOf, isDrawn, isFree, movable, nameOf, shownRect, view } from "./view.js";

// A selected box is picked up before another that is up to this many times smaller.
const PREFERENCE = 3;

const [card, outlines, handles] = ["card", "outlines", "handles"].map(byId);
const outlineOf = new Map(); // By the box's id.

export const indexOf = (outline) => draft.step.ids.indexOf(Number(outline.dataset.id));

export function put(part, rect, turn = 0) {
  const [left, top, width, height] = rect.map((mm) => `calc(${mm} * var(--mm))`);
  Object.assign(part.style, { left, top, width, height, rotate: `${tiltOf(turn)}deg` });
}

// Shows boxes at these places, whatever the draft says.
export function showAt(places) {
  for (const { index, rect, turn } of places) put(outlineOf.get(idOf(index)), rect, turn);
  if (places.length === 1) put(handles, places[0].rect, places[0].turn);
}

// Fills boxes with their part of the face, which then goes along with them until it is drawn again.
export function carry(places) {
  const { size, bleed, image } = view.face;
  const lengths = (...each) => each.map((mm) => `calc(${mm} * var(--mm))`).join(" ");
  for (const { index, rect } of places.filter(({ turn }) => !tiltOf(turn))) {
    Object.assign(outlineOf.get(idOf(index)).style, {
      backgroundImage: `url("${image}")`,
      backgroundPosition: lengths(-rect[0] - bleed, -rect[1] - bleed),
      backgroundSize: lengths(size[0] + 2 * bleed, size[1] + 2 * bleed),
    });
  }
}

export function putDown() {
  for (const outline of outlines.children) outline.style.backgroundImage = "";
}

export function showOutlines() {
  if ("gesture" in card.dataset) return;
  const { selected } = draft;
  const isShown = (index) => shownRect(index) && (selected.includes(index) || (isDrawn(index) && isFree(index)));
  const indexes = draft.side === "back" || !view.face.image ? [] : faceIndexes().filter(isShown);
  const area = (index) => (shownRect(index)[2] * shownRect(index)[3]) / (selected.includes(index) ? PREFERENCE : 1);
  const bySize = indexes.toSorted((one, other) => area(other) - area(one));
  const anySelected = indexes.some((index) => selected.includes(index));
  setChildren(outlines, indexes.map((index) => outline(index, bySize.indexOf(index), anySelected)));
  const [only] = movable();
  handles.hidden = selected.length !== 1 || !indexes.includes(only);
  handles.classList.toggle("in-column", inColumn(only));
  showAt(indexes.map(placeOf));
  if (!handles.hidden) showAt([placeOf(only)]);
  card.inert = !draft.isRead && !view.answer.tables;
}

// A small box lies over a large one, so that each can be reached.
function outline(index, zIndex, anySelected) {
  const id = idOf(index);
  if (!outlineOf.has(id)) outlineOf.set(id, element("button", { type: "button" }));
  const [button, isSelected] = [outlineOf.get(id), draft.selected.includes(index)];
  button.dataset.id = id;
  button.style.zIndex = zIndex;
  button.classList.toggle("fixed", !isFree(index));
  button.classList.toggle("overflows", Boolean(view.face.places.get(id)?.overflows));
  // Tab goes from a selected box straight to its handles.
  const tabIndex = isSelected || !anySelected ? 0 : -1;
  return Object.assign(button, { title: nameOf(index), ariaLabel: nameOf(index), ariaPressed: isSelected, tabIndex });
}

function showFace() {
  const { image, size, bleed } = view.face;
  if (!image) return;
  const face = byId("live-face");
  if (face.getAttribute("src") !== image) Object.assign(face, { src: image, hidden: false });
  for (const [name, mm] of Object.entries({ across: size[0], down: size[1], bleed })) {
    byId("viewport").style.setProperty(`--${name}`, mm);
  }
  card.classList.toggle("with-guides", bleed > 0);
  if (!("gesture" in card.dataset)) putDown();
}

on(view, "drawn", showFace);
on(view, "drawn mark", showOutlines);
on(draft, "change select show", showOutlines);
