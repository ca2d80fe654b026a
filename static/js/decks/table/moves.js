// The moves that suit a card where it lies. Each is a label, and a move for the server or an action.

import { filled } from "../../core/elements.js";
import { isInPlay, layout, ownerOf, piecesIn, placeOf, table, words } from "./table.js";

export const moveTo = (piece, to, index) => ({ op: "move", piece: piece.id, to, index });
export const toggle = (piece, op, now) => ({ op, piece: piece.id, on: !now });
export const tapping = (piece) => ({ label: piece.tapped ? words.untap : words.tap, move: toggle(piece, "tap", piece.tapped) });

export function sending(piece, area) {
  const label = filled(words.toArea, { area: layout.areas[area].label });
  return { label, move: moveTo(piece, placeOf(ownerOf(piece), area)) };
}

// What one click on the card does, where the game says so.
export function quickMove(piece) {
  const { taps, send } = layout.areas[piece.at[1]];
  if (send) return sending(piece, send);
  if (taps) return tapping(piece);
}

// What the player most likely wants, which a double click does.
export function firstMove(piece) {
  const { choice } = table.state.seats[ownerOf(piece)];
  if (choice?.from === piece.at[1]) return sending(piece, choice.to);
  if (isInPlay(piece) && !piece.down) return quickMove(piece) ?? tapping(piece);
  const hasHost = piece.attaches && piecesIn(placeOf(ownerOf(piece), piece.home)).length;
  return hasHost ? { label: words.attach, action: "attach" } : playing(piece);
}

export const playing = (piece) => ({ label: words.play, move: { op: "play", piece: piece.id } });

export function discarding(piece) {
  if (piece.token) return { label: words.remove, move: { op: "remove", piece: piece.id } };
  if (layout.discard && layout.discard !== piece.at[1]) return sending(piece, layout.discard);
}

export function everyMove(piece) {
  const inPlay = isInPlay(piece);
  return [
    inPlay ? tapping(piece) : playing(piece),
    inPlay && { label: piece.down ? words.faceUp : words.faceDown, move: toggle(piece, "face_down", piece.down) },
    piece.hasReverse && { label: words.turnOver, move: toggle(piece, "turn_over", piece.over) },
    { label: words.attach, action: "attach" },
    { label: words.copy, move: { op: "copy", piece: piece.id } },
    piece.token && discarding(piece),
  ].filter(Boolean);
}
