from django import template

from campaigns import sheet_figures
from campaigns.models import Campaign, Character

register = template.Library()


@register.simple_tag
def armour_class(character: Character, campaign: Campaign) -> int:
    character.campaign = campaign  # so that a whole party shares one reading of the shelf
    return sheet_figures.figures(character, encumbrance=False).ac
