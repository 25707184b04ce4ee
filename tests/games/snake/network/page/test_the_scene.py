"""The page's picture of a round, fed in a real browser by a host on a clock that the test winds."""

import json
import random

import pytest

from gridcade._games.snake.network.host.page_server import FOLDER
from gridcade._games.snake.network.host.setup import Setup
from gridcade.snake import VARIANTS
from gridcade.snake._facade import cells_of, load_variant
from tests.support.mixes import MIXES, battlesnake_game, mixed_game
from tests.support.network import Table, setup_of

# A scene and a painter of the page's own, which hear what the test hands them.
RIG = """async () => {
  const [{ Round }, { Scene }, { Painter }] = await Promise.all(
    ["round", "scene", "draw/painter"].map((name) => import(`./source/${name}.js`)));
  const painter = new Painter(document.body.appendChild(document.createElement("canvas")));
  document.body.lastChild.style.width = "200px";
  document.body.lastChild.style.height = "150px";
  window.hear = (json, id, now, roundTrip) => {
    for (const message of JSON.parse(json)) {
      if (message.type === "round") {
        window.scene = new Scene(new Round(message, id, now), { roundTrip });
      }
      if (message.type === "step") scene.receive(message, now);
      if (message.type === "result") scene.finish(message, now);
    }
    scene.update(now);
  };
  window.paint = (now) => painter.draw(scene, now);
}"""
REPLAY = """([messages, id]) => {
  JSON.parse(messages).forEach((message, n) => {
    hear(JSON.stringify([message]), id, 200 * n, 150);
    if (n % 4 === 0 || message.events) paint(200 * n + 50);
  });
  const { snakes, things, bonus, ways, step } = scene.round;
  const sorted = Object.entries(things).map(([k, cells]) => [k, [...cells].sort((a, b) => a - b)]);
  return { snakes, things: Object.fromEntries(sorted), bonus, ways, step };
}"""


@pytest.fixture
def rig(still_host, phone, monkeypatch):
    page = phone(still_host().links[0])
    page.route(
        "**/source/**",
        lambda route: route.fulfill(path=FOLDER / route.request.url.split("source/")[1]),
    )
    page.evaluate(RIG)
    monkeypatch.setattr("secrets.randbits", lambda _: 7)
    monkeypatch.setattr("gridcade._games.snake.network.protocol.limits.COUNTDOWN", 0.5)
    return page


def test_it_follows_and_draws_any_mix_of_rules(rig):
    for seed, mix in enumerate([mixed_game] * (MIXES // 3) + [battlesnake_game] * 3):
        rng = random.Random(seed)
        while len((mixed := mix(rng)).snakes) < 2:
            pass
        variant = load_variant(rng.choice(VARIANTS))._replace(rules=mixed.rules)
        table = Table(Setup(variant, 10), ["medium"] * (len(mixed.snakes) - 1))
        visitor = table.visit()
        game, playing = table.start(), table.playing
        while table.playing and game.steps < 60:
            visitor.say(
                {"type": "turn", "way": rng.choice("urdl"), "id": game.steps + 1, "step": 0}
            )
            table.move()
        heard = [each for each in visitor.heard if each["type"] in ("round", "step", "result")]
        seen = rig.evaluate(REPLAY, [json.dumps(heard), visitor.member.id])
        whole = json.loads(json.dumps(playing.describe(0)))
        whole["things"] = {kind: sorted(cells) for kind, cells in whole["things"].items()}
        assert seen == {key: whole[key] for key in seen}, seed


# Paints one frame, and returns how many words are on it and the pieces that they touch.
HIDDEN = """async ([messages, id, width, height]) => {
  const { Camera } = await import("./source/draw/camera.js");
  const { headOf } = await import("./source/draw/snakes.js");
  const canvas = document.body.lastChild, context = canvas.getContext("2d"), words = [];
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  context.fillText = (text, x, y) => {
    const ink = context.measureText(text);
    words.push([x - ink.actualBoundingBoxLeft, x + ink.actualBoundingBoxRight,
      y - ink.actualBoundingBoxAscent, y + ink.actualBoundingBoxDescent]);
  };
  hear(messages, id, 0, 0);
  paint(0);
  paint(400);
  words.length = 0;
  paint(400);
  const { snakes, mine, things, field } = scene.round;
  const head = headOf(scene, snakes.indexOf(mine), 1);
  const { origin, size } = new Camera().view(canvas, field, head, 0, true);
  const lists = [field.obstacles, ...Object.values(things), ...snakes.map((s) => s.cells)];
  const hidden = lists.flatMap((cells) => [...cells]).filter((cell) => {
    const x = origin.x + field.point(cell).x * size, y = origin.y + field.point(cell).y * size;
    return words.some(([l, r, t, b]) => l < x + size && r > x && t < y + size && b > y);
  });
  return [words.length, hidden, scene.round.countdown(400)];
}"""


def test_no_name_or_countdown_hides_a_piece(rig):
    words_seen = 0
    for seed in range(40):
        rng = random.Random(seed)
        while len((mixed := mixed_game(rng)).snakes) < 2:
            pass
        variant = load_variant(rng.choice(VARIANTS))._replace(rules=mixed.rules)
        table = Table(Setup(variant, 10), ["medium"] * (len(mixed.snakes) - 1))
        visitor = table.visit()
        table.start()
        first = next(each for each in visitor.heard if each["type"] == "round")
        heard = json.dumps([first | {"starts_in_ms": 3000}])
        size = rng.choice([(352, 300), (382, 420), (300, 160), (380, 600)])
        words, hidden, countdown = rig.evaluate(HIDDEN, [heard, visitor.member.id, *size])
        assert (hidden, countdown) == ([], 3), seed
        words_seen += words
    assert words_seen > 60


def test_under_lag_a_u_turn_shows_at_once_and_is_made_where_it_was_drawn(rig):
    rng = random.Random(1)
    table = Table(setup_of("wrap", 15, width=120, height=120, mode="survival"), ["easy"])
    visitor = table.visit(lag=lambda: rng.uniform(0.04, 0.06))
    snake, drawn, real = table.start().snakes[0], [], []

    def run(steps):
        """Until the page has heard of so many more."""
        for _ in range(steps):
            visitor.heard.clear()
            while not visitor.latest("step"):
                table.loop.wind(0.002)
                if cells_of(snake) not in real:
                    real.append(cells_of(snake))
            news = [json.dumps(visitor.heard), visitor.member.id, 1000 * table.loop.now, 110]
            # A moment later, by when even a step that came early is shown.
            show = "(news) => (hear(...news), scene.update(news[2] + 40), scene.figures[0].cells)"
            drawn.append(rig.evaluate(show, news))

    run(4)
    aside, back = {"u": "rd", "r": "dl", "d": "lu", "l": "ur"}[snake.heading.name[0].lower()]
    turns = rig.evaluate("(ways) => [...ways].map((way) => scene.steer(way))", aside + back)
    assert rig.evaluate("scene.figures[0].way") == aside
    for turn in turns:
        visitor.say({"type": "turn", **turn})
    run(1)
    assert drawn[-1][0] - drawn[-1][1] == {"u": -120, "r": 1, "d": 120, "l": -1}[aside]
    run(5)
    table.move(2)
    assert snake.heading.name[0].lower() == back
    assert [cells for cells in drawn[:-2] if cells not in real] == []
