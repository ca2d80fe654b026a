// Draws one area of the table, with its cards.

import { element, filled } from "../../core/elements.js";
import { moveTo, quickMove } from "./moves.js";
import { button, describe, face, markerLabel } from "./parts.js";
import { layout, nameOf, pieceOf, piecesIn, samePlace, table, words } from "./table.js";

export function drawArea(place) {
  const [area, pieces] = [layout.areas[place[1]], piecesIn(place)];
  const count = area.slots ? `${pieces.length}/${area.slots}` : String(pieces.length);
  const tally = element("span", { className: area.slots && pieces.length > area.slots ? "tally over" : "tally" }, count);
  const ready = pieces.filter(({ tapped }) => !tapped).length;
  const name = area.slots || ready === pieces.length ? area.label : filled(words.untapped, { area: area.label, count: ready });
  const kind = area.pile ? "pile" : area.zone || area.slots === 1 ? "single" : "wide";
  const properties = { id: `area-${place.join("-")}`, className: `area ${kind}`, role: "group", ariaLabel: area.label };
  return element(
    "div",
    { ...properties, data: { place: JSON.stringify(place) } },
    element("div", { className: "area-name", title: area.label }, element("span", {}, name), tally),
    element("div", { className: "area-cards" }, ...(area.pile ? pile(place, area, pieces) : row(area, pieces))),
    target(place, area),
  );
}

function target(place, area) {
  const piece = !table.attaching && pieceOf(table.selected);
  if (!piece || samePlace(piece.at, place)) return null;
  const ariaLabel = filled(words.toArea, { area: area.label });
  return button({ move: moveTo(piece, place) }, { className: "target", ariaLabel });
}

function row(area, pieces) {
  const free = Array.from({ length: Math.max((area.slots ?? 0) - pieces.length, 0) }, () => element("i", { className: "slot" }));
  const withAttached = (piece) => [card(piece), ...(piece.attached ?? []).map((id) => card(pieceOf(id), true))];
  return [...pieces.flatMap(withAttached), ...free];
}

function card(piece, isAttached = false) {
  const [isSelected, quick] = [piece.id === table.selected, !isAttached && !table.attaching && quickMove(piece)];
  const flags = { tapped: piece.tapped, selected: isSelected, attached: isAttached, token: piece.token };
  const className = ["piece", ...Object.keys(flags).filter((flag) => flags[flag])].join(" ");
  const main = button(quick ? { move: quick.move } : { action: "select" }, {
    className: "piece-button",
    ariaLabel: describe(piece),
    ...(quick ? { title: quick.label } : { ariaPressed: String(isSelected) }),
  });
  main.append(face(piece));
  const markers = Object.entries(piece.markers ?? {}).map(([name, count]) =>
    element("b", { title: markerLabel(name) }, `${[...markerLabel(name)][0]} ${count}`),
  );
  return element(
    "div",
    { id: `piece-${piece.id}`, className, data: { piece: piece.id } },
    main,
    markers.length && element("span", { className: "markers", ariaHidden: "true" }, ...markers),
    quick && corner("select", nameOf(piece)),
  );
}

// A click draws from a face-down pile, and looks through any other.
function pile(place, area, pieces) {
  const top = pieces.at(-1);
  if (!top) return [element("i", { className: "slot" })];
  const draws = { move: { op: "draw", source: place }, data: { repeats: "" } };
  const ariaLabel = filled(area.face_down ? words.drawFrom : words.lookThrough, { area: area.label });
  const main = button(area.face_down ? draws : { action: "pile" }, { className: "piece-button", ariaLabel, title: ariaLabel });
  main.append(face(top));
  const className = pieces.length > 1 ? "piece stacked" : "piece";
  return [element("div", { className, data: { piece: top.id } }, main, area.face_down && corner("pile", area.label))];
}

function corner(action, name) {
  return button({ label: "⋯", action }, { className: "corner", ariaLabel: filled(words.moreFor, { name }) });
}
