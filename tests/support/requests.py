"""Small requests in Battlesnake's protocol, with cells given as (x, y) from the bottom left."""


def cells(places):
    return [{"x": x, "y": y} for x, y in places]


def snake(id, *body, health=90):
    return {"id": id, "name": f"Snake {id}", "health": health, "body": cells(body)}


def request(*snakes, you=None, food=(), hazards=(), size=(5, 4), ruleset="standard", **game):
    board = {"width": size[0], "height": size[1], "snakes": list(snakes)}
    return {
        "game": {"id": "game", "ruleset": {"name": ruleset}, "timeout": 20_000, **game},
        "turn": 7,
        "board": board | {"food": cells(food), "hazards": cells(hazards)},
        "you": you or snakes[0],
    }
