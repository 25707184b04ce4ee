WALL = "#"
FLOOR = " "
PLAYER = "P"
BOX = "X"
GOAL = "O"


class Level:
    # step 1
    def __init__(self, rows):
        pass

    # step 2
    def can_move(self, dx, dy):
        pass

    # step 3
    def move(self, dx, dy):
        pass

    # step 4

    # step 5
    def is_won(self):
        pass
