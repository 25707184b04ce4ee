"""Snake's rules, modes, twists and causes of death in words, for title pages, help and scores."""

from collections.abc import Sequence

from gridcade._core.language import later, tr, trn
from gridcade._core.options import MIN_SPEED
from gridcade._core.text import paragraph
from gridcade._games.snake.campaign.chapters import title_as_a_stage
from gridcade._games.snake.records.labels import twist_name
from gridcade.snake import VARIANTS, Cause, Died, Rules, load_rules
from gridcade.snake._facade import OPTIONS, TWISTS, Variant, hunger_limit, is_exact, phases_of

_RULES = set(OPTIONS) - {"width", "height", "map", "start", "foods"}
_MOST_EXPLAINED = 3  # More twists than this are only named, or help would not fit.
# For each food: its name on the panel, and the instruction to eat it.
_FOODS = {
    "apple": (later("Apples"), later("Eat apples to grow")),
    "raspberry": (later("Raspberries"), later("Eat raspberries to grow")),
    "mouse": (later("Mice"), later("Eat mice to grow")),
    "block": (later("Food"), later("Eat food to grow")),
}
# Each stands as a caption, with no subject, so that it needs no gender in any language.
_CAUSES = {
    Cause.WALL: later("Crashed into the wall"),
    Cause.OBSTACLE: later("Crashed into an obstacle"),
    Cause.ITSELF: later("Crashed into itself"),
    Cause.SNAKE: later("Crashed into {rival}"),
    Cause.HEAD_ON: later("Crashed head-on into {rival}"),
    Cause.POISON: later("Ate poison"),
    Cause.CRATE: later("Crashed into a stuck crate"),
    Cause.HUNGER: later("Ate nothing for too long"),
    Cause.HAZARD: later("Ran out of energy in a hazard"),
    Cause.TRAPPED: later("Had nowhere left to go"),
    Cause.FORFEIT: later("Dropped out of the round"),
}
_MODES = {
    "feast": (
        later("Feast"),
        later("The best score wins. The dead turn into food, and come back."),
    ),
    "royale": (
        later("Royale"),
        later("Eat or starve as the walls close in. Head-on, the longer wins."),
    ),
    "survival": (later("Survival"), later("The last snake alive wins the round.")),
    "battlesnake": (
        later("Battlesnake"),
        later("Eat or starve, and outlive the rest. Head-on, the longer wins."),
    ),
}
# What the menus can turn on in exact rules: each option's value then, and its name.
PLAIN_CHOICES: dict[str, tuple[int | str, str]] = {
    "edge": ("wrap", later("wrapped edges")),
    "hazard_every": (25, later("hazards")),
}
# {count} stands for the value of the twist's option.
_TWIST_EXPLANATIONS = {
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


def food_name(variant: Variant) -> str:
    return tr(_FOODS[variant.look.food][0])


def describe(variant: Variant) -> str:
    return paragraph(describe_basics(variant), describe_twists(variant.rules))


def describe_basics(variant: Variant) -> str:
    """The goal, and a sentence for each rule that applies. Its fields are the rules' options."""
    rules = variant.rules
    tails_move_first = phases_of(rules).tails_move_first
    applies = {
        later("A move costs 1 of your {energy} energy, and a meal refills it."): tails_move_first,
        later("Leave by one edge to come back by the opposite one."): rules.edge == "wrap",
        later("Keep off the walls."): rules.edge != "wrap",
        later("Turning straight back is a crash."): rules.reverse_key == "fatal",
        later("Go into a portal to come out of its twin."): rules.map and rules.map.portals,
        later("A crash costs 1 of {health} health."): rules.health > 1 and not rules.no_dying,
        later("At length {molt_length} you shed your skin, which stays in the way."): (
            rules.molt_length
        ),
        later("You may follow your own tail closely."): rules.tail == "safe"
        and not tails_move_first,
        later("Any tail may be followed closely, but not just after a meal."): tails_move_first,
        later("The bonus fruit is worth {bonus_points}, but does not wait."): rules.bonus_every,
        later("The longer you are, the faster you go."): rules.speed_up,
    }
    options = {key: getattr(rules, key) for key in OPTIONS} | {"energy": hunger_limit(rules)}
    return paragraph(_goal(variant), *(tr(line, **options) for line in applies if applies[line]))


def _goal(variant: Variant) -> str:
    goal, count = tr(_FOODS[variant.look.food][1]), variant.rules.food_to_win
    if variant.rules.exit:
        return tr("{goal}; eat {count} to open the exit, and leave by it.", goal=goal, count=count)
    if count:
        return paragraph(_quota(variant.look.food, count), tr("Each meal makes you longer."))
    return tr("{goal}.", goal=goal)


def _quota(food: str, count: int) -> str:
    """Return "Eat N apples to win". Each food has its own sentence, for the translators."""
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
    return paragraph(describe_hazards(rules), *(twist_explanation(each, rules) for each in twists))


def describe_hazards(rules: Rules) -> str:
    if not rules.hazard_every:
        return ""
    if rules.hazard_damage < 0:
        effect = tr("A move in one gives {energy} energy.", energy=-rules.hazard_damage)
    else:
        effect = tr("A move in one costs {energy} more energy.", energy=rules.hazard_damage)
    spread = trn(
        "Hazards spread from the sides every {count} move.",
        "Hazards spread from the sides every {count} moves.",
        rules.hazard_every,
    )
    return paragraph(spread, effect)


def game_name(mode: str, title: str) -> str:
    """A match's mode and variant. A variant that is named after its mode is named once."""
    return ", ".join(dict.fromkeys([mode_name(mode), tr(title)]))


def table_name(variant: Variant, speed: float, daily: str) -> str:
    """The name of a score table, with whatever sets it apart from the variant's usual game."""
    rules = variant.rules
    pace = tr("turn-based") if speed == MIN_SPEED else tr("speed {speed:g}", speed=speed)
    if title := title_as_a_stage(variant):
        return f"{title}, {pace}"
    parts = [f"{tr(variant.title)} {daily}".strip()]
    parts += [tr(rules.map.title)] if rules.map else []
    parts += map(twist_name, twists_of(rules))
    if rules.foods:
        parts.append(trn("{count} food", "{count} foods", rules.foods))
    if variant.name in VARIANTS:
        usual = load_rules(variant.name)
        if (rules.width, rules.height) != (usual.width, usual.height):
            parts.append(f"{rules.width}x{rules.height}")
        changed = {key for key in _RULES if getattr(rules, key) != getattr(usual, key)}
        # A twist is already named above, so it counts as a change only at an unusual strength.
        changed -= {key for key, value in TWISTS.values() if getattr(rules, key) == value}
        if is_exact(usual):
            named = {
                key: name
                for key, (value, name) in PLAIN_CHOICES.items()
                if getattr(rules, key) == value
            }
            parts += map(tr, named.values())
            changed -= named.keys()
        if changed:
            parts.append(
                tr("reverse forgiven") if changed == {"reverse_key"} else tr("changed rules")
            )
    return ", ".join([*parts, pace])


def cause_text(death: Died, names: Sequence[str] = ()) -> str:
    """Why a snake died. The snakes' `names` are needed only where there are several."""
    return tr(_CAUSES[death.cause], rival="" if death.by is None else names[death.by])


def mode_name(mode: str) -> str:
    return tr(_MODES[mode][0])


def mode_explanation(mode: str) -> str:
    return tr(_MODES[mode][1])


def twists_of(rules: Rules) -> list[str]:
    """The names of the twists that are on in these rules, at any strength."""
    plain = Rules()
    return [
        twist
        for twist, (option, _) in TWISTS.items()
        if getattr(rules, option) != getattr(plain, option)
    ]


def twist_explanation(twist: str, rules: Rules) -> str:
    """What a twist does, at its strength in `rules`, or at its usual one if it is off."""
    option, usual = TWISTS[twist]
    count = getattr(rules, option) if twist in twists_of(rules) else usual
    return tr(_TWIST_EXPLANATIONS[twist], count=count)
