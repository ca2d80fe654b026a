// The draft's own fields, zones, formats and terms, as the entries of menus.

import { draft, opening } from "./draft.js";

const tableIn = (value, short) => (typeof value === "string" ? { [short]: value } : (value ?? {}));
const entries = (value) => Object.entries(value ?? {});
const titled = (id) => id.replace(/[_-]+/g, " ").replace(/^./u, (first) => first.toUpperCase());

// Those of these types, or all. Nothing in a definition may name a private one.
export function fields(...types) {
  const own = Object.fromEntries(entries(draft.tables.fields).map(([id, table]) => [id, tableIn(table, "type")]));
  return Object.keys({ ...opening.builtIn, ...own })
    .map((id) => [id, { ...opening.builtIn[id], ...own[id] }])
    .filter(([, field]) => !field.private && (!types.length || types.includes(field.type)))
    .map(([id, field]) => [id, field.label ?? titled(id)]);
}

export const zones = () => entries(draft.tables.zones ?? { main: { label: "Deck" } }).map(([id, zone]) => [id, zone.label ?? titled(id)]);

const termsIn = (key) => [draft.tables[key] ?? []].flat().map((term) => tableIn(term, "name"));

// The terms that only cards have brought.
export function undeclared(key) {
  const listed = new Set(termsIn(key).flatMap(({ name, aliases }) => [name, aliases].flat()));
  return (opening.imported[key] ?? []).filter((name) => !listed.has(name));
}

const titles = (table) => entries(table).map(([id, each]) => [id, each.label ?? titled(id)]);

function areas() {
  const { rows = [], areas: declared = {} } = draft.tables.table ?? {};
  const named = rows.length || entries(declared).length ? rows.flat() : ["play", "discard"];
  return titles({ ...Object.fromEntries([...named, "deck", "hand"].map((id) => [id, { label: opening.words[id] }])), ...declared });
}

export function choices(name, place) {
  if (name === "areas") return areas();
  if (name === "sources") return [...areas(), ["set_aside", opening.words.set_aside]];
  if (name === "untapped") return [["all", opening.words.all], ...areas()];
  if (name === "counters") return titles(draft.tables.table?.counters);
  if (name === "zones") return zones();
  if (name === "numbers") return fields("number");
  if (name === "identifying") return fields().filter(([id]) => id !== "name" || draft.tables.identity?.includes(id));
  if (name === "formats") return entries(draft.tables.formats).filter(([id]) => id !== place.parent.key).map(([id, format]) => [id, format.name ?? titled(id)]);
  return [...termsIn(name).map((term) => term.name), ...undeclared(name)].map((term) => [term, term]);
}
