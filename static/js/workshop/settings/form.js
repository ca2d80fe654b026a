// Draws the controls that `cardbase/workshop/controls.py` describes, and marks their problems.

import { collection, pairs } from "./collections.js";
import { element } from "./elements.js";
import { VALUES } from "./values.js";

// A page may add kinds of its own.
export const KINDS = { ...VALUES, group, list: collection, table: collection, pairs };

export function controls(specs, table) {
  const parts = specs.map((spec) => {
    const place = table.at(spec.key, placeOptions(spec));
    const part = KINDS[spec.kind](spec, place);
    if (spec.key || spec.kind !== "group") part.element.dataset.key = place.name;
    return { ...part, spec, place };
  });
  function show() {
    for (const part of parts) {
      // One that does not apply still shows if it has a value, so that it can be cleared.
      part.element.hidden = !applies(part.spec, table.value ?? {}) && (!part.spec.key || part.place.written === undefined);
      if (!part.element.hidden) part.show();
    }
  }
  return { element: element("div", { className: "settings" }, ...parts.map((part) => part.element)), show };
}

function placeOptions({ kind, short, implied }) {
  if (kind === "group") return { short, implied, goesWhenEmpty: !implied };
  return { implied, isList: kind === "list" };
}

function applies({ only = {}, having, lacking }, table) {
  const matches = Object.entries(only).every(([key, values]) => values.includes(table[key]));
  return matches && (!having || [having].flat().some((key) => table[key] !== undefined)) && (!lacking || table[lacking] === undefined);
}

// What is folded away is drawn when it is first opened, since a game may have hundreds of terms.
export function folding(details, draw, page) {
  let body;
  function show() {
    if (!details.open) return;
    if (!body) details.append((body = draw()).element);
    body.show();
  }
  details.ontoggle = () => details.open && page.show();
  return show;
}

function group(spec, place) {
  const isInUse = spec.key && spec.short === "cards" && place.value !== undefined;
  const details = element("details", { className: "setting-group wide", open: Boolean(spec.open || isInUse) }, element("summary", {}, spec.label));
  return { element: details, show: folding(details, () => controls(spec.parts, place), place.page) };
}

// Each problem goes to the nearest control around its key. Gives those that found none.
export function markProblems(root, errors, warnings = []) {
  for (const note of root.querySelectorAll(".setting-problem")) note.remove();
  for (const input of root.querySelectorAll("[aria-invalid]")) input.ariaInvalid = null;
  const shown = [...root.querySelectorAll("[data-key]")].filter((each) => each.checkVisibility());
  const toned = [...errors.map((each) => [each, "error"]), ...warnings.map((each) => [each, "warning"])];
  return toned.filter(([{ key, message }, tone]) => {
    const name = `${key.replace(/\[(\d+)\]/g, ".$1").replaceAll('"', "")}.`;
    const around = shown.filter((each) => name.startsWith(`${each.dataset.key}.`));
    const nearest = around.reduce((best, each) => (each.dataset.key.length > best.dataset.key.length ? each : best), around[0]);
    const note = element("p", { className: `setting-problem notice small ${tone}` }, message);
    (nearest?.querySelector(":scope > summary, :scope > details > summary") ?? nearest)?.append(note);
    const input = nearest?.matches(".setting") && nearest.querySelector("input, select, textarea");
    if (input && tone === "error") input.ariaInvalid = "true";
    return !nearest;
  }).map(([problem]) => problem);
}
