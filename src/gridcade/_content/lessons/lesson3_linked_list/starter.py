class Node:
    def __init__(self, cell):
        self.cell = cell
        self.ahead = None
        self.behind = None


class Snake:
    def __init__(self, cell):
        self.head = Node(cell)
        self.tail = self.head


# step 1
def node_number(snake, number):
    pass


# step 2
def node_on(snake, cell):
    pass


# step 3
def move(snake, cell):
    pass


# step 4
def add_node(snake, cell):
    pass


# step 5
def remove_last(snake):
    pass
