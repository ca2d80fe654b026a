// Draws a moving edge to the edges and centres of the card and of other boxes, or else to the grid.

import { tiltOf } from "./geometry.js";
import { draft } from "./draft.js";
import { byId } from "./page.js";
import { faceIndexes, idOf, isDrawn, shownRect, view } from "./view.js";

const REACH_PX = 5;
const FINEST_MM = 0.1;
const SAFE_MM = 3;

// `indexes` are the boxes that move. The result gives the distance to go, and the line snapped to.
export function snapper(indexes, pixelsPerMm) {
  const choice = byId("snap").value;
  const grid = Number(choice) || FINEST_MM;
  const rects = choice === "none" ? [] : targets(indexes);

  // `points` are the edges that move along the axis, and `centre` is their middle, if it may snap.
  return (axis, distance, points, centre) => {
    const edges = rects.flatMap((rect) => [rect[axis], rect[axis] + rect[axis + 2]]);
    const centres = rects.map((rect) => rect[axis] + rect[axis + 2] / 2);
    const pairs = [
      ...(centre === undefined ? [centres[0]].map((line) => [points[0], line]) : centres.map((line) => [centre, line])),
      ...points.flatMap((point) => edges.map((line) => [point, line])),
    ];
    const [nearest] = pairs
      .map(([point, line]) => ({ distance: line - point, line, gap: Math.abs(line - point - distance) }))
      .filter(({ gap }) => gap * pixelsPerMm <= REACH_PX)
      .sort((one, other) => one.gap.toFixed(3) - other.gap.toFixed(3));
    return nearest ?? { distance: Math.round((points[0] + distance) / grid) * grid - points[0] };
  };
}

// The card comes first.
function targets(moving) {
  const [width, height] = view.face.size;
  const safe = view.face.bleed ? [[SAFE_MM, SAFE_MM, width - 2 * SAFE_MM, height - 2 * SAFE_MM]] : [];
  const others = faceIndexes().filter(
    (index) => !moving.includes(index) && isDrawn(index) && !view.hidden.has(idOf(index)) && !tiltOf(draft.boxes[index]?.turn),
  );
  return [[0, 0, width, height], ...safe, ...others.map(shownRect).filter(Boolean)];
}
