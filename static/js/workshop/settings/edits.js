// Makes edits in plain tables, as `cardbase/workshop/toml_edits` makes them in the text.

export function edited(tables, edits) {
  const copy = structuredClone(tables);
  for (const edit of structuredClone(edits)) apply(copy, edit);
  return copy;
}

function apply(tables, { op, path, value, to }) {
  const removes = op === "remove" || (op === "set" && value == null);
  const last = path.at(-1);
  let parent = tables;
  for (const [depth, key] of path.slice(0, -1).entries()) {
    if (!Object.hasOwn(parent, key)) {
      if (removes) return;
      put(parent, key, typeof path[depth + 1] === "number" ? [] : {});
    }
    parent = parent[key];
  }
  if (removes && Array.isArray(parent)) parent.splice(last, 1);
  else if (removes) delete parent[last];
  else if (op === "set") put(parent, last, value);
  else if (op === "insert") parent.splice(last, 0, value);
  else if (Array.isArray(parent)) parent.splice(to, 0, ...parent.splice(last, 1));
  else rearrange(parent, op, last, to);
}

function rearrange(table, op, key, to) {
  const entries = Object.entries(table);
  const place = entries.findIndex(([each]) => each === key);
  for (const [each] of entries) delete table[each];
  if (op === "move") entries.splice(to, 0, ...entries.splice(place, 1));
  else entries[place][0] = to;
  for (const [each, value] of entries) put(table, each, value);
}

// A designer may call an icon anything, "__proto__" included.
function put(table, key, value) {
  Object.defineProperty(table, key, { value, writable: true, enumerable: true, configurable: true });
}
