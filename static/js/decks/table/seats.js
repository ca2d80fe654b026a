// Draws the whole table: opponents at the top, then what is shared, then the seat that is to act.

import { element, filled } from "../../core/elements.js";
import { patch } from "../../core/patch.js";
import { drawArea } from "./areas.js";
import { button, stepper } from "./parts.js";
import { layout, SHARED, table, words } from "./table.js";

export function show(id, ...children) {
  patch(document.getElementById(id), element("div", {}, ...children));
}

export function drawTable() {
  const { active, seats } = table.state;
  const others = seats.map((_, step) => (active + step) % seats.length).slice(1);
  show("opponents", ...others.map(opponent));
  show("shared", ...rows(SHARED));
  show("own-seat", ...rows(active), heading(active));
  show("own-hand", drawArea([active, "hand"]));
  show("table-log", ...table.state.log.toReversed().map((line) => element("li", {}, line)));
  show("table-roll", ...dice(table.state.roll));
}

function rows(seat) {
  const isHere = (area) => area !== "hand" && layout.areas[area].shared === (seat === SHARED);
  const filledRows = layout.rows.map((row) => row.filter(isHere)).filter((row) => row.length);
  return filledRows.map((row) => element("div", { className: "area-row" }, ...row.map((area) => drawArea([seat, area]))));
}

// An opponent sits across the table, so the front lines face each other.
function opponent(seat) {
  const properties = { id: `seat-${seat}`, className: "seat opponent", ariaLabel: table.state.seats[seat].name };
  const top = element("div", { className: "area-row seat-top" }, heading(seat), drawArea([seat, "hand"]));
  return element("section", properties, top, ...rows(seat).toReversed());
}

function heading(number) {
  const seat = table.state.seats[number];
  const pass = { label: seat.name, move: { op: "pass", seat: number } };
  const name =
    number === table.state.active
      ? element("h2", {}, seat.name)
      : button(pass, { className: "seat-name", title: filled(words.passTo, { name: seat.name }) });
  const waits = seat.choice && number !== table.state.active && element("span", { className: "badge warning" }, words.toChoose);
  return element("div", { className: "seat-head" }, name, waits, ...layout.counters.map((each) => counter(number, each)));
}

function counter(seat, { id, label, goal }) {
  const value = table.state.seats[seat].counters[id];
  const move = { op: "count", seat, counter: id };
  const data = { counts: JSON.stringify(move) };
  const box = element("input", { type: "number", defaultValue: value, ariaLabel: label, data });
  const reached = goal && value >= goal;
  const aim = goal && element("span", {}, `/${goal}${reached ? " ★" : ""}`);
  return stepper(label, element("span", { className: reached ? "count reached" : "count" }, box, aim), move);
}

function dice(roll) {
  if (!roll) return [];
  const faces = roll.rolls.slice(0, 12).map((each) => element("b", { className: "die" }, String(each)));
  return [element("span", {}, roll.dice), ...faces, element("b", {}, `= ${roll.total}`)];
}
