"""The one folder that holds everything an install keeps."""

import os
import secrets
from pathlib import Path

import platformdirs

VARIABLE = "ROUNDCALLER_DATA"
KEY_FILE = "secret-key"


def location() -> Path:
    chosen = os.environ.get(VARIABLE) or platformdirs.user_data_dir("roundcaller", appauthor=False)
    return Path(chosen).expanduser().resolve()


def secret_key() -> str:
    """The folder's key. Commands that keep nothing run without a folder, on a key made up for the run."""
    path = location() / KEY_FILE
    return path.read_text() if path.exists() else secrets.token_urlsafe(50)


def create() -> None:
    os.umask(0o077)  # the key, the database and its journal are for their owner alone
    location().mkdir(parents=True, exist_ok=True)
    path = location() / KEY_FILE
    if not path.exists():
        path.write_text(secret_key())
