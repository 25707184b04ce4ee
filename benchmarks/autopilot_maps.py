"""The autopilot on every bundled map, beside another copy of gridcade if its `src` is given.

python benchmarks/autopilot_maps.py [VARIANT [GAMES [OTHER_SRC]]]

It prints a Markdown table. Whether a win is promised is asked under every variant but `molt`, whose
shed skin always rules that out. The games are played under VARIANT.
"""

import json
import os
import subprocess
import sys
from statistics import mean

from gridcade.snake import Game, load_map, load_rules
from gridcade.snake._bots import make_bot
from gridcade.snake._bots.tours.finder import Tour, find_tour
from gridcade.snake._bots.tours.graph import NoTour, colour_surplus, graph_of
from gridcade.snake._map import bundled_maps

SEED = 1_000_000
VARIANTS = ["arcade", "classic", "fill", "square", "wrap"]


def tour_of(game):
    graph = graph_of(game._field, game._position.arena)
    tour = find_tour(graph)
    if tour is NoTour.UNEVEN_COLOURS:
        return f"none: colours differ by {colour_surplus(graph)[0]}"
    return "found" if isinstance(tour, Tour) else tour.name.lower().replace("_", " ")


def played(variant, name, games, source=None):
    words = f"simulate {variant} --map {name} --bot perfect --games {games} --seed {SEED} --jobs 1"
    out = subprocess.check_output(
        [sys.executable, "-m", "gridcade", *words.split(), "--json"],
        env=os.environ | ({"PYTHONPATH": source} if source else {}),
        stderr=subprocess.DEVNULL,
    )
    rows = list(map(json.loads, out.splitlines()))
    length, steps = (mean(row[key] for row in rows) for key in ("length", "steps"))
    return [sum(row["won"] for row in rows), f"{length:.0f}", f"{steps:,.0f}"]


def show(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main(variant="arcade", games="2", other=None):
    heads = ["Map", "Free cells", "Tour", "Win promised", f"Won of {games}", "Length", "Steps"]
    heads += ["Other: won", "Length", "Steps"] if other else []
    show(*heads)
    show(*["---"] * len(heads))
    for name in bundled_maps():
        ground = load_map(name)
        starts = {each: Game(load_rules(each).replace(map=ground), seed=SEED) for each in VARIANTS}
        promised = [each for each in starts if not make_bot("perfect").caveat(starts[each].view())]
        show(
            name,
            len(starts["fill"]._position.arena),
            " / ".join(dict.fromkeys(map(tour_of, starts.values()))),
            "all five" if promised == VARIANTS else ", ".join(promised) or "no",
            *played(variant, name, games),
            *(played(variant, name, games, other) if other else []),
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
