"""A whole game of Sokoban in one file. Play it with: python examples/sokoban.py

Push every box onto a goal. The rules are all here, and gridcade is not needed.
"""

from blessed import Terminal

# A wall is #, a box is $, a goal is . and the player is @. A box on a goal is *, and the player on
# a goal is +. Add a level of your own, with a wall all round it.
LEVELS = [
    [
        "#######",
        "#@ $ .#",
        "#######",
    ],
    [
        "######",
        "#    #",
        "#@$$ #",
        "# .. #",
        "######",
    ],
    [
        "#######",
        "#.  # #",
        "# $*  #",
        "#  $ .#",
        "## @  #",
        " ######",
    ],
]
# How each key changes x and y.
STEPS = {"KEY_UP": (0, -1), "KEY_DOWN": (0, 1), "KEY_LEFT": (-1, 0), "KEY_RIGHT": (1, 0)}


class Level:
    """The model: where everything is, and the rules. A cell is a pair (x, y)."""

    def __init__(self, rows):
        # The goals have a list of their own, so a goal is still there when something stands on it.
        self.walls = []
        self.goals = []
        self.boxes = []
        self.history = []  # The player and the boxes before each move, for undo.
        for y in range(len(rows)):
            for x in range(len(rows[y])):
                mark = rows[y][x]
                if mark == "#":
                    self.walls.append((x, y))
                if mark in ".*+":
                    self.goals.append((x, y))
                if mark in "$*":
                    self.boxes.append((x, y))
                if mark in "@+":
                    self.player = (x, y)

    def move(self, dx, dy):
        """Take a step, and push the box that is there if the cell beyond it is free."""
        x, y = self.player
        ahead = (x + dx, y + dy)
        beyond = (x + 2 * dx, y + 2 * dy)
        if ahead in self.walls:
            return
        if ahead in self.boxes and (beyond in self.walls or beyond in self.boxes):
            return
        self.history.append((self.player, self.boxes.copy()))
        if ahead in self.boxes:
            self.boxes.remove(ahead)
            self.boxes.append(beyond)
        self.player = ahead

    def undo(self):
        if len(self.history) > 0:
            self.player, self.boxes = self.history.pop()

    def is_won(self):
        return sorted(self.boxes) == sorted(self.goals)


def draw(term, level, message):
    """The view. A cell is two characters wide, and what is drawn later covers what was there."""
    picture = term.clear + f"Moves {len(level.history)}. {message}"
    for cell in level.walls:
        picture += place(term, cell) + "##"
    for cell in level.goals:
        picture += place(term, cell) + term.red("..")
    for cell in level.boxes:
        if cell in level.goals:
            picture += place(term, cell) + term.green("**")
        else:
            picture += place(term, cell) + term.yellow("[]")
    picture += place(term, level.player) + term.cyan(":)")
    print(picture, end="", flush=True)


def place(term, cell):
    """The text that takes the cursor to a cell."""
    x, y = cell
    return term.move_xy(2 * x, y + 2)


def play(term, rows):
    """Play one level. Return True when it is won, and False if the player quits."""
    level = Level(rows)
    while not level.is_won():
        draw(term, level, "Arrows move, U undoes, R restarts and Q quits.")
        key = term.inkey()
        if key.name in STEPS:
            dx, dy = STEPS[key.name]
            level.move(dx, dy)
        elif key.lower() == "u":
            level.undo()
        elif key.lower() == "r":
            level = Level(rows)
        elif key.lower() == "q":
            return False
    draw(term, level, "Solved! Press any key.")
    term.inkey()
    return True


def main():
    term = Terminal()
    solved = 0
    with term.fullscreen(), term.cbreak(), term.hidden_cursor():
        while solved < len(LEVELS) and play(term, LEVELS[solved]):
            solved += 1
    print(f"You solved {solved} of {len(LEVELS)} levels.")


if __name__ == "__main__":
    main()
