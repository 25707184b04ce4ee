# step 1
def choose(view):
    return "right"


# step 2
def distance(a, b):
    pass


def nearest(cell, cells):
    pass


# step 3
def towards(view, turns, goal):
    pass


# step 4
def room(view, cell, enough):
    pass


# step 5
