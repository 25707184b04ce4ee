"""A variant's rules in words, so that the title page and help are right for any rules file."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridcade._core.language import later, tr, trn
from gridcade._core.options import MIN_SPEED
from gridcade._core.text import paragraph
from gridcade._games.snake.campaign.words import title_as_a_stage
from gridcade._games.snake.twist_names import twist_name
from gridcade._games.snake.twist_words import twist_explanation, twists_of
from gridcade.snake import VARIANTS, Rules, load_rules
from gridcade.snake._facade import OPTIONS, TWISTS, Variant

if TYPE_CHECKING:
    from gridcade._games.snake.replays import SnakeReplay

_RULES = set(OPTIONS) - {"width", "height", "map", "start", "foods"}
_MOST_EXPLAINED = 3  # More twists than this are only named, or help would not fit.
# What the panel calls them, and the order to eat them.
_FOODS = {
    "apple": (later("Apples"), later("Eat apples to grow")),
    "raspberry": (later("Raspberries"), later("Eat raspberries to grow")),
    "mouse": (later("Mice"), later("Eat mice to grow")),
    "block": (later("Food"), later("Eat food to grow")),
}


def food_name(variant: Variant) -> str:
    return tr(_FOODS[variant.look.food][0])


def count_of(replay: SnakeReplay) -> int:
    """A finished game's score, or its length where that is what the variant counts."""
    return replay.length if replay.variant.look.counter == "length" else replay.score


def best_text(best: SnakeReplay) -> str:
    return tr("Your best with these rules at this speed is {best}.", best=count_of(best))


def describe(variant: Variant) -> str:
    return paragraph(describe_basics(variant), describe_twists(variant.rules))


def describe_basics(variant: Variant) -> str:
    rules = variant.rules
    lines = [
        _goal(variant),
        tr("The edges wrap round.") if rules.edge == "wrap" else tr("Keep off the walls."),
    ]
    if rules.reverse_key == "fatal":
        lines.append(tr("Turning straight back is a crash."))
    if rules.map and rules.map.portals:
        lines.append(tr("A portal leads out of its twin."))
    if rules.health > 1 and not rules.no_dying:
        lines.append(tr("A crash costs 1 of {health} health.", health=rules.health))
    if rules.molt_length:
        lines.append(
            tr(
                "At length {molt_length} you shed your skin, which stays in the way.",
                molt_length=rules.molt_length,
            )
        )
    if rules.tail == "safe":
        lines.append(tr("You may follow your own tail closely."))
    if rules.bonus_every:
        lines.append(
            tr(
                "The bonus fruit is worth {bonus_points}, but does not wait.",
                bonus_points=rules.bonus_points,
            )
        )
    if rules.speed_up:
        lines.append(tr("The longer you are, the faster you go."))
    return paragraph(*lines)


def _goal(variant: Variant) -> str:
    goal, count = tr(_FOODS[variant.look.food][1]), variant.rules.food_to_win
    if variant.rules.exit:
        return tr("{goal}; eat {count} to open the exit, and leave by it.", goal=goal, count=count)
    if count:
        return paragraph(_quota(variant.look.food, count), tr("Each meal makes you longer."))
    return tr("{goal}.", goal=goal)


def _quota(food: str, count: int) -> str:
    """A sentence for each food, as languages count mice and apples with different words."""
    return {
        "apple": trn("Eat {count} apple to win.", "Eat {count} apples to win.", count),
        "raspberry": trn("Eat {count} raspberry to win.", "Eat {count} raspberries to win.", count),
        "mouse": trn("Eat {count} mouse to win.", "Eat {count} mice to win.", count),
        "block": trn("Eat {count} block to win.", "Eat {count} blocks to win.", count),
    }[food]


def describe_twists(rules: Rules) -> str:
    twists = twists_of(rules)
    if len(twists) > _MOST_EXPLAINED:
        return tr("The twists are: {twists}.", twists=", ".join(map(twist_name, twists)))
    return paragraph(*(twist_explanation(twist, rules) for twist in twists))


def table_name(variant: Variant, speed: float, daily: str) -> str:
    """It names whatever sets these games apart from the variant's usual ones."""
    rules = variant.rules
    pace = tr("turn-based") if speed == MIN_SPEED else tr("speed {speed:g}", speed=speed)
    if title := title_as_a_stage(variant):
        return f"{title}, {pace}"
    parts = [f"{tr(variant.title)} {daily}".strip()]
    parts += [tr(rules.map.title)] if rules.map else []
    parts += map(twist_name, twists_of(rules))
    if rules.foods:
        parts.append(trn("{count} food", "{count} foods", rules.foods))
    built_in = "arcade" if daily else variant.name
    if built_in in VARIANTS:
        usual = load_rules(built_in)
        if (rules.width, rules.height) != (usual.width, usual.height) and not daily:
            parts.append(f"{rules.width}x{rules.height}")
        changed = {key for key in _RULES if getattr(rules, key) != getattr(usual, key)}
        # A twist's name says all, unless it is at another strength than the menu's.
        changed -= {key for key, value in TWISTS.values() if getattr(rules, key) == value}
        if changed:
            parts.append(
                tr("reverse forgiven") if changed == {"reverse_key"} else tr("changed rules")
            )
    return ", ".join([*parts, pace])
