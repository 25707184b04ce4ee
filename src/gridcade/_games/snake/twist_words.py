"""The twists in words."""

from gridcade._core.language import later, tr
from gridcade.snake import Rules
from gridcade.snake._facade import TWISTS

# Any {count} in one is the option's value.
_EXPLANATIONS = {
    "walls": later("New walls grow as you eat."),
    "poison": later("Poison grows near the food: to eat it is a crash."),
    "moving": later("The food wanders about."),
    "swap": later("At each meal your tail becomes your head."),
    "shrink": later("A berry shortens you by {count}."),
    "lives": later("After a crash you start again, while you have a life left."),
    "dark": later("You see only what is near your head."),
    "no-dying": later("A crash only stops you until you steer away."),
    "crates": later("Push a crate onto a goal to get at its food."),
}


def twists_of(rules: Rules) -> list[str]:
    """Those that are on, at any strength."""
    plain = Rules()
    return [
        twist
        for twist, (option, _) in TWISTS.items()
        if getattr(rules, option) != getattr(plain, option)
    ]


def twist_explanation(twist: str, rules: Rules) -> str:
    """At its strength in `rules`; or, if it is off there, at the menu's."""
    option, usual = TWISTS[twist]
    count = getattr(rules, option) if twist in twists_of(rules) else usual
    return tr(_EXPLANATIONS[twist], count=count)
