// Draws a card's face again as a form changes, and guards what has not been saved.

const PAUSE_MS = 150;

// `prepare` may add to each request, and `show` is given each answer with the request it answers.
export function liveFace(form, { prepare, show } = {}) {
  const face = document.getElementById("live-face");
  const warnings = document.getElementById("face-warnings");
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
    prepare?.(body);
    try {
      const response = await fetch(form.dataset.face, { method: "POST", body });
      const drawn = await response.json();
      if (drawn.image) {
        face.src = drawn.image;
        face.hidden = false;
      }
      warn(drawn.warnings);
      show?.(drawn, body);
    } catch {
      warn([warnings.dataset.failed]);
    }
    drawing = false;
    if (outdated) draw();
  }

  form.addEventListener("input", ({ target }) => {
    unsaved ||= !target.closest("[data-not-saved]");
    clearTimeout(timer);
    timer = setTimeout(draw, target.type === "range" ? 0 : PAUSE_MS);
  });

  form.addEventListener("submit", () => {
    unsaved = false;
  });

  addEventListener("beforeunload", (event) => {
    if (unsaved) event.preventDefault();
  });

  return draw;
}
