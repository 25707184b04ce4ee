class Queue:
    def __init__(self, size):
        self.size = size
        self.slots = [None] * size
        self.front = 0
        self.rear = 0


# step 1
def length(queue):
    pass


# step 2
def enqueue(queue, cell):
    pass


# step 3
def dequeue(queue):
    pass


# step 4
def contains(queue, cell):
    pass


# step 5
def new_food(queue, random_cell):
    pass


# step 6
def step(game, cell):
    pass
