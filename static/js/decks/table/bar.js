// The bar above the hand: the turn's own buttons, or those of the selected card.

import { element, filled } from "../../core/elements.js";
import { discarding, firstMove, playing } from "./moves.js";
import { button, markerStepper } from "./parts.js";
import { show } from "./seats.js";
import { isInPlay, layout, nameOf, pieceOf, root, table, words } from "./table.js";

const byId = (id) => document.getElementById(id);

export function drawBar() {
  const { seats, active, played, canRedo, log } = table.state;
  const piece = pieceOf(table.selected);
  [byId("turn-bar").hidden, byId("card-bar").hidden] = [Boolean(piece), !piece];
  show("card-bar", ...(piece ? cardButtons(piece) : []));
  show("table-prompt", ...prompt(piece, log.at(-1)));
  byId("turn-count").textContent = turnCount(seats[active].turns);
  [byId("undo").disabled, byId("redo").disabled] = [played < 2, !canRedo];
  byId("pass").hidden = seats.length < 2;
  for (const each of root.querySelectorAll("[data-if-free-seat]")) each.hidden = seats.length >= layout.seats;
  Object.assign(root.dataset, { seats: seats.length, played });
}

function turnCount(count) {
  if (!count) return words.settingUp;
  const text = filled(layout.together ? words.round : words.turn, { count });
  return layout.rounds ? `${text}/${layout.rounds}` : text;
}

function cardButtons(piece) {
  const close = button({ label: "✕", action: "deselect" }, { className: "small quiet", ariaLabel: words.deselect });
  if (table.attaching) return [close];
  const [first, discard] = [firstMove(piece), discarding(piece)];
  return [
    close,
    button(first, { className: "small primary" }),
    piece.at[1] === "hand" && first.move?.op !== "play" && button(playing(piece)),
    button({ label: words.read, action: "read" }),
    ...(isInPlay(piece) ? layout.markers.map(([marker]) => markerStepper(piece, marker)) : []),
    discard && button(discard),
  ];
}

function prompt(piece, lastEvent) {
  const say = (text, className = "") => element("span", { className }, text);
  if (piece) return [say(filled(table.attaching ? words.chooseHost : words.choosePlace, { name: nameOf(piece) }))];
  const { active: seat, seats } = table.state;
  const { choice } = seats[seat];
  if (!choice) return [say(lastEvent)];
  const [from, to] = [choice.from, choice.to].map((area) => layout.areas[area].label);
  const skip = button({ label: words.skip, move: { op: "skip", seat } }, { className: "skip" });
  return [say(filled(words.choose, { count: choice.choose, from, to }), "asks"), skip];
}
