// A query's rows as menus. Each control changes the rows in place, and then calls `changed`.

import { button, element, menu, options } from "./controls.js";
import { words } from "./server.js";

const DEEPEST_GROUP = 3;

const takesValues = (row) => !/^-?(has|is)$/.test(row.test);

export function everyRow(part) {
  return part.parts ? part.parts.flatMap(everyRow) : [part];
}

export function isUnfinished(row) {
  return takesValues(row) && !row.reference && !row.values.some((value) => value.trim());
}

export class RowMenus {
  constructor(fields, withZones, changed) {
    Object.assign(this, { fields, withZones, changed });
  }

  canShow(group) {
    return everyRow(group).every((row) => this.#fieldOf(row.field));
  }

  group(group, depth = 1, remove = null) {
    const joins = options(["all", "any", "none"].map((join) => [join, words[join]]));
    const join = menu(words.join, joins, group.join, (chosen) => {
      group.join = chosen;
      this.changed();
    });
    const head = element("div", { className: "query-row" }, join, remove);
    const list = element("div", { className: "query-parts" });
    const showHead = () => (head.hidden = depth === 1 && group.parts.length < 2 && group.join !== "none");
    const show = (part) => {
      const drop = () => {
        const index = group.parts.indexOf(part);
        group.parts.splice(index, 1);
        list.children[index].remove();
        adder.focus();
        showHead();
        this.changed();
      };
      const cross = button("×", drop, { ariaLabel: words.remove, className: "quiet small query-remove" });
      return list.appendChild(part.parts ? this.group(part, depth + 1, cross) : this.#row(part, cross));
    };
    const adder = this.#adder(group, depth, (part) => {
      group.parts.push(part);
      show(part).querySelectorAll("select")[1].focus();
      showHead();
      this.changed();
    });
    group.parts.forEach(show);
    showHead();
    return element("div", { className: "query-group" }, head, list, adder);
  }

  // A button, not a menu: arrow keys in a closed menu would add a row at each press.
  #adder(group, depth, add) {
    const row = () => this.#newRow((this.#fieldOf("type")?.terms ? this.#fieldOf("type") : this.fields[0]).id);
    const inner = () => ({ join: group.join === "all" ? "any" : "all", parts: [row()] });
    const addRow = button(words.add, () => add(row()), { className: "small" });
    const addGroup = depth < DEEPEST_GROUP && button(words.group, () => add(inner()), { className: "quiet small query-add-group" });
    return Object.assign(element("div", { className: "query-adders" }, addRow, addGroup), { focus: () => addRow.focus() });
  }

  #fieldOf(id) {
    return this.fields.find((field) => field.id === id);
  }

  #newRow(id) {
    return { field: id, test: this.#fieldOf(id).tests[0][0], values: [], reference: "" };
  }

  #row(row, remove) {
    const rest = element("span", { className: "query-rest" });
    const values = element("span", { className: "query-rest" });
    const showRest = () => {
      const test = menu(words.test, options(this.#fieldOf(row.field).tests), row.test, (chosen) => {
        row.test = chosen;
        this.#showValues(row, values);
        this.changed();
      });
      rest.replaceChildren(test, values);
      this.#showValues(row, values);
    };
    const field = menu(words.field, options(this.fields.map(({ id, label }) => [id, label])), row.field, (id) => {
      Object.assign(row, this.#newRow(id));
      showRest();
      this.changed();
    });
    showRest();
    return element("div", { className: "query-row" }, element("div", { className: "query-menus" }, field, rest), remove);
  }

  #showValues(row, place) {
    const field = this.#fieldOf(row.field);
    const redraw = () => {
      const focused = [...place.children].indexOf(document.activeElement);
      this.#showValues(row, place);
      if (focused >= 0) (place.children[focused] ?? place.lastChild).focus();
      this.changed();
    };
    if (!takesValues(row)) place.replaceChildren();
    else place.replaceChildren(...(field.terms ? this.#termMenus(row, field, redraw) : this.#boxes(row, field, redraw)));
  }

  #references(field) {
    const inZones = this.withZones ? options(field.inZones) : [];
    const group = inZones.length ? [element("optgroup", { label: words.inDeck }, ...inZones)] : [];
    return [...options(field.ownNumbers), ...group];
  }

  // The first menu also offers references. An empty menu at the end adds a value.
  #termMenus(row, field, redraw) {
    const termMenu = (chosen, index) => {
      const blank = chosen ? words.drop : index ? joiner(row) : words.choose;
      const choices = options([["", blank], ...field.terms]);
      if (!index) choices.push(...this.#references(field));
      const select = menu(index ? words.another : words.value, choices, chosen, (value) => {
        const refers = select.selectedOptions[0].parentNode !== select;
        row.reference = refers ? value : "";
        row.values = refers ? [] : row.values.toSpliced(index, 1, value).filter(Boolean);
        redraw();
      });
      select.classList.toggle("query-more", index > 0 && !chosen);
      return select;
    };
    return (row.reference ? [row.reference] : [...row.values, ""]).map(termMenu);
  }

  #boxes(row, field, redraw) {
    const references = this.#references(field);
    const source = menu(words.comparedWith, [new Option(words.typedValue, ""), ...references], row.reference, (value) => {
      row.reference = value;
      redraw();
    });
    const controls = source.length > 1 ? [source] : [];
    if (row.reference) return controls;
    if (!row.values.length) row.values.push("");
    const boxes = row.values.map((value, index) => {
      const oninput = ({ target }) => {
        row.values[index] = target.value;
        this.changed();
      };
      return element("input", { type: "text", ariaLabel: index ? words.another : words.value, value, oninput });
    });
    const more = button(joiner(row), () => {
      more.focus();
      row.values.push("");
      redraw();
    });
    const isOrdered = /[<>]/.test(row.test) && field.tests.some(([test]) => test === "<");
    return [...controls, ...boxes, ...(isOrdered ? [] : [more])];
  }
}

function joiner(row) {
  return /[<>]/.test(row.test) ? words.and : words.or;
}
