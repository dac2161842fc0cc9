"""How long the fault tests run, and how they report their times. `pytest -s` shows the reports."""

import os
import sys
from statistics import median

LONG = bool(os.environ.get("ROUNDCALLER_LONG"))
PRESETS = ["roll-call", "by-the-book", "osric", "simple"] if LONG else ["roll-call"]


def report(what, seconds):
    ranked = sorted(1000 * it for it in seconds)
    spread = f"median {median(ranked):.0f}, p95 {ranked[len(ranked) * 95 // 100]:.0f}, worst {ranked[-1]:.0f}"
    sys.stdout.write(f"\n{what}: {spread} ms, of {len(ranked)}\n")
