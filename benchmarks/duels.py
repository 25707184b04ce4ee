"""How often each strength of opponent beats the one below. A draw counts as no win.

python benchmarks/duels.py [GAMES]
"""

import sys

from gridcade.snake import load_map, load_rules
from gridcade.snake._contests.simulation import play_games

SEED = 1_000_000
FIELDS = [
    ("arcade", None),
    ("wrap", None),
    ("molt", None),
    ("arcade", "fortress"),
    ("wrap", "islands"),
]


def share(rules, strong, weak, games):
    """Half of the games are played from each seat."""
    first, second = range(SEED, SEED + games // 2), range(SEED + games // 2, SEED + games)
    wins = sum(row["winner"] == 0 for row in play_games(rules, [strong, weak], False, first))
    wins += sum(row["winner"] == 1 for row in play_games(rules, [weak, strong], False, second))
    return wins / games


def main(games="100"):
    print(f"{'':18}{'medium over easy':>18}{'hard over medium':>18}")
    for variant, ground in FIELDS:
        rules = load_rules(variant).replace(map=load_map(ground)) if ground else load_rules(variant)
        shares = (
            share(rules, "medium", "easy", int(games)),
            share(rules, "hard", "medium", int(games)),
        )
        print(f"{variant + ' ' + (ground or ''):18}{shares[0]:18.0%}{shares[1]:18.0%}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
