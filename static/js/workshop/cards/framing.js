// Pans and zooms a card's art by dragging its face. The sliders do the same, and hold the values.

const face = document.getElementById("live-face");

export function startFraming(form, shownPrinting) {
  const slider = (name) => form.elements[`${shownPrinting()}-framing-${name}`];
  let start;
  face.addEventListener("pointerdown", (event) => {
    if (!slider("x") || event.pointerType === "touch") return; // A finger scrolls the page.
    event.preventDefault();
    face.setPointerCapture(event.pointerId);
    start = { x: [event.clientX, slider("x").valueAsNumber], y: [event.clientY, slider("y").valueAsNumber] };
  });
  face.addEventListener("pointermove", (event) => {
    face.classList.toggle("pannable", Boolean(slider("x")));
    if (!start) return;
    for (const [name, now] of Object.entries({ x: event.clientX, y: event.clientY })) {
      slider(name).value = start[name][1] - ((now - start[name][0]) / face.clientWidth) * 200;
    }
    slider("x").dispatchEvent(new Event("input", { bubbles: true }));
  });
  face.addEventListener("lostpointercapture", () => (start = undefined));
}
