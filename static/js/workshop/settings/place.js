// A place in a draft's tables, which a control reads and writes.
//
// A file may write a table in short, as its `short` key's value alone, or leave out one that is
// `implied`. Either is read in full, and written out only when a change needs that.

export class Place {
  // `page` has the `draft`, and gives `choices(name)`.
  constructor(page, parent, key, options = {}) {
    Object.assign(this, { page, parent, key, options });
    this.path = parent ? [...parent.path, key] : [];
  }

  at(key, options) { return key === "" ? this : new Place(this.page, this, key, options); }

  // As problems name it: lists count from 1.
  get name() { return this.path.map((part) => (typeof part === "number" ? part + 1 : part)).join("."); }

  get written() {
    if (!this.parent) return this.page.draft.tables;
    const table = this.parent.value;
    return table && typeof table === "object" && Object.hasOwn(table, this.key) ? table[this.key] : undefined;
  }

  get value() {
    const { written, options: { short, implied, isList } } = this;
    if (typeof written === "string" && (short || isList)) return short ? { [short]: written } : [written];
    return written ?? implied;
  }

  set(value, options) { this.page.draft.change(this.setting(value), options); }

  setting(value) {
    const { parent, key } = this;
    if (typeof parent.written === "string" && key === parent.options.short) return parent.setting(value);
    const isLast = Object.keys(parent.value ?? {}).every((each) => each === key);
    if (value === undefined && isLast && parent.options.goesWhenEmpty) return parent.setting(undefined);
    return this.editing(value === undefined ? { op: "remove" } : { op: "set", value });
  }

  // Several keys of this table at once. One that is undefined is removed.
  update(values, options) {
    const edits = Object.entries(values).map(([key, value]) => ({ op: value === undefined ? "remove" : "set", path: [...this.path, key], value }));
    this.page.draft.change([...this.#writingOut(), ...edits], options);
  }

  editing(edit) { return [...this.parent.#writingOut(), { ...edit, path: this.path }]; }

  #writingOut() {
    if (!this.parent) return [];
    const own = this.value === this.written ? [] : [{ op: "set", path: this.path, value: this.value }];
    return [...this.parent.#writingOut(), ...own];
  }
}
