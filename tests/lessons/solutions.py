"""Makes right and wrong solutions out of a lesson's worked answer, and checks them."""

import ast
import copy

from gridcade._core.rng import Rng
from gridcade.lessons._checking import Checker
from gridcade.lessons._lesson import BUNDLED, load_lesson
from gridcade.lessons._runs import Exercises, Run
from gridcade.lessons._shrinking import Case
from gridcade.snake import Game, built_in_bot

SWAPS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mod: ast.FloorDiv,
    ast.Or: ast.And,
    ast.And: ast.Or,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.Lt: ast.Gt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
}


class Solutions:
    def __init__(self, name):
        self.folder = BUNDLED / name
        self.lesson = load_lesson(self.folder)
        self.exercises = Exercises(self.lesson)
        self.answer, self.starter = self.lesson.source("answer"), self.lesson.source("starter")
        self.steps = range(1, len(self.lesson.steps) + 1)

    def edited(self, *changes, source=None):
        """The answer with texts replaced. `changes` are an old text, its new one, and so on."""
        source = source or self.answer
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in source
            source = source.replace(old, new)
        return source

    def kind(self, step):
        return self.exercises.named(self.lesson.steps[step - 1].exercise)

    def failure(self, step, source):
        return Checker(self.exercises, self.kind(step), source).first_failure()

    def first_failure(self, source, steps=None):
        """The number of the first step that fails and its failure, or else None."""
        found = ((step, self.failure(step, source)) for step in steps or self.steps)
        return next((each for each in found if each[1]), None)

    def checked_moves(self, step):
        """The step's exercise after each move of each checked game of the answer."""
        kind = self.kind(step)
        for board in range(kind.boards):
            for seed in range(kind.games):
                game, rng = Run(self.exercises, kind, self.answer, Case(board, seed)), Rng(seed)
                while game.is_going and len(game.case.moves) < kind.most_moves:
                    game.move_as_suggested(rng)
                    yield game.exercise

    def mutants(self):
        """The answer with one operator or number changed, or one statement dropped."""
        tree = ast.parse(self.answer)
        for index in range(len(list(ast.walk(tree)))):
            twin = copy.deepcopy(tree)
            node = list(ast.walk(twin))[index]
            line = getattr(node, "lineno", None)
            if _mutate(node):
                yield self.answer.split("\n")[line - 1].strip(), ast.unparse(twin)

    def survivors(self):
        """The lines whose mutants pass their own step, in a lesson with one function a step."""
        ours = ast.parse(self.answer).body
        for line, source in self.mutants():
            pairs = zip(ours, ast.parse(source).body, strict=True)
            place = [ast.dump(old) == ast.dump(new) for old, new in pairs].index(False)
            step = place - (len(ours) - len(self.steps)) + 1
            # A class comes before the functions, and any step may catch its mutant.
            kinds = map(self.kind, [step] if step > 0 else self.steps)
            checkers = (Checker(self.exercises, kind, source) for kind in kinds)
            if not any(game.mistake for each in checkers for game in each._games(source)):
                yield line


def game_of(variant, steps):
    """A bot's game with seed 1, and the letters of its moves."""
    game, bot, moves = Game(variant, seed=1), built_in_bot("medium"), ""
    while len(moves) < steps and not game.over:
        way = bot(game.view())
        game.step(way)
        moves += way[0]
    return game, moves


def _mutate(node):
    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in SWAPS:
            node.op = SWAPS[type(op)]()
        case ast.Compare(ops=[op]):
            node.ops = [SWAPS[type(op)]()]
        case ast.Constant(value=int(value)):
            node.value = not value if isinstance(value, bool) else value + 1
        case ast.Assign() | ast.Expr() | ast.Return() | ast.Break():
            node.__class__ = ast.Pass
        case _:
            return False
    return True
