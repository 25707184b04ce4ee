"""The map, twists and speed that each variant was last played with."""

from gridcade._core.language import tr
from gridcade._games.snake.chosen_rules import ChosenRules
from gridcade._games.snake.speed import Speed
from gridcade._ui.context import Context


def remember(context: Context, chosen: ChosenRules, speed: Speed) -> None:
    data = chosen.to_data()
    usual = context.settings.speed_for(chosen.variant.rules.speed)
    if speed.chosen != usual:
        data["speed"] = {"chosen": speed.chosen, "instead_of": usual}
    # Merely to look at a title page writes nothing.
    if any(data.values()) or context.choices.get(_key(chosen)):
        context.choices.set(_key(chosen), data)


def recall(context: Context, chosen: ChosenRules, speed: Speed) -> None:
    data = context.choices.get(_key(chosen))
    if not isinstance(data, dict):
        return
    if faults := chosen.restore(data):
        context.tell(tr("Part of your last choice is left out. {cause}", cause=faults[0]))
    last = data.get("speed")
    # If the settings or --turn-based ask for another speed than they did then, that goes first.
    if isinstance(last, dict) and last.get("instead_of") == speed.chosen:
        speed.chosen = next((n for n in speed.notches if n == last.get("chosen")), speed.chosen)


def _key(chosen: ChosenRules) -> str:
    return f"snake variant {chosen.variant.name}"
