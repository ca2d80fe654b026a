// Outlines a layout's boxes over the live face. Moving one rewrites its x and y in the text.

import { showLine } from "../definition/editor.js";
import { liveFace } from "../live-face.js";

const STEP_MM = 0.5;
const FINE_STEP_MM = 0.1;
const DRAG_START_PX = 4;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const VALUE = /(?<==\s*)[^\s#]+/;

const form = document.getElementById("layout-form");
const source = document.getElementById("toml");
const findings = document.getElementById("findings");
const outlines = document.getElementById("outlines");
const status = document.getElementById("box-status");

const boxes = new WeakMap(); // By outline.
let size; // The card's, in millimetres.
let outlined; // The text that the outlines' line numbers belong to.
let shownFindings;
let drag;

function place(outline) {
  const [x, y, width, height] = boxes.get(outline).rect.map((mm, n) => `${(100 * mm) / size[n % 2]}%`);
  Object.assign(outline.style, { left: x, top: y, width, height });
}

function show(drawn, request) {
  if (drawn.findings !== shownFindings) findings.innerHTML = shownFindings = drawn.findings;
  if (drag || request.get("toml").replaceAll("\r\n", "\n") !== source.value) return;
  outlines.inert = !drawn.image;
  if (!drawn.image) return;
  size = drawn.size;
  outlined = source.value;
  // Outlines are kept where they can be, so that the one in focus stays in focus.
  const old = new Map([...outlines.children].map((outline) => [outline.dataset.key, outline]));
  const area = ({ rect }) => rect[2] * rect[3];
  const wanted = drawn.boxes.map((box) => {
    const outline = old.get(box.key) ?? Object.assign(document.createElement("button"), { type: "button" });
    outline.dataset.key = box.key;
    outline.title = outline.ariaLabel = box.label;
    // A small box lies over a large one, so that each can be reached.
    outline.style.zIndex = drawn.boxes.filter((other) => area(other) > area(box)).length;
    boxes.set(outline, box);
    place(outline);
    return outline;
  });
  if (wanted.length !== old.size || wanted.some((each, n) => each !== outlines.children[n])) {
    outlines.replaceChildren(...wanted);
  }
}

function choose(outline) {
  const { label, rect, line } = boxes.get(outline);
  for (const each of outlines.children) each.classList.toggle("chosen", each === outline);
  status.textContent = `${label} (x = ${rect[0]}, y = ${rect[1]})`;
  showLine(line);
}

function move(outline, position) {
  const box = boxes.get(outline);
  if (source.value !== outlined || box.lines.includes(null)) return;
  const lines = source.value.split("\n");
  box.lines.forEach((line, axis) => {
    // Some of the box stays on the card, where it can be picked up again.
    const mm = Math.min(Math.max(position[axis], 1 - box.rect[axis + 2], -20), size[axis] - 1);
    box.rect[axis] = Number(mm.toFixed(2));
    lines[line - 1] = lines[line - 1].replace(VALUE, box.rect[axis]);
  });
  source.value = outlined = lines.join("\n");
  place(outline);
  choose(outline);
  source.dispatchEvent(new Event("input", { bubbles: true }));
}

outlines.addEventListener("focusin", ({ target }) => choose(target));

outlines.addEventListener("keydown", (event) => {
  const way = ARROWS[event.key];
  if (!way || event.altKey || event.metaKey) return;
  event.preventDefault();
  const { rect } = boxes.get(event.target);
  const step = event.shiftKey ? FINE_STEP_MM : STEP_MM;
  move(event.target, way.map((sign, axis) => rect[axis] + sign * step));
});

outlines.addEventListener("click", ({ target }) => {
  if (!boxes.has(target)) return;
  target.focus(); // Safari does not focus a button that is clicked.
  choose(target);
});

outlines.addEventListener("pointerdown", ({ target, button, pointerId, clientX, clientY }) => {
  if (!boxes.has(target) || button) return;
  target.setPointerCapture(pointerId);
  drag = { from: [clientX, clientY], start: [...boxes.get(target).rect] };
});

outlines.addEventListener("pointermove", ({ target, clientX, clientY }) => {
  if (!drag) return;
  const pixels = [clientX - drag.from[0], clientY - drag.from[1]];
  drag.moved ||= Math.hypot(...pixels) > DRAG_START_PX;
  if (!drag.moved) return;
  const steps = pixels.map((px) => Math.round((px * size[0]) / outlines.clientWidth / FINE_STEP_MM));
  move(target, steps.map((count, axis) => drag.start[axis] + count * FINE_STEP_MM));
});

outlines.addEventListener("lostpointercapture", () => {
  drag = undefined;
  draw();
});

// Enter in a one-line field would otherwise save the layout.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input:not([type=file])")) event.preventDefault();
});

const draw = liveFace(form, { show });
draw();
