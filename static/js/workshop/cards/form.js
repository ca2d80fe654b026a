// The card form's live face shows the printing that is being edited.

import { liveFace } from "../live-face.js";
import { startFraming } from "./framing.js";

const form = document.getElementById("card-form");

let shown = ""; // The printing whose fields were last in focus.
const draw = liveFace(form, { prepare: (body) => body.set("shown", shown) });

form.addEventListener("focusin", ({ target }) => {
  const printing = target.closest("[data-printing]")?.dataset.printing;
  if (printing && printing !== shown) {
    shown = printing;
    draw();
  }
});

startFraming(form, () => shown || form.querySelector("[data-printing]").dataset.printing);
form.querySelector("[aria-invalid]")?.focus();
draw();
