// What the page knows: the table as the server last gave it, and what the player has in hand.

export const root = document.getElementById("table");
export const words = root.dataset;
export const SHARED = -1;

const opening = JSON.parse(document.getElementById("table-opening").textContent);
export const { layout } = opening;
export const table = {
  state: opening.state,
  selected: null, // A piece's id.
  attaching: false, // Whether the next card that is chosen takes the selected one.
  showHands: false,
};

export const pieceOf = (id) => table.state.pieces[id] && { id: Number(id), ...table.state.pieces[id] };
export const piecesIn = ([seat, area]) => (table.state.places[`${seat}:${area}`] ?? []).map(pieceOf);
export const placeOf = (seat, area) => [layout.areas[area].shared ? SHARED : seat, area];
export const ownerOf = ({ at: [seat] }) => (seat === SHARED ? table.state.active : seat);
export const samePlace = (a, b) => a[0] === b[0] && a[1] === b[1];
export const isInPlay = ({ at: [, area] }) => area !== "hand" && !layout.areas[area].pile;

export function isHidden({ down, at: [seat, area] }) {
  return down || (area === "hand" && seat !== table.state.active && !table.showHands);
}

export function nameOf(piece) {
  if (isHidden(piece)) return words.hiddenCard;
  return (piece.over && table.state.faces[piece.face].name) || piece.name;
}
