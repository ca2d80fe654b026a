// The grid of cards: what is typed in one ticked row goes into the others, and Enter moves down.

const form = document.getElementById("card-grid");
const rows = [...(form?.querySelectorAll("tbody tr") ?? [])];
const tick = (row) => row.querySelector("[data-row]");
const cellIn = (row, like) => row?.cells[like.closest("td").cellIndex].querySelector("[data-cell]");
const textOf = (cell) => (cell.type === "checkbox" ? (cell.checked ? "on" : "") : cell.value);
const isChanged = (cell) => textOf(cell) !== cell.previousElementSibling.value;
let sent = false;

function markChanged() {
  for (const cell of form.querySelectorAll("[data-cell]")) cell.parentElement.classList.toggle("changed", isChanged(cell));
}

if (form) {
  form.addEventListener("input", ({ target }) => {
    if (target.id === "every-row") for (const row of rows) tick(row).checked = target.checked;
    if (target.matches("[data-cell]") && tick(target.closest("tr")).checked) {
      const others = rows.filter((row) => tick(row).checked).map((row) => cellIn(row, target)).filter((cell) => cell !== target);
      for (const cell of others) Object.assign(cell, target.type === "checkbox" ? { checked: target.checked } : { value: target.value });
    }
    markChanged();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("[data-cell]") || event.target.closest(".long") || event.shiftKey) return;
    event.preventDefault();
    cellIn(event.target.closest("tr").nextElementSibling, event.target)?.select();
  });
  form.addEventListener("submit", () => (sent = true));
  addEventListener("beforeunload", (event) => !sent && form.querySelector(".changed") && event.preventDefault());
  form.querySelector("[aria-invalid]")?.focus();
  markChanged();
}
