"""What the twists are called. A saved game's label names them, so this loads no rules."""

from gridcade._core.language import later, tr

_NAMES = {
    "walls": later("growing walls"),
    "poison": later("poison"),
    "moving": later("moving food"),
    "swap": later("swapping ends"),
    "shrink": later("shrinking food"),
    "lives": later("extra lives"),
    "dark": later("darkness"),
    "no-dying": later("no dying"),
    "crates": later("crates"),
}


def twist_name(twist: str) -> str:
    """As it stands within a sentence."""
    return tr(_NAMES[twist])
