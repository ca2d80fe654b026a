// Gives boxes new places. A place is { index, rect, turn }, as the box is shown on this card.

import { draft, settings } from "./draft.js";
import { around, clamp, grown, normalTurn, rounded, shifted, tiltOf, turnedRect } from "./geometry.js";
import { announce, say } from "./page.js";
import { shownRect, storedRect, view } from "./view.js";

const KEYS = ["x", "y", "width", "height"];
const LEAST_OFFSET = -20;

export const placeOf = (index) => ({ index, rect: shownRect(index), turn: Number(draft.boxes[index].turn) || 0 });

// The column gives its boxes their tops and heights, card by card.
export const inColumn = (index) => draft.boxes[index]?.column === true;

// Some of each box stays on the card, where it can be picked up again.
export function moved(places, distance) {
  const within = distance.map((mm, axis) => {
    const least = places.map(({ rect }) => Math.max(1 - rect[axis + 2], LEAST_OFFSET) - rect[axis]);
    const most = places.map(({ rect }) => view.face.size[axis] - 1 - rect[axis]);
    return clamp(mm, Math.min(Math.max(...least), 0), Math.max(Math.min(...most), 0));
  });
  return places.map((place) => ({ ...place, rect: shifted(place.rect, [within[0], inColumn(place.index) ? 0 : within[1]]) }));
}

export function resized(place, sides, growth) {
  return { ...place, rect: grown(place.rect, sides, growth, tiltOf(place.turn)) };
}

export function turned(place, degrees) {
  const turn = normalTurn(degrees);
  return { ...place, turn, rect: turnedRect(place.rect, place.turn, turn) };
}

// `share` is 0 for the start, 0.5 for the middle and 1 for the end. One box aligns with the card.
export function aligned(places, axis, share) {
  const whole = places.length > 1 ? around(places.map(({ rect }) => rect)) : [0, 0, ...view.face.size];
  return places.map((place) => along(place, axis, whole[axis] + (whole[axis + 2] - place.rect[axis + 2]) * share));
}

export function spaced(places, axis) {
  const whole = around(places.map(({ rect }) => rect));
  const gap = places.reduce((left, { rect }) => left - rect[axis + 2], whole[axis + 2]) / (places.length - 1);
  let next = whole[axis];
  return places.toSorted((one, other) => one.rect[axis] - other.rect[axis]).map((place) => {
    const start = next;
    next += place.rect[axis + 2] + gap;
    return along(place, axis, start);
  });
}

function along(place, axis, start) {
  return axis && inColumn(place.index) ? place : { ...place, rect: place.rect.with(axis, start) };
}

export function describe({ rect, turn }) {
  const [x, y, width, height] = rect.map((mm) => rounded(mm).toLocaleString(document.documentElement.lang));
  return say("place", { x, y, width, height }) + (turn ? ` · ${turn}°` : "");
}

// Writes only the lengths that differ, as one step of the history.
export function commit(places, options) {
  const edits = places.flatMap(({ index, rect, turn }) => {
    const [before, stored] = [placeOf(index), storedRect(draft.boxes[index])];
    const lengths = KEYS.map((key, n) => [key, rounded(Math.max(stored[n] + rect[n] - before.rect[n], LEAST_OFFSET))]);
    const values = Object.fromEntries(lengths.filter((_, n) => rounded(rect[n] - before.rect[n])));
    return settings(index, turn === before.turn ? values : { ...values, turn: turn || undefined });
  });
  draft.change(edits, options);
  if (places.length === 1) announce(describe(places[0]));
}
