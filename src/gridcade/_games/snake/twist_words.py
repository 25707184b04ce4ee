"""The twists in words."""

from typing import NamedTuple

from gridcade._core.language import later, tr
from gridcade.snake import Rules
from gridcade.snake._facade import TWISTS


class _Words(NamedTuple):
    name: str
    explanation: str  # Any {count} in it is the option's value.


_WORDS = {
    "walls": _Words(later("growing walls"), later("New walls grow as you eat.")),
    "poison": _Words(later("poison"), later("Poison grows near the food: to eat it is a crash.")),
    "moving": _Words(later("moving food"), later("The food wanders about.")),
    "swap": _Words(later("swapping ends"), later("At each meal your tail becomes your head.")),
    "shrink": _Words(later("shrinking food"), later("A berry shortens you by {count}.")),
    "lives": _Words(
        later("extra lives"), later("After a crash you start again, while you have a life left.")
    ),
    "dark": _Words(later("darkness"), later("You see only what is near your head.")),
    "no-dying": _Words(later("no dying"), later("A crash only stops you until you steer away.")),
    "crates": _Words(later("crates"), later("Push a crate onto a goal to get at its food.")),
}


def twists_of(rules: Rules) -> list[str]:
    """Those that are on, at any strength."""
    plain = Rules()
    return [
        twist
        for twist, (option, _) in TWISTS.items()
        if getattr(rules, option) != getattr(plain, option)
    ]


def twist_name(twist: str) -> str:
    """As it stands within a sentence."""
    return tr(_WORDS[twist].name)


def twist_explanation(twist: str, rules: Rules) -> str:
    """At its strength in `rules`; or, if it is off there, at the menu's."""
    option, usual = TWISTS[twist]
    count = getattr(rules, option) if twist in twists_of(rules) else usual
    return tr(_WORDS[twist].explanation, count=count)
