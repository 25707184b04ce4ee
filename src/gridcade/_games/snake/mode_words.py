"""The modes of a match, in words."""

from gridcade._core.language import later, tr

_WORDS = {
    "feast": (
        later("Feast"),
        later("The best score wins. The dead turn into food, and come back."),
    ),
    "royale": (
        later("Royale"),
        later("Eat or starve as the walls close in. Head-on, the longer wins."),
    ),
    "survival": (later("Survival"), later("The last snake alive wins the round.")),
}


def mode_name(mode: str) -> str:
    return tr(_WORDS[mode][0])


def mode_explanation(mode: str) -> str:
    return tr(_WORDS[mode][1])
