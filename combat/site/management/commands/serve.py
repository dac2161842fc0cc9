from daphne.server import Server  # isort: skip (it must install its reactor before Twisted is imported)

from argparse import ArgumentTypeError
from typing import Any, cast

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.endpoints import build_endpoint_description_strings
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from filelock import Timeout
from twisted.internet.error import CannotListenError
from twisted.python.failure import Failure

from combat import addresses
from combat.site import data_folder, starting
from combat.site.management.commands.link import host_link


def port_number(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def accept_deflate(offers: list[object]) -> PerMessageDeflateOfferAccept | None:
    offer = next((offer for offer in offers if isinstance(offer, PerMessageDeflateOffer)), None)
    return PerMessageDeflateOfferAccept(offer) if offer else None  # type: ignore[no-untyped-call]


class TableServer(Server):  # type: ignore[misc]
    def listen_error(self, failure: Failure) -> None:
        """Daphne would only log it, and exit as though all were well."""
        self.refusal = cast(CannotListenError, failure.value).socketError.strerror
        self.stop()


class Command(BaseCommand):
    help = "Serve Roundcaller, and print the host's sign-in link. `roundcaller help` lists other commands."

    def add_arguments(self, parser: CommandParser) -> None:
        usual = addresses.Listening()
        parser.add_argument("--host", default=usual.host, help="address to listen on (default: all)")
        parser.add_argument("--port", default=usual.port, type=port_number, help="default: %(default)s")
        parser.add_argument("--data", metavar="DIR", help=f"data folder (default: {settings.DATA_DIR})")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        try:
            with data_folder.lock().acquire(blocking=False):
                self.serve(host, port)
        except Timeout:
            raise CommandError(
                f"Another Roundcaller is using {settings.DATA_DIR}. Stop it, or try --data DIR."
            ) from None

    def serve(self, host: str, port: int) -> None:
        with data_folder.lock("starting"):
            starting.prepare_database()
            call_command("collectstatic", interactive=False, verbosity=0)
        from combat.site.asgi import application  # it indexes the static files as it loads

        self.server = TableServer(
            application,
            endpoints=build_endpoint_description_strings(host=host, port=port),
            ready_callable=self.ready,
            websocket_max_message_size=8 * 2**20,  # the console of a 500-combatant fight
        )
        self.server.run()
        if self.server.abort_start:
            reason = self.server.refusal
            raise CommandError(
                f"Cannot listen on {host} port {port}: {reason}. Try another --port or --host."
            )

    def ready(self) -> None:
        self.server.ws_factory.setProtocolOptions(perMessageCompressionAccept=accept_deflate)
        where = addresses.Listening(*self.server.listening_addresses[0])
        addresses.note_listening(where)
        phones = " or ".join(address.url for address in addresses.for_phones())
        self.stdout.write(
            "Roundcaller is running. Ctrl+C stops it.\n\n"
            f"  DM, sign in:  {host_link()}\n"
            f"  Phones:       {phones or 'none can reach it, as it listens on no network'}\n"
            f"  Listening:    {where.host} port {where.port}\n"
            f"  Data:         {settings.DATA_DIR}\n\n"
            "The link works once, within an hour. `roundcaller link` prints another."
        )
        self.stdout.flush()
