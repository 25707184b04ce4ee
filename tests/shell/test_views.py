"""Building a view changes nothing and waits for nothing."""

import gc
import random
import types

import pytest

from gridcade._store.store import Store
from tests.support.player import from_home

KEYS = ["up", "down", "left", "right"] * 3 + ["enter"] * 3 + [*"/.rnuio1", "esc", "tab"]
# Those that work out an answer once and keep it.
CACHING = ("Level", "Turned")


def state_of(app):
    """What each of gridcade's objects that the screens can reach refers to."""
    state, stack = {}, [app._stack]
    while stack:
        thing = stack.pop()
        kind = type(thing)
        is_ours = kind.__module__.startswith("gridcade") and kind.__name__ not in CACHING
        is_busy = isinstance(thing, Store | types.FunctionType) or kind.__name__ == "Task"
        if id(thing) not in state and (is_ours or kind in (list, dict, set, tuple)) and not is_busy:
            parts = (
                list(vars(thing).values())
                if hasattr(thing, "__dict__")
                else gc.get_referents(thing)
            )
            state[id(thing)] = thing, parts
            stack += parts
    return {key: (thing, list(map(id, parts)), parts) for key, (thing, parts) in state.items()}


@pytest.mark.parametrize(
    "entry",
    [
        "snake molt",
        "snake versus",
        "sokoban play",
        "sokoban levels",
        "sokoban editor",
        "snake scores",
    ],
)
def test_on_any_screen(entry, monkeypatch):
    dice, player = random.Random(entry), from_home(*entry.split())
    for key in ["enter", *dice.choices(KEYS, k=40)]:
        if not player.press(key).wait(0.2).app.running:
            break
        before = state_of(player.app)
        with monkeypatch.context() as patch:
            for name in ("read", "write"):
                patch.setattr(player.store, name, lambda *_: pytest.fail("a view used the store"))
            player.app.frame()
        after = state_of(player.app)
        assert [
            was[0] for key, was in before.items() if key in after and after[key][1] != was[1]
        ] == []
