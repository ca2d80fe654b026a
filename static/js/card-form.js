// Draws the card's face again as its form changes, and guards what has not been saved.

const PAUSE_MS = 150;

const form = document.getElementById("card-form");
const face = document.getElementById("live-face");
const warnings = document.getElementById("face-warnings");

let shown = ""; // The printing whose fields were last in focus.
let unsaved = "unsaved" in form.dataset;
let timer;
let drawing = false;
let outdated = false;

function warn(sentences) {
  // A screen reader would read the same warnings out again after every key.
  if (sentences.join("") === warnings.textContent) return;
  warnings.replaceChildren(
    ...sentences.map((textContent) =>
      Object.assign(document.createElement("p"), { className: "notice warning small", textContent }),
    ),
  );
}

// One request at a time, so that an old face never arrives after a newer one.
async function draw() {
  outdated = drawing;
  if (drawing) return;
  drawing = true;
  const body = new URLSearchParams(new FormData(form));
  body.set("shown", shown);
  try {
    const response = await fetch(form.dataset.face, { method: "POST", body });
    const drawn = await response.json();
    face.src = drawn.image;
    face.hidden = false;
    warn(drawn.warnings);
  } catch {
    warn([warnings.dataset.failed]);
  }
  drawing = false;
  if (outdated) draw();
}

form.addEventListener("input", () => {
  unsaved = true;
  clearTimeout(timer);
  timer = setTimeout(draw, PAUSE_MS);
});

form.addEventListener("focusin", ({ target }) => {
  const printing = target.closest("[data-printing]")?.dataset.printing;
  if (printing && printing !== shown) {
    shown = printing;
    draw();
  }
});

form.addEventListener("submit", () => {
  unsaved = false;
});

addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});

form.querySelector("[aria-invalid]")?.focus();
draw();
