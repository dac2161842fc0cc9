"""The character sheet as a form. It reports only what its user changed."""

import re
from typing import Any

from django import forms
from django.core import signing
from django.forms.models import model_to_dict
from django.http import QueryDict

from campaigns.models import Character
from campaigns.sheet_rows import ROW_FORMS, RowForm

MAX_ROWS = 100
ROUTINES = ["1", "3/2", "2", "5/2", "3", "4"]


class SheetForm(forms.ModelForm):  # type: ignore[type-arg]
    # The sheet as it was when the page loaded. Wounds may have been taken since.
    seen = forms.CharField(widget=forms.HiddenInput)
    hp = forms.IntegerField(label="Hit points", min_value=-999, max_value=9999, required=False)
    max_hp = forms.IntegerField(label="Max hp", min_value=1, max_value=9999, required=False)
    ac = forms.IntegerField(label="AC", min_value=-20, max_value=20, required=False)
    move = forms.IntegerField(label="Move″", min_value=0, max_value=99, required=False)
    dex = forms.IntegerField(label="Dexterity", min_value=1, max_value=25)
    routines = forms.ChoiceField(
        label="Attacks", choices=[(each, each) for each in ["", *ROUTINES]], required=False
    )

    class Meta:
        model = Character
        fields = [
            *("name", "character_class", "level", "hp", "max_hp", "ac", "move", "dex", "routines"),
            *("henchman", "absent", "notes"),
        ]
        labels = {"henchman": "A henchman", "absent": "Away, and left out of fights"}
        widgets = {"notes": forms.Textarea({"rows": 3})}

    def __init__(self, data: QueryDict | None = None, *, instance: Character) -> None:
        super().__init__(data, instance=instance, auto_id=False)
        self.initial["seen"] = signing.dumps(
            {**self.initial, **model_to_dict(instance, ROW_FORMS)}, compress=True
        )
        self.rows: dict[str, list[RowForm]] = {
            kind: [row(initial=each, prefix=f"{kind}-{n}") for n, each in enumerate(getattr(instance, kind))]
            for kind, row in ROW_FORMS.items()
        }

    def clean_seen(self) -> Any:
        try:
            return signing.loads(self.cleaned_data["seen"])
        except signing.BadSignature as error:
            raise forms.ValidationError("This page is out of date. Reload it.") from error

    def clean_level(self) -> str:
        level = "".join(self.cleaned_data["level"].split())
        if level and not re.fullmatch(r"[0-9]{1,2}(/[0-9]{1,2}){0,3}", level):
            raise forms.ValidationError("Write a number, or one for each class, as in 5/6.")
        return level

    def clean_notes(self) -> str:
        return str(self.cleaned_data["notes"]).replace("\r\n", "\n")

    def clean(self) -> None:
        values = self.cleaned_data
        if "seen" in values:
            self.rows = {kind: self._posted_rows(kind) for kind in ROW_FORMS}
        # One figure for hit points means an unhurt character.
        if values.get("hp") is None:
            values["hp"] = values.get("max_hp")
        elif values.get("max_hp") is None and values["hp"] > 0:
            values["max_hp"] = values["hp"]

    def _posted_rows(self, kind: str) -> list[RowForm]:
        prefixes = [key.removesuffix("-name") for key in self.data if re.fullmatch(rf"{kind}-\w+-name", key)]
        if len(prefixes) > MAX_ROWS:
            raise forms.ValidationError(f"A sheet holds at most {MAX_ROWS} {kind}.")
        had = {row["name"] for row in self.cleaned_data["seen"][kind]}
        caster_class = self.cleaned_data.get("character_class", "")
        rows = [
            ROW_FORMS[kind](self.data, prefix=prefix, caster_class=caster_class, had=had)
            for prefix in prefixes
            if f"{prefix}-remove" not in self.data
        ]
        return [row for row in rows if row.has_changed()]

    def with_rows(self) -> list[forms.BaseForm]:
        self.is_valid()  # which reads the posted rows
        return [self, *(row for rows in self.rows.values() for row in rows)]

    def changes(self) -> dict[str, Any]:
        values = self.cleaned_data | {kind: [row.as_data() for row in self.rows[kind]] for kind in ROW_FORMS}
        return {name: values[name] for name, was in self.cleaned_data["seen"].items() if values[name] != was}
