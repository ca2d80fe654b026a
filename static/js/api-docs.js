// Swagger UI, started from a file because the CSP allows no inline script.

const root = document.getElementById("api-docs");

const dark = matchMedia("(prefers-color-scheme: dark)");
const followScheme = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followScheme);
followScheme();

SwaggerUIBundle({
  domNode: root,
  url: root.dataset.schema,
  validatorUrl: null,
  syntaxHighlight: false,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: -1,
  // The page has its own heading, and the session is all the authentication that there is.
  plugins: [() => ({ components: { InfoContainer: () => null, AuthorizeBtnContainer: () => null } })],
  requestInterceptor(request) {
    if (request.method === "POST") request.headers["X-CSRFToken"] = root.dataset.csrfToken;
    return request;
  },
});
