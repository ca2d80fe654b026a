// Rectangles as [x, y, width, height] in millimetres, and turns in degrees clockwise.

const SMALLEST = 0.5;

export const centreOf = ([x, y, width, height]) => [x + width / 2, y + height / 2];
export const shifted = ([x, y, ...size], [dx, dy]) => [x + dx, y + dy, ...size];
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const rounded = (mm) => Number(mm.toFixed(2));

// A box that is turned by a right angle keeps its place, and only its content turns.
export const tiltOf = (turn) => (Number.isFinite(turn) && turn % 90 ? turn : 0);
const isSideways = (turn) => Math.abs(turn % 180) === 90;

export function rotated([x, y], degrees) {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
  return [x * cos - y * sin, x * sin + y * cos];
}

export function around(rects) {
  const [x, y] = [0, 1].map((axis) => Math.min(...rects.map((rect) => rect[axis])));
  const [right, bottom] = [0, 1].map((axis) => Math.max(...rects.map((rect) => rect[axis] + rect[axis + 2])));
  return [x, y, right - x, bottom - y];
}

export function contains(outer, inner) {
  return [0, 1].every((axis) => inner[axis] >= outer[axis] && inner[axis] + inner[axis + 2] <= outer[axis] + outer[axis + 2]);
}

const about = ([x, y], width, height) => [x - width / 2, y - height / 2, width, height];

// Grows a box at the `sides` (-1, 0 or 1 for each axis), while the opposite ones stay where they are.
export function grown(rect, sides, growth, tilt) {
  const size = [0, 1].map((axis) => (sides[axis] ? clamp(rect[axis + 2] + growth[axis], SMALLEST, 300) : rect[axis + 2]));
  const drift = rotated(size.map((mm, axis) => (sides[axis] * (mm - rect[axis + 2])) / 2), tilt);
  return about(centreOf(rect).map((mm, axis) => mm + drift[axis]), ...size);
}

// The rectangle that keeps a box's content the same size, when its turn changes.
export function turnedRect(rect, from, to) {
  return isSideways(from) === isSideways(to) ? rect : about(centreOf(rect), rect[3], rect[2]);
}

// From -179 to 180.
export const normalTurn = (degrees) => 180 - ((((180 - degrees) % 360) + 360) % 360);
