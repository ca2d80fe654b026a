// Zooms the canvas about what is selected. At 100%, the whole card fits.

import { byId, on } from "./page.js";

const LEVELS = [0.5, 0.75, 1, 1.5, 2, 3, 4];

const viewport = byId("viewport");
let level = LEVELS.indexOf(1);

function zoom(to) {
  const middle = ["Width", "Height"].map((side, axis) => {
    const scrolled = axis ? viewport.scrollTop : viewport.scrollLeft;
    return (scrolled + viewport[`client${side}`] / 2) / viewport[`scroll${side}`];
  });
  level = to;
  viewport.style.setProperty("--zoom", LEVELS[level]);
  byId("zoom-fit").textContent = `${LEVELS[level] * 100}%`;
  byId("zoom-out").disabled = level === 0;
  byId("zoom-in").disabled = level === LEVELS.length - 1;
  viewport.scrollTo(middle[0] * viewport.scrollWidth - viewport.clientWidth / 2, middle[1] * viewport.scrollHeight - viewport.clientHeight / 2);
  const [box, frame] = [viewport.querySelector("[aria-pressed=true]"), viewport].map((each) => each?.getBoundingClientRect());
  if (box) viewport.scrollBy(box.x - frame.x + (box.width - frame.width) / 2, box.y - frame.y + (box.height - frame.height) / 2);
}

on(byId("zoom-in"), "click", () => zoom(level + 1));
on(byId("zoom-out"), "click", () => zoom(level - 1));
on(byId("zoom-fit"), "click", () => zoom(LEVELS.indexOf(1)));

// The grid shows while a box moves, unless it is too fine to see.
function showGrid() {
  const mm = Number(byId("snap").value);
  viewport.style.setProperty("--grid", mm);
  viewport.classList.toggle("with-grid", mm >= 1);
}

on(byId("snap"), "change", showGrid);
showGrid();
