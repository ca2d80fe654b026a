// A new event starts in the browser's time zone, and a deadline is also given in that.

const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
const menu = document.querySelector("[data-own-zone] [name=time_zone]");

if (menu && [...menu.options].some(({ value }) => value === own)) menu.value = own;

for (const time of document.querySelectorAll("time[data-zone]")) {
  const inZone = (timeZone) => new Date(time.dateTime).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short", timeZone });
  if (inZone(own) !== inZone(time.dataset.zone)) time.textContent = time.dataset.pattern.replace("[time]", inZone(own));
}
