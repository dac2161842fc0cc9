from pathlib import Path

import pytest
from django.test import override_settings


@pytest.hookimpl(trylast=True)
def pytest_configure():
    # Only `serve` collects static files, and no test may read the data folder of a real install.
    override_settings(
        STORAGES={"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}},
        SERVESTATIC_USE_STATIC_ROOT=False,
        SERVESTATIC_USE_MANIFEST=False,
        DATA_DIR=Path(__file__).parent / "no-data-folder",
        HOST_NAMES=["localhost", "testserver"],
    ).enable()
