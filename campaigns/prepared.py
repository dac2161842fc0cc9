"""For the few queries that every tap makes. Compiling one takes far longer than running it."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.http import Http404

Row = TypeVar("Row", bound=Model)
MOST_KEPT = 1024


def prepared(build: Callable[..., QuerySet[Row]]) -> Callable[..., list[Row]]:
    """Keeps the SQL, never the rows. The query must depend on its arguments alone, and select one model."""

    @lru_cache(maxsize=MOST_KEPT)
    def compiled(*values: Hashable) -> tuple[type[Row], str, tuple[Any, ...]]:
        query = build(*values)
        return query.model, *query.query.sql_with_params()

    def rows(*values: Hashable) -> list[Row]:
        model, sql, parameters = compiled(*values)
        return list(model._base_manager.raw(sql, parameters))

    return rows


def found(rows: list[Row]) -> Row:
    if not rows:
        raise Http404
    return rows[0]
