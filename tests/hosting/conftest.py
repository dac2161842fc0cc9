"""The cast of tests/web, and `co_dm`, who shares the DM's campaign."""

import pytest
from django.core.cache import cache

from tests.web.conftest import *  # noqa: F403
from tests.web.conftest import signed_in


@pytest.fixture(autouse=True)
def _clean_slate(db, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # the real one is slow
    cache.clear()


@pytest.fixture
def co_dm(dm):
    client = signed_in("Zoë")
    assert dm.post(f"{dm.home}dms/add/", {"name": " ZOË "}).status_code == 204
    return client
