from typing import Any

from django.core.management import BaseCommand
from django.urls import reverse

from campaigns import sign_in
from combat import addresses
from combat.site import starting


def host_link() -> str:
    return addresses.on_this_machine() + reverse("sign_in", args=[sign_in.issue(sign_in.host())])


class Command(BaseCommand):
    help = "Print a fresh sign-in link for the host. It works once, within an hour."

    def handle(self, *args: Any, **options: Any) -> None:
        starting.prepare_database()
        self.stdout.write(host_link())
