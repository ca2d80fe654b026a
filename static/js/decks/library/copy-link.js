const link = document.getElementById("deck-link");
const button = document.getElementById("copy-link");

link?.addEventListener("focus", () => link.select());

// Browsers offer the clipboard only over HTTPS and on localhost.
if (button && navigator.clipboard) {
  button.hidden = false;
  button.addEventListener("click", () =>
    navigator.clipboard.writeText(link.value).then(
      () => (button.textContent = button.dataset.done),
      () => link.focus(),
    ),
  );
}
