// <query-builder> wraps one labelled <input> that holds a query, and shows it as rows of menus.
//
// With `references` it offers a zone's cards, as in `color<=@legend.color`, and with `private`
// the private fields. It writes the input only when a menu changes, and then fires the input's
// "change". After setting the input's value from a script, call `refresh()`.

import { button, element } from "./controls.js";
import { RowMenus, everyRow, isUnfinished } from "./rows.js";
import { fieldMenus, restate, words } from "./server.js";

class QueryBuilder extends HTMLElement {
  #input;
  #rows = null; // Null while the menus cannot show the query.
  #text = null; // What the rows stand for.
  #typing = false;
  #asked = 0;
  #writing = null;
  #menus = element("div", { role: "group" });
  #said = element("p", { className: "query-said small", ariaLive: "polite" });
  #toggle = button(words.type, () => this.#switchMode(), { className: "quiet small query-toggle" });

  connectedCallback() {
    // A script may put the input in just after it adds the element.
    queueMicrotask(() => this.#input ?? this.#start());
  }

  refresh() {
    if (this.#input && this.#input.value !== this.#text) this.#read();
  }

  #start() {
    this.#input = this.querySelector("input");
    if (!this.#input) return;
    this.#menus.ariaLabel = this.#input.labels?.[0]?.textContent.trim() || this.#input.ariaLabel;
    this.append(this.#menus, element("div", { className: "query-foot" }, this.#said, this.#toggle));
    for (const type of ["input", "change"]) {
      this.#menus.addEventListener(type, (event) => event.stopPropagation());
      this.#input.addEventListener(type, () => this.refresh());
    }
    this.#input.addEventListener("invalid", () => this.#show(true));
    this.#input.form?.addEventListener("submit", (event) => this.#holdBack(event), true);
    this.#input.hidden = true;
    this.#read();
  }

  // A form that is sent just after a choice waits for the query that the choice makes.
  #holdBack(event) {
    if (!this.#writing || event.defaultPrevented) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.#writing.then((written) => written && setTimeout(() => event.target.requestSubmit(event.submitter)));
  }

  async #read() {
    this.#text = this.#input.value;
    this.#writing = null;
    const answer = await this.#ask({ text: this.#text });
    if (!answer) return;
    const fields = answer.fields?.filter((field) => !field.private || this.hasAttribute("private"));
    const menus = new RowMenus(fields, this.hasAttribute("references"), () => (this.#writing = this.#write()));
    this.#rows = answer.rows && menus.canShow(answer.rows) ? answer.rows : null;
    this.#menus.replaceChildren(...(this.#rows ? [menus.group(this.#rows)] : []));
    this.#show(this.#typing || !this.#rows);
    this.#say(answer, !this.#rows && words.intricate);
  }

  async #write() {
    const answer = await this.#ask({ rows: JSON.stringify(this.#rows) });
    if (!answer) return this.#writing;
    this.#writing = null;
    this.#say(answer, everyRow(this.#rows).some(isUnfinished) && words.unfinished);
    if (answer.text === undefined) return false;
    if (answer.text !== this.#input.value) {
      this.#input.value = this.#text = answer.text;
      for (const type of ["input", "change"]) this.#input.dispatchEvent(new Event(type, { bubbles: true }));
    }
    return true;
  }

  // Gives null if a later question has been asked meanwhile.
  async #ask(values) {
    const turn = ++this.#asked;
    this.ariaBusy = "true";
    if (this.hasAttribute("references")) values.references = "on";
    const answer = await Promise.all([fieldMenus(), restate(values)]).then(
      ([fields, restated]) => ({ fields, ...restated }),
      () => ({ mistake: words.offline }),
    );
    if (turn !== this.#asked) return null;
    this.ariaBusy = null;
    return answer;
  }

  #say({ mistake, words: clause, matches }, remark) {
    this.#said.classList.toggle("mistaken", Boolean(mistake));
    const said = mistake ? [mistake] : [clause, matches, remark];
    this.#said.textContent = said.filter(Boolean).join(" ");
  }

  #show(typing) {
    this.#typing = typing;
    this.#input.hidden = !typing;
    this.#menus.hidden = typing;
    this.#toggle.textContent = typing ? words.menus : words.type;
    this.#toggle.hidden = !this.#rows;
  }

  #switchMode() {
    this.#show(!this.#typing);
    if (this.#typing) this.#input.focus();
  }
}

customElements.define("query-builder", QueryBuilder);
