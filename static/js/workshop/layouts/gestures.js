// Selecting, moving, resizing and turning boxes with a mouse, a pen or a finger.
//
// Only outlines move during a gesture. The draft changes once, when it ends.

import { draft } from "./draft.js";
import { around, centreOf, contains, rotated, tiltOf } from "./geometry.js";
import { carry, indexOf, put, putDown, showAt, showOutlines } from "./outlines.js";
import { byId, on, say } from "./page.js";
import { commit, describe, inColumn, moved, placeOf, resized, turned } from "./placing.js";
import { snapper } from "./snapping.js";
import { adds, choose, faceIndexes, isDrawn, isFree, movable, shownRect, view } from "./view.js";

const START_PX = 4;
const TURN_STEP = 15;
const TURN_REACH = 4;

const [stage, card, band, readout] = ["stage", "card", "band", "readout"].map(byId);
let press; // From a pointer's going down until it is lifted.
let dragged = false;

const pixelsPerMm = () => card.getBoundingClientRect().width / view.face.size[0];
export const sidesOf = (handle) => handle.dataset.sides.split(",").map(Number);

function pointOf({ clientX, clientY }) {
  const { left, top } = card.getBoundingClientRect();
  return [(clientX - left) / pixelsPerMm(), (clientY - top) / pixelsPerMm()];
}

// Each gesture gives a function from how far the pointer has gone to the places and lines to show.

function moving(indexes) {
  const places = indexes.map(placeOf);
  const whole = around(places.map(({ rect }) => rect));
  const snap = snapper(indexes, pixelsPerMm());
  carry(places);
  return (distance) => {
    const snaps = distance.map((mm, axis) => {
      // A hand that drags one way strays a little in the other.
      if (Math.abs(mm) * pixelsPerMm() < START_PX) return { distance: 0 };
      return snap(axis, mm, [whole[axis], whole[axis] + whole[axis + 2]], centreOf(whole)[axis]);
    });
    return { places: moved(places, snaps.map((each) => each.distance)), snaps };
  };
}

function resizing(index, sides) {
  const place = placeOf(index);
  const tilt = tiltOf(place.turn);
  const snap = snapper([index], pixelsPerMm());
  return (distance) => {
    const snaps = rotated(distance, -tilt).map((mm, axis) => {
      if (tilt || !sides[axis]) return { distance: Math.round(mm * 10) / 10 };
      return snap(axis, mm, [place.rect[axis] + (sides[axis] > 0 ? place.rect[axis + 2] : 0)]);
    });
    return { places: [resized(place, sides, snaps.map((each, axis) => each.distance * sides[axis]))], snaps };
  };
}

function turning(index, from) {
  const place = placeOf(index);
  const [x, y] = centreOf(place.rect).map((mm, axis) => from[axis] - mm);
  return ([dx, dy]) => {
    const degrees = place.turn + ((Math.atan2(y + dy, x + dx) - Math.atan2(y, x)) * 180) / Math.PI;
    const step = Math.round(degrees / TURN_STEP) * TURN_STEP;
    const snaps = byId("snap").value !== "none" && Math.abs(step - degrees) <= TURN_REACH;
    return { places: [turned(place, snaps ? step : Math.round(degrees))] };
  };
}

function encircling(from, kept) {
  const candidates = draft.side === "back" ? [] : faceIndexes().filter((i) => isFree(i) && isDrawn(i) && shownRect(i));
  return ([dx, dy]) => {
    const rect = around([[...from, 0, 0], [from[0] + dx, from[1] + dy, 0, 0]]);
    put(band, rect);
    band.hidden = false;
    return { places: [], selected: [...kept, ...candidates.filter((index) => contains(rect, shownRect(index)))] };
  };
}

function begin({ target, from, event }) {
  if (target.matches("#outlines button")) {
    const index = indexOf(target);
    if (!draft.selected.includes(index)) choose(index, event);
    return movable().length ? moving(movable()) : () => ({ places: [] });
  }
  if (target.matches("[data-sides]")) return resizing(movable()[0], sidesOf(target));
  if (target.matches("#turn")) return turning(movable()[0], from);
  return encircling(from, adds(event) ? draft.selected : []);
}

function show({ places = [], snaps = [] }) {
  showAt(places);
  readout.hidden = places.length !== 1;
  if (!readout.hidden) readout.textContent = inColumn(places[0].index) ? say("onlySideways") : describe(places[0]);
  byId("snap-lines").querySelectorAll("i").forEach((line, axis) => {
    line.hidden = snaps[axis]?.line === undefined;
    line.style.setProperty("--at", snaps[axis]?.line ?? 0);
  });
}

function end(keep) {
  const { result, step } = press ?? {};
  press = undefined;
  if (!result) return;
  delete card.dataset.gesture;
  band.hidden = true;
  show({});
  if (keep && step === draft.step && result.places.length) commit(result.places);
  if (keep && result.selected) draft.select(result.selected);
  if (step === draft.step) putDown();
  showOutlines();
}

on(stage, "pointerdown", (event) => {
  if (event.button || !event.isPrimary) return;
  dragged = false;
  // A finger scrolls the page, except on what is selected.
  if (event.pointerType === "touch" && !event.target.matches("[aria-pressed=true], #handles *")) return;
  press = { event, target: event.target, from: pointOf(event), step: draft.step };
});

on(window, "pointermove", (event) => {
  if (event.pointerId !== press?.event.pointerId) return;
  const distance = pointOf(event).map((mm, axis) => mm - press.from[axis]);
  if (!press.follow && Math.hypot(...distance) * pixelsPerMm() < START_PX) return;
  if (!press.follow) {
    press.follow = begin(press);
    dragged = true;
    card.dataset.gesture = "";
    press.target.focus({ preventScroll: true });
  }
  show((press.result = press.follow(distance)));
});

on(window, "pointerup pointercancel", ({ type, pointerId }) => {
  if (pointerId === press?.event.pointerId) end(type === "pointerup");
});

addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !press?.result) return;
  event.stopPropagation();
  end(false);
}, { capture: true });

// Enter and Space on an outline are clicks too, without a `detail`.
on(stage, "click", (event) => {
  const { target, detail } = event;
  if ((dragged && detail) || target.closest("#handles")) return;
  if (!target.matches("#outlines button")) return draft.select([]);
  choose(indexOf(target), event);
  target.focus({ preventScroll: true }); // Safari does not focus a button that is clicked.
});
