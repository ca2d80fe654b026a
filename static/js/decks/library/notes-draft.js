// The browser keeps typed notes until they are saved. Others may read them, so only Save sends them.

const box = document.getElementById("notes");
const notice = document.getElementById("notes-draft");
const item = `cardbase:notes:${location.pathname}`;
const saved = box.form.elements["initial-notes"].value.replaceAll("\r\n", "\n");

function keep() {
  if (box.value === saved) localStorage.removeItem(item);
  else localStorage.setItem(item, box.value);
}

box.value = localStorage.getItem(item) ?? box.value;
notice.hidden = box.value === saved;
keep();

box.addEventListener("input", keep);
notice.querySelector("button").addEventListener("click", () => {
  box.value = saved;
  notice.hidden = true;
  keep();
  box.focus();
});
