"""What the expert values in a position, which depends on how the game is won."""

from typing import NamedTuple

from gridcade.snake._view import View


class Weights(NamedTuple):
    """What each feature of a position is worth to a side. `Evaluation` measures them."""

    rival: int = 0  # Against, for each that lives.
    room: int = 0  # The share of the room that it reaches first.
    crowded_room: int = 0  # The same, times the share of the field that the snakes cover.
    cells: int = 0  # As `room`, but with all cells alike.
    ease: int = 0  # Its cells against its length, which matters less the more it has.
    fit: int = 0  # The share of its body that its cells would hold.
    tail: int = 0  # For reaching its own tail first.
    head: int = 0  # The room of its head's cell.
    longer: int = 0  # For being longer than the other side at all.
    lead_to_3: int = 0  # For each segment by which it is longer, up to three.
    lead_to_8: int = 0
    crowded_lead: int = 0  # As `lead_to_3`, times the share of the field that the snakes cover.
    meals: int = 0  # The points that it has eaten in the search.
    foods: int = 0  # The points of the food that it reaches first, up to four.
    food_steps: int = 0  # The moves to its nearest food. This and all the rest count against.
    hunger: int = 0  # It grows as the energy that it would reach food with falls below 40.
    starving: int = 0  # For having too little energy to reach food.
    hazard: int = 0  # For a head in a hazard, or on a cell that is about to close.
    bodies: int = 0  # The share of the cells that it gets only once a tail has left them.


# Where the last snake alive wins, and the longer wins a head-on. See scripts/tune_expert.py.
_FIGHT = Weights(
    rival=1500,
    room=780,
    crowded_room=1800,
    cells=-660,
    ease=620,
    fit=1000,
    tail=45,
    head=-70,
    longer=85,
    lead_to_3=250,
    lead_to_8=60,
    crowded_lead=-190,
    meals=65,
    foods=52,
    food_steps=120,
    hunger=250,
    starving=2000,
    hazard=60,
    bodies=480,
)
# Where the last snake alive wins, and length wins no head-on.
_OUTLAST = Weights(rival=1500, room=1500, ease=600, fit=3000, tail=30, bodies=400)
# The same, for a snake that does not lead on score, by which a game that stalls is judged.
_CATCH_UP = _OUTLAST._replace(meals=700, foods=100, food_steps=250)
# Where eating wins. A snake that valued room there would guard its food and not eat it.
_RACE = Weights(
    rival=1000,
    ease=200,
    fit=1500,
    meals=500,
    foods=150,
    food_steps=110,
    hunger=500,
    starving=1000,
    hazard=300,
)
_ALONE = _RACE._replace(ease=1500, fit=6000, tail=1500, foods=0, food_steps=200)


def weights_for(view: View) -> Weights:
    scores = [snake.score for snake in view.snakes if snake.alive and snake is not view.me]
    if not scores:
        return _ALONE
    if view._phases.is_won_by_score or view.rules.food_to_win:
        return _RACE
    if view._phases.longer_wins_a_head_on:
        return _FIGHT
    return _OUTLAST if view.me.score > max(scores) else _CATCH_UP
