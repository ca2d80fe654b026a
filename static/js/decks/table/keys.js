// The table's keys. They act while the focus is on the table, and none needs a modifier.

import { discarding, firstMove, sending, tapping, toggle } from "./moves.js";
import { pieceOf, root, table } from "./table.js";

const ON_CARD = {
  p: (piece) => firstMove(piece),
  t: tapping,
  f: (piece) => ({ move: toggle(piece, "face_down", piece.down) }),
  x: discarding,
  b: (piece) => sending(piece, "hand"),
  a: () => ({ action: "attach" }),
  s: () => ({ action: "select" }),
  i: () => ({ action: "read" }),
  m: () => ({ action: "read" }),
};
const ON_TABLE = { d: "draw", n: "turn", o: "pass", u: "undo", r: "redo", h: "keys", "?": "keys", Escape: "deselect" };
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 };

export function listenForKeys(perform) {
  root.addEventListener("keydown", (event) => {
    const { target, ctrlKey, metaKey, altKey, repeat } = event;
    if (ctrlKey || metaKey || altKey || target.closest("input, select, dialog, .menu[open]")) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const piece = pieceOf(target.closest("[data-piece]")?.dataset.piece ?? table.selected);
    if (key in ARROWS) step(target, key)?.focus();
    else if (repeat) return;
    else if (key in ON_TABLE) perform({ action: ON_TABLE[key] });
    else if (key in ON_CARD && piece) perform(ON_CARD[key](piece) ?? {}, piece);
    else return;
    event.preventDefault();
  });
}

// Left and right go from card to card, and up and down from area to area.
function step(from, key) {
  const here = from.closest(".piece")?.querySelector(".piece-button");
  if (!here) return root.querySelector("#own-hand .piece-button") ?? root.querySelector("#own-seat .piece-button");
  const all = [...root.querySelectorAll(".area .piece-button")];
  const onward = ARROWS[key] > 0 ? all.slice(all.indexOf(here) + 1) : all.slice(0, all.indexOf(here)).toReversed();
  const isSideways = key === "ArrowLeft" || key === "ArrowRight";
  return onward.find((card) => isSideways || card.closest(".area") !== here.closest(".area"));
}

// A card that moves takes the focus with it, so it is given to the card that takes its place.
export function keepingFocus(draw) {
  const focused = document.activeElement;
  const [area, dialog] = [focused.closest(".area")?.id, focused.closest("dialog")];
  const cardsThere = () => [...(document.getElementById(area)?.querySelectorAll(".piece-button") ?? [])];
  const [index, wasOnTable] = [cardsThere().indexOf(focused), root.contains(focused)];
  draw();
  const isLost = !focused.isConnected || focused.disabled || !focused.checkVisibility();
  if (!wasOnTable || !isLost) return;
  const next = cardsThere()[index] ?? cardsThere().at(-1) ?? (dialog?.open ? dialog : root);
  next.focus({ preventScroll: true });
}
