// Swagger UI, started from a file because the CSP allows no inline script.

const root = document.getElementById("api-docs");

const dark = matchMedia("(prefers-color-scheme: dark)");
const followScheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followScheme);
followScheme();

// Swagger UI leaves some controls unnamed, and its scrolling boxes out of the keyboard's reach.
new MutationObserver(() => {
  for (const editor of root.querySelectorAll("textarea")) editor.ariaLabel = root.dataset.bodyLabel;
  for (const menu of root.querySelectorAll(".examples-select-element")) menu.ariaLabel = root.dataset.exampleLabel;
  for (const box of root.querySelectorAll("pre:not([tabindex])")) box.tabIndex = 0;
}).observe(root, { childList: true, subtree: true });

SwaggerUIBundle({
  domNode: root,
  url: root.dataset.schema,
  validatorUrl: null,
  syntaxHighlight: false,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: -1,
  // The page has its own heading, and its requests are signed in by the session.
  plugins: [() => ({ components: { InfoContainer: () => null, AuthorizeBtnContainer: () => null } })],
  requestInterceptor(request) {
    if (request.method && request.method !== "GET") request.headers["X-CSRFToken"] = root.dataset.csrfToken;
    return request;
  },
});
