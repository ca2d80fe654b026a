"""The site's own settings, pointed at a data folder that the tests may fill."""

import atexit
import os
import shutil
import tempfile

from tests.unthrottled import UNTHROTTLED

os.environ["CARDBASE_DATA_DIR"] = tempfile.mkdtemp(prefix="cardbase-test-")
atexit.register(shutil.rmtree, os.environ["CARDBASE_DATA_DIR"], ignore_errors=True)
os.environ.update(UNTHROTTLED)
# Playwright keeps an event loop in the thread that also sets up the database.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from cardbase.settings import *  # noqa: E402, F403
from cardbase.settings import DATA_DIR, DATABASES, TASKS  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in real use, so that each thread has a connection of its own.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

# Jobs run in the request's thread, as no other would see the test's transaction.
TASKS["default"]["BACKEND"] = "django_tasks.backends.immediate.ImmediateBackend"
PRINT_WAIT_SECONDS = 60.0  # However slow the machine, a print is answered with its file.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
