// Keeps the dialog's options in the browser, for each game, and names those that are folded away.

export class RememberedOptions {
  constructor(form) {
    this.key = `print-options:${form.dataset.game}`;
    this.controls = [...form.querySelectorAll("[data-remembered] [name]")];
    this.more = form.querySelector("#print-more");
    this.kept = this.#read();
    this.more.open ||= Boolean(this.kept.open);
    this.more.querySelector("summary").addEventListener("click", () => {
      this.#write({ ...this.kept, open: !this.more.open });
    });
  }

  // An address that the dialog wrote has `form`, and says everything. Says whether anything changed.
  restore() {
    const given = new URLSearchParams(location.search);
    if (given.has("form")) return false;
    const stale = this.controls.filter(
      (each) => !given.has(each.name) && (this.kept[each.name] ?? valueOf(each)) !== valueOf(each),
    );
    for (const control of stale) setValue(control, this.kept[control.name]);
    return stale.length > 0;
  }

  keep(control) {
    if (this.controls.includes(control)) this.#write({ ...this.#read(), [control.name]: valueOf(control) });
  }

  forget() {
    for (const control of this.controls) setValue(control, control.dataset.usual);
    this.#write({ open: this.more.open });
  }

  nameUnusual() {
    const folded = [...this.more.querySelectorAll("[data-usual]")];
    const unusual = folded.filter((each) => !each.closest("[hidden]") && valueOf(each) !== each.dataset.usual);
    this.more.querySelector("#print-unusual").textContent = unusual.map(describe).join(" · ");
  }

  // A browser may refuse storage, and the dialog then starts afresh each time.
  #read() {
    try {
      return { ...JSON.parse(localStorage.getItem(this.key)) };
    } catch {
      return {};
    }
  }

  #write(kept) {
    this.kept = kept;
    try {
      localStorage.setItem(this.key, JSON.stringify(kept));
    } catch {}
  }
}

function valueOf(control) {
  return control.type === "checkbox" && !control.checked ? "" : control.value;
}

function setValue(control, value) {
  if (control.type === "checkbox") control.checked = Boolean(value);
  else control.value = value;
}

function describe(control) {
  const label = control.labels[0].textContent.trim();
  if (control.type === "number") return `${label}: ${control.value}`;
  return control.selectedOptions ? `${label}: ${control.selectedOptions[0]?.text ?? ""}` : label;
}
