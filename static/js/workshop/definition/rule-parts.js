// The controls of an allowance, and of the rules that a format inherits.

import { same } from "../settings/draft.js";
import { button, element, fillMenu, filled, labelled, words as common } from "../settings/elements.js";
import { VALUES } from "../settings/values.js";
import { draft } from "./draft.js";
import { fields, zones } from "./menus.js";

// It is stored as "QUERY", "2 of QUERY" or "@zone.field".
export function allowance({ words, label }, place) {
  const parts = () => String(place.value).match(/^\s*(?:(\d+)\s+of(?:\s+|$))?(.*)$/is).slice(1);
  const write = (limit, query, options) => place.set(limit ? `${limit} of ${query}` : query, options);
  const source = element("select", { onchange: () => place.set(source.value || "has:name") });
  const limit = element("input", { type: "number", min: 1, placeholder: words.any, oninput: () => write(limit.value, parts()[1]) });
  const asQuery = { name: place.name, get value() { return parts()[1]; }, set: (query, options) => write(parts()[0], query, options) };
  const query = VALUES.query({ label, references: true, required: true }, asQuery);
  const limiting = labelled({ label: words.limit }, limit);
  function show() {
    const isCell = /^@\S+$/.test(place.value);
    const cells = zones().flatMap(([zoneId, zone]) => fields("text").map(([id, field]) => [`@${zoneId}.${id}`, filled(words.cell, { field, zone })]));
    fillMenu(source, [["", words.query], ...cells], isCell ? place.value : "");
    limiting.hidden = query.element.hidden = isCell;
    limit.value = parts()[0] ?? "";
    if (!isCell) query.show();
  }
  return { element: element("div", { className: "settings wide" }, labelled({ label: words.source }, source), limiting, query.element), show };
}

export function inherited(spec, place) {
  const list = element("ul", { className: "plain-list setting-items wide inherited-rules" });
  let shown;

  function written(id) {
    const seen = new Set();
    for (let name = place.parent.value.extends; name && !seen.has(name); name = draft.tables.formats[name]?.extends) {
      if (draft.tables.formats[name]?.rules?.[id]) return draft.tables.formats[name].rules[id];
      seen.add(name);
    }
  }

  function row([id, { label, sentence }, isOff]) {
    const act = (text, value) => button(text, () => place.at(id).set(value()), { className: "small", ariaLabel: `${text}: ${label}` });
    const tools = isOff ? [act(common.switchOn, () => undefined)] : [act(common.replace, () => written(id)), act(common.switchOff, () => false)];
    const said = element(isOff ? "del" : "span", { className: "muted" }, sentence);
    const badge = element("span", { className: "badge" }, common.inherited);
    return element("li", {}, element("p", {}, element("strong", {}, label), " ", badge, " ", said), element("div", { className: "row" }, ...tools));
  }

  function show() {
    const own = place.value ?? {};
    const rows = Object.entries(draft.rules[place.parent.value?.extends] ?? {}).filter(([id]) => !own[id]).map(([id, said]) => [id, said, own[id] === false]);
    if (!same(rows, shown)) list.replaceChildren(...(shown = rows).map(row));
  }
  return { element: list, show };
}
