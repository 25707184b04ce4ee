"""A variant's rules in words, so that the title page and help are right for any rules file."""

from gridcade.snake._variant import Variant

_FOODS = {"apple": "apples", "raspberry": "raspberries", "mouse": "mice", "block": "food"}


def food_name(variant: Variant) -> str:
    return _FOODS[variant.look.food]


def describe(variant: Variant) -> list[str]:
    rules = variant.rules
    goal = f"Eat {food_name(variant)} to grow"
    lines = [
        f"{goal}; eat {rules.food_to_win} to win." if rules.food_to_win else f"{goal}.",
        "The edges wrap round." if rules.edge == "wrap" else "Keep off the walls.",
    ]
    if rules.reverse_key == "fatal":
        lines.append("Turning straight back is a crash.")
    if rules.map and rules.map.portals:
        lines.append("A portal leads out of its twin.")
    if rules.health > 1:
        lines.append(f"A crash costs 1 of {rules.health} health.")
    if rules.molt_length:
        lines.append(f"At length {rules.molt_length} you shed your skin, which stays in the way.")
    if rules.tail == "safe":
        lines.append("You may follow your own tail closely.")
    if rules.bonus_every:
        lines.append(f"The bonus fruit is worth {rules.bonus_points}, but does not wait.")
    if rules.speed_up:
        lines.append("The longer you are, the faster you go.")
    return lines
