"""The rules of Coins. A game is its moves, one letter each."""

PATH = "..o.o..oo."
MOVES = 6
STEP, LEAP = "r", "j"
_SQUARES = {STEP: 1, LEAP: 2}


def places(moves: str) -> list[int]:
    """Each square that the player has stood on."""
    visited = [0]
    for move in moves:
        visited.append(min(len(PATH) - 1, visited[-1] + _SQUARES[move]))
    return visited


def score(moves: str) -> int:
    return sum(1 for place in set(places(moves)) if PATH[place] == "o")
