// The small parts that the table is drawn from. A button says what it does in its data attributes.

import { element, filled } from "../../core/elements.js";
import { isHidden, layout, nameOf, table, words } from "./table.js";

const MARKERS = new Map(layout.markers);
export const markerLabel = (name) => MARKERS.get(name) ?? name;

export function button({ label, move, action, data = {} }, properties = {}) {
  const does = move ? { move: JSON.stringify(move) } : { action };
  return element("button", { type: "button", className: "small", data: { ...does, ...data }, ...properties }, label);
}

export function stepper(name, shown, move) {
  const step = (label, pattern, by) =>
    button({ label, move: { ...move, by }, data: { repeats: "" } }, { className: "step", ariaLabel: filled(pattern, { name }) });
  const label = element("span", {}, name);
  return element("span", { className: "stepper" }, label, step("−", words.less, -1), shown, step("+", words.more, 1));
}

export function markerStepper(piece, marker) {
  const shown = element("b", {}, String(piece.markers?.[marker] ?? 0));
  return stepper(markerLabel(marker), shown, { op: "mark", piece: piece.id, marker });
}

// The name lies under the picture, for a token without one and for a picture on its way.
export function face(piece, size = "small", hidden = isHidden(piece)) {
  if (hidden) return element("span", { className: "piece-face back" });
  const { [size]: src, ratio } = table.state.faces[piece.face];
  const picture = src && element("img", { src, alt: "", draggable: false, width: Math.round(1000 * ratio), height: 1000 });
  return element("span", { className: `piece-face${src ? "" : " blank"}`, data: { name: piece.name } }, picture);
}

export function describe(piece) {
  const markers = Object.entries(piece.markers ?? {}).map(([name, count]) => `${markerLabel(name)} ${count}`);
  return [nameOf(piece), piece.tapped && words.tapped, piece.token && words.token, ...markers].filter(Boolean).join(", ");
}
