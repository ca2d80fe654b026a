// Every refusal's page has its reason in one place.
export function reasonIn(html) {
  return new DOMParser().parseFromString(html, "text/html").querySelector(".empty p")?.textContent;
}
