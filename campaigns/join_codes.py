"""Finding a campaign by its short code, slowly enough that codes cannot be guessed."""

from django.core.cache import cache
from django.http import HttpRequest

from campaigns.models import Campaign

WRONG_CODES = 10
WINDOW_MINUTES = 5


class NoEntry(Exception):
    """The message is for the person at the door."""

    def __init__(self, message: str, status: int = 404) -> None:
        super().__init__(message)
        self.status = status


def find_campaign(request: HttpRequest, typed: str) -> Campaign:
    tally = f"wrong-codes:{request.META['REMOTE_ADDR']}"
    if cache.get(tally, 0) >= WRONG_CODES:
        raise NoEntry(f"Too many wrong codes. Try again in {WINDOW_MINUTES} minutes.", status=429)
    code = "".join(filter(str.isalnum, typed)).upper()
    campaign = Campaign.objects.filter(join_code=code, joining_open=True).first()
    if campaign is None:
        cache.add(tally, 0, WINDOW_MINUTES * 60)
        cache.incr(tally)
        raise NoEntry("No open table has that code. Check it with your DM.")
    return campaign
