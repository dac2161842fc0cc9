"""Settings, from the environment. Reading them creates nothing on disk."""

import socket
from pathlib import Path

import environ

from combat.site import data_folder

env = environ.Env()
DATA_DIR = data_folder.location()
# A wheel carries templates/ and static/ inside this package, where Django finds them as an app's.
CHECKOUT = Path(__file__).resolve().parents[2]
IN_CHECKOUT = not (Path(__file__).parent / "templates").exists()

DEBUG = False
SECRET_KEY = data_folder.secret_key()

# A laptop's address can change while it serves, so combat.addresses checks the host in Django's place.
ALLOWED_HOSTS = ["*"]
MACHINE = socket.gethostname().lower()
HOST_NAMES = ["localhost", MACHINE, f"{MACHINE}.local", *env.list("ROUNDCALLER_HOST_NAMES", default=[])]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "template_partials",
    "campaigns",
    "combat",
    "combat.site",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "combat.site.middleware.guard",
    "combat.site.trouble.ExplainTrouble",
]
ROOT_URLCONF = "combat.site.urls"

# template_partials wraps these in Django's cached loader.
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [CHECKOUT / "templates"] if IN_CHECKOUT else [],
        "APP_DIRS": True,
    }
]

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / data_folder.DATABASE_FILE,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS = {"default": {"BACKEND": "combat.site.layer.LocalLayer"}}
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

# Each start collects the static files into the data folder, named by their content and compressed.
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [CHECKOUT / "static"] if IN_CHECKOUT else []
STORAGES = {"staticfiles": {"BACKEND": "servestatic.storage.CompressedManifestStaticFilesStorage"}}

# Cookies ignore the port, so the usual names would collide with other Django sites on the machine.
SESSION_COOKIE_NAME = "roundcaller_session"
CSRF_COOKIE_NAME = "roundcaller_csrf"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
SECURE_REFERRER_POLICY = "same-origin"
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers reject it, noisily, on plain http
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # one form can declare for 500 combatants

USE_I18N = False
TIME_ZONE = "UTC"

# Errors only: Django's warnings about a 404 or a 403 quote the path, and some paths hold a token.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"terminal": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["terminal"]},
}
