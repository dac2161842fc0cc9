#!/usr/bin/env python
"""The `roundcaller` command, under the name that Django users expect."""

from combat.site.command import main

if __name__ == "__main__":
    main()
