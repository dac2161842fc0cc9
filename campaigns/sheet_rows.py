"""The rows of a sheet: a weapon, a spell or an item each. The books fill in what a new row leaves blank."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar

import msgspec
from django import forms

from campaigns import dice
from campaigns.compendium import find_spell, find_weapon
from campaigns.models import NAME_LENGTH
from campaigns.sheet import Item, Spell, Weapon

LONGEST_TIME = 100_000  # segments; some spells take hours


class DamageField(forms.CharField):
    def validate(self, value: str) -> None:
        try:
            if value:
                dice.parse_routine(value)
        except dice.DiceError as error:
            raise forms.ValidationError(str(error)) from error


class RowForm(forms.Form):
    record: ClassVar[type[msgspec.Struct]]
    noun: ClassVar[str]
    example: ClassVar[str]
    in_front: ClassVar[tuple[str, ...]]  # shown beside the name; the other figures fold away

    name = forms.CharField(max_length=NAME_LENGTH, error_messages={"required": "Give it a name."})

    def __init__(
        self,
        data: Mapping[str, Any] | None = None,
        caster_class: str = "",
        had: Collection[str] = (),
        **kwargs: Any,
    ) -> None:
        super().__init__(data, auto_id=False, use_required_attribute=False, **kwargs)
        self.caster_class = caster_class
        self.had = had
        self.fields["name"].widget.attrs["placeholder"] = self.example

    @property
    def folded(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("name", *self.in_front)]

    def typed(self) -> dict[str, Any]:
        given = self.cleaned_data.items()
        return {name: value for name, value in given if value not in (None, "") and value is not False}

    def figures(self) -> dict[str, Any]:
        return self.typed()

    def as_data(self) -> Any:
        return msgspec.to_builtins(msgspec.convert(self.figures(), self.record))


class WeaponForm(RowForm):
    record, noun, example, in_front = Weapon, "weapon", "long sword +1", ("damage",)

    damage = DamageField(required=False)
    damage_large = DamageField(label="Against large", required=False)
    plus = forms.IntegerField(min_value=-10, max_value=10, required=False)
    speed = forms.IntegerField(label="Speed factor", min_value=0, max_value=20, required=False)
    adjusted_speed = forms.IntegerField(min_value=-10, max_value=20, required=False)
    length = forms.FloatField(label="Length, feet", min_value=0, max_value=100, required=False)
    rate = forms.IntegerField(label="Shots a round", min_value=1, max_value=10, required=False)
    missile = forms.BooleanField(required=False)
    sets = forms.BooleanField(label="Can be set against a charge", required=False)
    quick = forms.BooleanField(label="Quick: one more blow, FIRST", required=False)

    def figures(self) -> dict[str, Any]:
        name = self.cleaned_data["name"]
        known = None if name in self.had else find_weapon(name)
        return (msgspec.structs.asdict(known) if known else {}) | self.typed()


class SpellForm(RowForm):
    record, noun, example, in_front = Spell, "spell", "fireball", ("time",)

    time = forms.IntegerField(label="Segments", min_value=0, max_value=LONGEST_TIME, required=False)

    def clean_time(self) -> int | None:
        time: int | None = self.cleaned_data["time"]
        if time is not None or "name" not in self.cleaned_data:
            return time
        known = find_spell(self.cleaned_data["name"], self.caster_class)
        if known is None or known.time is None:
            raise forms.ValidationError("The tables have no casting time for this. Give it; a round is 10.")
        return known.time


class ItemForm(RowForm):
    record, noun, example, in_front = Item, "item", "wand of fire", ("kind", "time")

    kind = forms.ChoiceField(
        choices={"device": "Device", "potion": "Potion", "scroll": "Scroll", "power": "Power"}
    )
    time = forms.IntegerField(label="Segments", min_value=0, max_value=LONGEST_TIME, required=False)

    def has_changed(self) -> bool:
        return self.changed_data not in ([], ["kind"])  # a list always has something chosen


ROW_FORMS: dict[str, type[RowForm]] = {"weapons": WeaponForm, "spells": SpellForm, "items": ItemForm}
