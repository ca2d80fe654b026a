// Turns a card over in place. Without this, the link leads to the other side's page.

export function turnCardsOver() {
  document.addEventListener("click", (event) => {
    const link = event.target.closest?.("a.turn-over");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const face = link.parentElement.querySelector("img.face");
    for (const name of ["srcset", "src", "alt", "class"]) {
      const shown = face.getAttribute(name);
      face.setAttribute(name, link.dataset[name]);
      link.dataset[name] = shown;
    }
  });
}
