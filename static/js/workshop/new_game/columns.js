// Drops an answer if the form has changed since it was asked for. The next one is on its way.

const form = document.querySelector(".new-game-choices");
let changed = false;

form.addEventListener("input", () => (changed = true));
form.addEventListener("htmx:beforeSend", () => (changed = false));
form.addEventListener("htmx:beforeSwap", ({ detail }) => (detail.shouldSwap &&= !changed));
