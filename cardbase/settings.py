from datetime import timedelta
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from cardbase.core import environment
from cardbase.core.limits import read_limits
from cardbase.core.logs import without_needless_tracebacks
from cardbase.core.stores.settings import stores

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside the package; a checkout, beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_folder()
MEDIA_ROOT = DATA_DIR / "media"
CACHE_DIR = DATA_DIR / "cache"
PRINT_WAIT_SECONDS = 3.0  # A print that takes longer gets a progress page.

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
BUCKET = environment.text("CARDBASE_S3_BUCKET")
_ON_POSTGRESQL = DATABASES["default"]["ENGINE"].endswith("postgresql")
SEPARATE_WORKER = environment.switch("CARDBASE_WORKER", default=_ON_POSTGRESQL and bool(BUCKET))
if SEPARATE_WORKER and not _ON_POSTGRESQL:
    raise ImproperlyConfigured("CARDBASE_WORKER needs PostgreSQL. Set DATABASE_URL, or unset it.")
SEVERAL_MACHINES = _ON_POSTGRESQL and (SEPARATE_WORKER or bool(BUCKET))
STORAGES = stores(BUCKET, SEVERAL_MACHINES)
if SEVERAL_MACHINES:
    # A second connection, on which a job reports progress from within its transaction.
    DATABASES["coordination"] = DATABASES["default"] | {"CONN_MAX_AGE": 0}
    _CACHE = "django.core.cache.backends.db.DatabaseCache"
    CACHES = {"default": {"BACKEND": _CACHE, "LOCATION": "coordination_cache"}}

SECRET_KEY = environment.text("CARDBASE_SECRET_KEY")
if SEVERAL_MACHINES and not SECRET_KEY:
    raise ImproperlyConfigured(
        "A site on several machines needs the same CARDBASE_SECRET_KEY on each. For a site that "
        "exists, set it to the text of the file secret-key in its data folder or its backup. For "
        "a new one, set it to 50 random characters."
    )
SECRET_KEY = SECRET_KEY or environment.secret_key(DATA_DIR)
DEBUG = environment.switch("CARDBASE_DEBUG")
PUBLIC_HOSTS = environment.items("CARDBASE_HOSTS")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *PUBLIC_HOSTS]
NEARBY_HOSTS_ONLY = False  # `serve` sets this when it listens beyond loopback without a name.

HTTPS = environment.switch("CARDBASE_HTTPS")
PROXY = environment.text("CARDBASE_PROXY", "127.0.0.1" if HTTPS else "")
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
# HSTS for subdomains, and preloading, would bind sites that are not ours.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

LIMITS = read_limits()
# An organiser sends a file for each list, and the form then carries them all, encoded.
DATA_UPLOAD_MAX_NUMBER_FILES = max(LIMITS.organiser_lists, 100)
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # A card's form has some ten for each printing.
DATA_UPLOAD_MAX_MEMORY_SIZE = max(2 * LIMITS.organiser_bytes, 2_621_440)

PROJECT_PACKAGES = ["decks", "cardbase"]
INSTALLED_APPS = [
    *PROJECT_PACKAGES,
    "cardbase.workshop",
    "cardbase.catalogue",
    "cardbase.accounts",
    "django.contrib.admin.apps.SimpleAdminConfig",  # The URLconf finds the admin modules.
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "drf_spectacular_sidecar",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "cardbase.accounts.caching.private_by_default",
    "corsheaders.middleware.CorsMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "cardbase.hosting.middleware.GuardMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "cardbase.urls"
WSGI_APPLICATION = "cardbase.wsgi.application"
# Apps that build on the catalogue add their routes here, since `cardbase` may not import them.
APP_URLCONFS = ["decks.urls", "decks.api.urls"]
# And here, what `serve` calls each hour to clear their leftovers.
APP_CLEARERS = ["decks.store.abandoned.remove_abandoned_decks"]
# The workshop calls this before it deletes a game, and may not import the layer that has it.
SAFETY_BACKUP = "cardbase.backups.writing.write_safety_backup"
# Likewise, the catalogue's search calls this for the cards that its reader owns.
HOLDINGS = "decks.collections.reading.holdings_of"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

TASKS = {
    "default": {
        "BACKEND": "cardbase.jobs.backend.WorkerBackend",
        "QUEUES": ["editors", "short-prints", "long-prints"],
    }
}
if SEPARATE_WORKER:
    INSTALLED_APPS.append("django_tasks_db")
    TASKS["default"]["BACKEND"] = "django_tasks_db.DatabaseBackend"
    APP_CLEARERS.append("cardbase.jobs.database_queue.remove_old_tasks")

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "catalogue:home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
# Both together: a stranger cannot lock you out, nor one player a whole club behind one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "cardbase.accounts.lockouts.username"
AXES_CLIENT_IP_CALLABLE = "cardbase.accounts.lockouts.address"
AXES_LOCKOUT_CALLABLE = "cardbase.hosting.error_pages.locked_out"
AXES_FAILURE_LIMIT = LIMITS.sign_in_attempts
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_ENABLE_ADMIN = AXES_VERBOSE = False
AXES_SENSITIVE_PARAMETERS = ["csrfmiddlewaretoken", "next"]  # The log names who and from where.
# The session is all that ties a visitor to their decks.
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60

# Without a host, the site sends no mail.
EMAIL_HOST = environment.text("CARDBASE_MAIL_HOST")
EMAIL_PORT = environment.whole_number("CARDBASE_MAIL_PORT", 587)
EMAIL_HOST_USER = environment.text("CARDBASE_MAIL_USER")
EMAIL_HOST_PASSWORD = environment.text("CARDBASE_MAIL_PASSWORD")
_MAIL_IS_ENCRYPTED = environment.switch("CARDBASE_MAIL_TLS", default=True)
EMAIL_USE_SSL = _MAIL_IS_ENCRYPTED and EMAIL_PORT == 465  # That port never speaks plain text.
EMAIL_USE_TLS = _MAIL_IS_ENCRYPTED and not EMAIL_USE_SSL
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = environment.text("CARDBASE_MAIL_FROM", EMAIL_HOST_USER or "cardbase@localhost")

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = environment.time_zone("CARDBASE_TIME_ZONE")
USE_TZ = True

STATIC_URL = "/static/"
STATICFILES_DIRS = [] if ASSETS_DIR == PACKAGE_DIR else [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True  # So that nobody has to run collectstatic.

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:", "blob:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

# Not among the installed apps, so that commands start without importing it.
REST_FRAMEWORK = {
    # Every way to sign in to the API is listed here; no view names its own.
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "cardbase.accounts.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "cardbase.core.api.errors.error_response",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Cardbase",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "POSTPROCESSING_HOOKS": [],
    "TAGS": [
        {"name": name}
        for name in (
            "Games",
            "Cards",
            "Decks",
            "Printing",
            "Collections",
            "Events",
            "Formats",
            "Terms",
        )
    ],
}
# Any site may call the API, but never with a visitor's cookies.
CORS_URLS_REGEX = r"^/api/v1/"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_HEADERS = ["authorization", "content-type", "if-none-match"]
CORS_EXPOSE_HEADERS = ["ETag", "Retry-After"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "plain",
            "filters": [without_needless_tracebacks],
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # A page of faces always queues a few requests.
    "loggers": {"waitress.queue": {"level": "ERROR"}},
}
