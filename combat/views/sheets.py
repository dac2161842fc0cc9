"""Character sheets. The DM opens any; a seat opens only its own."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.models import Character
from campaigns.sheet_form import SheetForm
from campaigns.sheet_rows import ROW_FORMS
from campaigns.tokens import new_id
from combat import sheets
from combat.forms import NameForm, PlaceForm
from combat.replies import acts_once, done, errors_of, refused
from combat.viewers import Viewer, viewer_of

EDITS_SHOWN = 10


def _character(viewer: Viewer, character_id: str) -> Character:
    return get_object_or_404((viewer.seat or viewer.campaign).characters, id=character_id)


@acts_once
def new_character(request: HttpRequest, **route: str) -> HttpResponse:
    viewer = viewer_of(request, **route)
    form = NameForm(request.POST)
    if not form.is_valid():
        return refused(errors_of(form))
    sheets.create_character(viewer, name=form.cleaned_data["name"], seat=viewer.seat)
    return done()


def sheet_page(request: HttpRequest, character_id: str, **route: str) -> HttpResponse:
    viewer = viewer_of(request, **route)
    character = _character(viewer, character_id)
    form = SheetForm(instance=character)
    context = {
        "title": viewer.campaign.name,
        "home": viewer.home,
        "is_dm": viewer.role == "dm",
        "character": character,
        "form": form,
        "row_lists": form.rows.items(),
        "edits": character.edits.all()[:EDITS_SHOWN],
    }
    return render(request, "campaigns/sheet.html", context)


def blank_row(request: HttpRequest, kind: str, **route: str) -> HttpResponse:
    viewer_of(request, **route)
    if kind not in ROW_FORMS:
        raise Http404
    row = ROW_FORMS[kind](prefix=f"{kind}-{new_id()}")
    row.fields["name"].widget.attrs["autofocus"] = True
    return render(request, "campaigns/sheet.html#row", {"row": row})


@acts_once
def save_sheet(request: HttpRequest, character_id: str, **route: str) -> HttpResponse:
    viewer = viewer_of(request, **route)
    form = SheetForm(request.POST, instance=_character(viewer, character_id))
    if errors := errors_of(*form.with_rows()):
        return refused(errors)
    sheets.update_character(viewer, character_id, **form.changes())
    return done(viewer.home)


@acts_once
def place_character(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    dm = viewer_of(request, campaign_id)
    form = PlaceForm(request.POST, campaign=dm.campaign)
    if not form.is_valid():
        return refused(errors_of(form))
    sheets.update_character(dm, character_id, **form.cleaned_data)
    return done()


@acts_once
def delete_character(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    dm = viewer_of(request, campaign_id)
    sheets.delete_character(dm, _character(dm, character_id))
    return done(dm.home)
