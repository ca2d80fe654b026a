// A mistake's line number takes the caret to that line of the TOML.

const source = document.querySelector("#toml");

export function showLine(number) {
  const lines = source.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  source.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  const height = parseFloat(getComputedStyle(source).lineHeight);
  source.scrollTo(0, number * height - source.clientHeight / 3);
}

document.querySelector("#findings").addEventListener("click", (event) => {
  const number = Number(event.target.closest("[data-line]")?.dataset.line);
  if (!number) return;
  source.focus();
  showLine(number);
});
