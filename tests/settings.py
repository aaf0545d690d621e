"""Keeps the tests away from a real installation, whatever the environment says."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("HEDGEAPP_")]:
    if name != "HEDGEAPP_DATA":
        del os.environ[name]
os.environ.pop("REDIS_URL", None)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["HEDGEAPP_HOME"] = tempfile.mkdtemp(prefix="hedgeapp-test-")
# Playwright keeps an event loop in the thread that also reads the database.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
atexit.register(shutil.rmtree, os.environ["HEDGEAPP_HOME"], ignore_errors=True)

from hedgeapp.settings import *  # noqa: E402, F403
from hedgeapp.settings import DATABASES, HOME  # noqa: E402

# Commands that tests start are the real thing.
os.environ["DJANGO_SETTINGS_MODULE"] = "hedgeapp.settings"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if DATABASES["default"]["ENGINE"] == "hedgeapp.sqlite":
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    DATABASES["default"]["TEST"] = {"NAME": f"hedgeapp_test_{os.getpid()}"}
DATABASES["default"]["CONN_MAX_AGE"] = 0
