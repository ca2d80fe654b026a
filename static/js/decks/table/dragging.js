// Dragging a card. A finger holds it for a moment first, so that a swipe still scrolls the page.

import { moveTo } from "./moves.js";
import { isInPlay, pieceOf, piecesIn, root, samePlace } from "./table.js";

const [HOLD_MS, SLACK_PX, EDGE_PX, SCROLL_PX] = [280, 8, 70, 12];

export function listenForDrags({ send, select }) {
  let drag = null;
  let endedAt = -Infinity;

  function lift() {
    drag.ghost = drag.card.querySelector(".piece-face").cloneNode(true);
    drag.ghost.classList.add("ghost");
    root.append(drag.ghost);
    drag.card.classList.add("lifted");
    requestAnimationFrame(follow);
  }

  function follow() {
    if (!drag?.ghost) return;
    Object.assign(drag.ghost.style, { left: `${drag.x}px`, top: `${drag.y}px` });
    if (drag.y < EDGE_PX) scrollBy(0, -SCROLL_PX);
    if (drag.y > innerHeight - EDGE_PX / 3) scrollBy(0, SCROLL_PX);
    highlight(document.elementFromPoint(drag.x, drag.y)?.closest("[data-place]"));
    requestAnimationFrame(follow);
  }

  function end() {
    clearTimeout(drag?.timer);
    drag?.ghost?.remove();
    drag?.card.classList.remove("lifted");
    highlight(null);
    drag = null;
  }

  root.addEventListener("pointerdown", ({ target, button, pointerType, clientX: x, clientY: y }) => {
    end();
    const card = button === 0 && target.closest(".piece");
    if (!card) return;
    drag = { card, id: card.dataset.piece, x, y, from: { x, y }, isTouch: pointerType === "touch" };
    if (drag.isTouch) drag.timer = setTimeout(lift, HOLD_MS);
  });

  addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
    if (!drag) return;
    Object.assign(drag, { x, y });
    drag.hasMoved ||= Math.hypot(x - drag.from.x, y - drag.from.y) > SLACK_PX;
    if (drag.hasMoved && !drag.ghost) (drag.isTouch ? end : lift)();
  });

  addEventListener("pointerup", ({ clientX: x, clientY: y, timeStamp }) => {
    const piece = drag?.ghost && pieceOf(drag.id);
    const hasMoved = drag?.hasMoved;
    end();
    if (!piece) return;
    endedAt = timeStamp;
    if (!hasMoved) return select(piece.id);
    const move = dropped(piece, document.elementFromPoint(x, y));
    if (move) send(move);
  });

  addEventListener("pointercancel", end);
  addEventListener("keydown", ({ key }) => key === "Escape" && end());
  root.addEventListener("touchmove", (event) => drag?.ghost && event.preventDefault(), { passive: false });
  root.addEventListener("contextmenu", (event) => drag?.isTouch && event.preventDefault());
  // The browser follows the end of a drag with a click.
  root.addEventListener("click", (event) => event.timeStamp - endedAt < 50 && event.stopPropagation(), true);
}

function highlight(area) {
  root.querySelector(".under-drag")?.classList.remove("under-drag");
  area?.classList.add("under-drag");
}

function dropped(piece, target) {
  const area = target?.closest("[data-place]");
  if (!area) return null;
  const to = JSON.parse(area.dataset.place);
  const other = pieceOf(target.closest(".area:not(.pile) .piece")?.dataset.piece);
  if (other?.id === piece.id || (samePlace(piece.at, to) && area.matches(".pile"))) return null;
  if (other && piece.attaches && isInPlay(other)) return { op: "attach", piece: piece.id, host: other.id };
  const index = piecesIn(to).findIndex(({ id }) => id === other?.id);
  return moveTo(piece, to, index < 0 ? undefined : index);
}
