"""Has bots play Snake's campaign, to measure its stages and to show that each can be won.

python -m scripts.stages measure [SEEDS [CHAPTER...]]   prints difficulties and fair pars
python -m scripts.stages solve   writes a three-star game of each stage for the tests
"""

import json
import math
import sys
from pathlib import Path
from statistics import mean, median

from gridcade._core.rng import Rng
from gridcade._games.snake.campaign.chapters import chapters, places
from gridcade._games.snake.campaign.stage import moves_made, stars_of
from gridcade.snake import Game, Outcome
from gridcade.snake._facade import moves_of
from scripts.stage_bot import KeenBot

WINS = Path(__file__).parent.parent / "tests/games/snake/campaign/stage_wins.json"
MOST_MOVES = 2000
PLENTY_OF_LIVES = 99
MOST_BAD_LUCK = 1.4  # Times the moves of a usual game.
SLACK = 1.15
SLACK_IN_THE_DARK = 1.6  # Bots see in the dark, and people have to feel their way.


def play(stage, seed, lateness=0):
    """`lateness` is how many turns in a hundred the bot misses, as a person does."""
    game = Game(stage.with_lives(PLENTY_OF_LIVES).variant.rules, seed=seed)
    bot, rng = KeenBot(), Rng(seed)
    while not game.over and game.steps < MOST_MOVES:
        way = bot.choose(game.view())
        is_late = rng.below(100) < lateness and not game.snake.waiting
        game.step(None if is_late else way)
    return game


def lives_lost(games):
    return mean(PLENTY_OF_LIVES - game.snake.lives for game in games)


def fair_par(stage, games):
    """What the bot needs with bad luck in the food, which is 1 game in 20, and some slack."""
    moves = sorted(moves_made(game) for game in games if game.outcome is Outcome.ESCAPED)
    slack = SLACK_IN_THE_DARK if stage.variant.rules.sight else SLACK
    unlucky = moves[len(moves) * 19 // 20]
    if stage.variant.rules.crates:
        # The bot sometimes circles a crate for hundreds of moves, which is not bad luck.
        unlucky = min(unlucky, MOST_BAD_LUCK * median(moves))
    return 10 * math.ceil(unlucky * slack / 10)


def measure(count="40", *numbers):
    """A stage's difficulty is the lives that a bot loses in it when it is late for some turns."""
    seeds = range(int(count))
    print("stage              lives lost   par  fair par  within par")
    for chapter in [chapters()[int(number) - 1] for number in numbers] or chapters():
        by_late = []
        for stage in chapter.stages:
            # The faster a stage, the more turns a person misses.
            lateness = 2 * stage.variant.rules.speed
            by_late.append(lives_lost(play(stage, seed, lateness) for seed in seeds))
            games = [play(stage, seed) for seed in seeds]
            in_par = [game for game in games if stars_of(game, stage.par).within_par]
            print(
                f"  {stage.id:20} {by_late[-1]:6.2f} {stage.par:5}"
                f" {fair_par(stage, games):9} {len(in_par):6}/{len(games)}"
            )
        print(f"{chapter.title:22} {mean(by_late):6.2f}", flush=True)


def three_star_game(stage):
    for seed in range(100):
        game = play(stage, seed)
        if all(stars_of(game, stage.par)):
            return {"seed": seed, "moves": moves_of(game)}
    sys.exit(f"the bot won no three stars in {stage.id}")


def solve():
    wins = {place.stage.id: three_star_game(place.stage) for place in places()}
    WINS.write_text(json.dumps(wins, indent=1) + "\n")


if __name__ == "__main__":
    {"measure": measure, "solve": solve}[sys.argv[1]](*sys.argv[2:])
