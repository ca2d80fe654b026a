// A card at full size with all that can be done to it, and a pile laid out to look through.

import { element, filled } from "../../core/elements.js";
import { everyMove, moveTo, sending } from "./moves.js";
import { button, face, markerStepper } from "./parts.js";
import { show } from "./seats.js";
import { isInPlay, layout, ownerOf, pieceOf, piecesIn, placeOf, samePlace, SHARED, table, words } from "./table.js";

const byId = (id) => document.getElementById(id);
export const [cardDialog, pileDialog] = [byId("piece-dialog"), byId("pile-dialog")];
const pileBoxes = pileDialog.querySelector("form").elements;

let pile; // Its place, and which of its cards are shown: `all`, or those in `seen`.

export function openCard(id) {
  cardDialog.dataset.piece = id;
  drawCard();
  cardDialog.showModal();
}

export function openPile(place) {
  pile = { place, all: !layout.areas[place[1]].face_down, seen: [] };
  pileBoxes.filter.value = "";
  drawPile();
  pileDialog.showModal();
}

export function drawDialogs() {
  if (cardDialog.open) drawCard();
  if (pileDialog.open) drawPile();
}

function drawCard() {
  const piece = pieceOf(cardDialog.dataset.piece);
  if (!piece) return cardDialog.close();
  const markers = new Set([...layout.markers.map(([name]) => name), ...Object.keys(piece.markers ?? {})]);
  byId("piece-title").textContent = piece.name;
  byId("piece-marking").hidden = !isInPlay(piece);
  show("piece-large", face(piece, "large", false));
  show("piece-moves", ...everyMove(piece).map((each) => button(each)));
  show("piece-markers", ...[...markers].map((marker) => markerStepper(piece, marker)));
  const owner = ownerOf(piece);
  const seats = [owner, ...[...table.state.seats.keys()].filter((seat) => seat !== owner)];
  show("piece-places", ...seats.map((seat) => places(piece, seat, seat === owner)));
}

function places(piece, seat, isOwn) {
  const areas = Object.entries(layout.areas).filter(([, area]) => isOwn || !area.shared);
  const buttons = areas.flatMap(([name, area]) => {
    const to = placeOf(seat, name);
    const under = area.pile && area.face_down && { label: filled(words.underArea, { area: area.label }), move: moveTo(piece, to, 0) };
    return [(area.pile || !samePlace(to, piece.at)) && { label: area.label, move: moveTo(piece, to) }, under];
  });
  const list = element("div", { className: "row" }, ...buttons.filter(Boolean).map((each) => button(each)));
  return isOwn ? list : element("details", { id: `places-${seat}` }, element("summary", {}, table.state.seats[seat].name), list);
}

function drawPile() {
  const [area, pieces] = [layout.areas[pile.place[1]], piecesIn(pile.place).toReversed()];
  // A search shows what is in a face-down pile, and not its order.
  if (pile.all && area.face_down) pieces.sort((a, b) => a.name.localeCompare(b.name));
  const wanted = plain(pileBoxes.filter.value);
  const shown = pieces.filter(({ id, name }) => (pile.all ? plain(name).includes(wanted) : pile.seen.includes(id)));
  byId("pile-title").textContent = `${area.label} (${pieces.length})`;
  pileBoxes.filter.hidden = !pile.all;
  pileBoxes.search.hidden = pile.all;
  pileBoxes.mill.hidden = !layout.discard || layout.discard === pile.place[1];
  show("pile-cards", ...shown.map(listed));
}

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function listed(piece) {
  const picture = button({ action: "read" }, { className: "piece-button", ariaLabel: piece.name });
  picture.append(face(piece, "small", false));
  const under = !pile.all && button({ label: words.toBottom, move: moveTo(piece, piece.at, 0), data: { hides: "" } });
  const over = !pile.all && button({ label: words.toTop, move: moveTo(piece, piece.at) });
  const properties = { id: `listed-${piece.id}`, data: { piece: piece.id } };
  return element("li", properties, picture, button(sending(piece, "hand")), over, under);
}

// Gives the move that a button of the pile's form asks for, if it is one.
export function usePile(name) {
  const [source, count] = [pile.place, pileBoxes.count.valueAsNumber];
  const seat = source[0] === SHARED ? table.state.active : source[0];
  if (name === "look") Object.assign(pile, { all: false, seen: piecesIn(source).slice(-count).map(({ id }) => id) });
  else if (name === "search") pile.all = true;
  else pileDialog.close();
  drawPile();
  if (name === "mill") return { op: "draw", source, count, to: placeOf(seat, layout.discard) };
  return { draw: { op: "draw", source, count }, shuffle: { op: "shuffle", source } }[name];
}

pileBoxes.filter.addEventListener("input", drawPile);
pileBoxes.filter.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
pileDialog.addEventListener("click", ({ target }) => {
  const id = target.closest("[data-hides]")?.closest("[data-piece]").dataset.piece;
  if (id) pile.seen = pile.seen.filter((each) => each !== Number(id));
});
