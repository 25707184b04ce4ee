"""Messages in the player's language. Until a command chooses one, they are in English."""


def _(message: str) -> str:
    return message


def N_(message: str) -> str:  # noqa: N802 - gettext's usual name
    """Marks a message that is translated later, where it is shown."""
    return message


def ngettext(one: str, many: str, count: int) -> str:
    return one if count == 1 else many
