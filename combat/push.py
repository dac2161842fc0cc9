"""Telling open screens that something changed. Nothing leaves before the transaction commits."""

from collections.abc import Mapping
from typing import Any

from asgiref.sync import async_to_sync
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.core.cache import cache
from django.db import transaction

from campaigns.models import Campaign


def publish(group: str, revision: int, regions: Mapping[str, str]) -> None:
    """Send all of one audience's regions. Each socket passes on only those that it has not sent already."""
    message = {"type": "show", "revision": revision, "regions": dict(regions)}
    transaction.on_commit(lambda: _send(group, message), robust=True)


def refresh(campaign: Campaign, role: str = "") -> None:
    """Have the campaign's sockets, or one role's, check their access and take a new snapshot."""
    transaction.on_commit(lambda: _send(campaign_group(campaign, role), {"type": "refresh"}), robust=True)


def campaign_group(campaign: Campaign, role: str = "") -> str:
    return f"campaign.{campaign.id}.{role}"


async def sent_counts(groups: set[str]) -> dict[str, int]:
    """How many messages each group has been sent. A socket that has heard fewer has lost one."""
    counts = await cache.aget_many([_counter(group) for group in groups])
    return {group: counts.get(_counter(group), 0) for group in groups}


def _counter(group: str) -> str:
    return f"sent:{group}"


def _send(group: str, message: dict[str, Any]) -> None:
    cache.add(_counter(group), 0, timeout=None)
    numbered = {**message, "group": group, "number": cache.incr(_counter(group))}
    async_to_sync(channel_layers[DEFAULT_CHANNEL_LAYER].group_send)(group, numbered)
