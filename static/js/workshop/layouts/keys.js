// The keyboard: arrows move, resize and turn, and the usual shortcuts work.

import { run } from "./commands.js";
import { draft } from "./draft.js";
import { sidesOf } from "./gestures.js";
import { indexOf } from "./outlines.js";
import { on, studio } from "./page.js";
import { commit, moved, placeOf, resized, turned } from "./placing.js";
import { movable } from "./view.js";

const STEP = { mm: 0.5, degrees: 5 };
const FINE_STEP = { mm: 0.1, degrees: 1 };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TYPING = "textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=color])";

function nudge({ target, key, shiftKey }) {
  if (target.matches("#outlines [aria-pressed=false]")) draft.select([indexOf(target)]);
  const [way, step] = [ARROWS[key], shiftKey ? FINE_STEP : STEP];
  const distance = way.map((sign) => sign * step.mm);
  let places = movable().map(placeOf);
  if (!places.length) return false;
  if (target.matches("#turn")) {
    places = [turned(places[0], places[0].turn + (way[0] - way[1]) * step.degrees)];
  } else if (target.matches("[data-sides]")) {
    const sides = sidesOf(target);
    places = [resized(places[0], sides, distance.map((mm, axis) => mm * sides[axis]))];
  } else {
    places = moved(places, distance);
  }
  commit(places, { merge: `nudge ${draft.selected} ${target.ariaLabel}` });
  return true;
}

function commandOf({ key, ctrlKey, metaKey, shiftKey }, onBoxes) {
  if (!ctrlKey && !metaKey) return onBoxes && ["Delete", "Backspace"].includes(key) ? "delete" : undefined;
  return { z: shiftKey ? "redo" : "undo", y: "redo", d: onBoxes && "duplicate" }[key.toLowerCase()];
}

on(document, "keydown", (event) => {
  const { target, key } = event;
  const menu = key === "Escape" && studio.querySelector(".studio-menu[open]");
  if (menu) {
    menu.open = false;
    return menu.querySelector("summary").focus();
  }
  if (!key || event.defaultPrevented || event.altKey || target.matches(TYPING) || target.closest("dialog")) return;
  const onBoxes = Boolean(target.closest("#viewport, #layers"));
  const command = commandOf(event, onBoxes);
  if (command) run(command);
  if (command || (onBoxes && key in ARROWS && !event.metaKey && nudge(event))) event.preventDefault();
  if (onBoxes && key === "Escape") draft.select([]);
});
