// Saves a deck's tags and a card's labels as they are changed.

import { tell } from "./status.js";

const root = document.getElementById("builder");
let queue = Promise.resolve();

function save(field) {
  const body = new URLSearchParams({ words: field.querySelector("input").value });
  const options = { method: "POST", body, keepalive: true, headers: JSON.parse(document.body.getAttribute("hx-headers")) };
  queue = queue.then(async () => {
    const failed = { errors: [document.getElementById("request-failed").dataset.offline] };
    const { errors } = await fetch(field.dataset.words, options).then((answer) => answer.json()).catch(() => failed);
    field.querySelector("input").setCustomValidity(errors.join(" "));
    if (errors.length && !(field.checkVisibility() && !field.querySelector("input").reportValidity())) tell(errors);
    if (!errors.length) root.dispatchEvent(new Event("labelled"));
  });
}

root.addEventListener("change", ({ target }) => target.closest("[data-words]") && save(target.closest("[data-words]")));
root.addEventListener("click", ({ target }) => {
  const { word } = target.dataset;
  if (!word) return;
  const [field, isOn] = [target.closest("[data-words]"), target.ariaPressed !== "true"];
  const input = field.querySelector("input");
  const others = input.value.split(",").map((each) => each.trim()).filter((each) => each && each !== word);
  input.value = [...others, ...(isOn ? [word] : [])].join(", ");
  target.ariaPressed = isOn;
  save(field);
});
