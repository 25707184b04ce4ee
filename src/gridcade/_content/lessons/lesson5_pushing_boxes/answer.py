WALL = "#"
FLOOR = " "
PLAYER = "P"
BOX = "X"
GOAL = "O"


class Level:
    def __init__(self, rows):
        self.board = []
        # The board shows only what is on top, so the goals are also kept here.
        self.goals = []
        for y in range(len(rows)):
            self.board.append(list(rows[y]))
            for x in range(len(rows[y])):
                if rows[y][x] == PLAYER:
                    self.x = x
                    self.y = y
                if rows[y][x] == GOAL:
                    self.goals.append((x, y))

    def can_move(self, dx, dy):
        ahead = self.board[self.y + dy][self.x + dx]
        if ahead == BOX:
            beyond = self.board[self.y + 2 * dy][self.x + 2 * dx]
            return beyond in (FLOOR, GOAL)
        return ahead != WALL

    def move(self, dx, dy):
        if not self.can_move(dx, dy):
            return
        if (self.x, self.y) in self.goals:
            self.board[self.y][self.x] = GOAL
        else:
            self.board[self.y][self.x] = FLOOR
        self.x += dx
        self.y += dy
        if self.board[self.y][self.x] == BOX:
            self.board[self.y + dy][self.x + dx] = BOX
        self.board[self.y][self.x] = PLAYER

    def is_won(self):
        for x, y in self.goals:
            if self.board[y][x] != BOX:
                return False
        return True
