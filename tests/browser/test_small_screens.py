"""On a phone, every page and dialog can be read and used whole, in each language."""

from collections import Counter
from functools import partial
from itertools import combinations

import pytest

from gridcade._core.language import LANGUAGES, use_language
from gridcade._editor.opening import open_editor
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.display import Display
from gridcade._pixels.image import use_toolkit
from gridcade._pixels.rect import Rect
from gridcade._ui import view
from gridcade._ui.actions import Action
from gridcade._window import fonts
from tests.support.pixels import Recorded, Recorder
from tests.support.tour import screens

# Sizes in points, each with a density and whether a finger is in use.
PHONES = [(360, 640, 1, True), (640, 360, 3, True), (360, 640, 2.625, False), (640, 360, 1, False)]
ABOVE_THE_KEYBOARD = [(360, 320, 2, True), (640, 180, 2, True)]
TABLET = (1024, 768, 2, True)
LEAST_TEXT, LEAST_TAP = 13.5, 39.5
# Round a board, room goes to the board: a figure's label is smaller, and so is a diagram's index.
LEAST_LABEL, LEAST_INDEX = 11.5, 9.5
# Other people's names are cut to their column. The site has no lobby.
MAY_BE_CUT = "Zed"
WITH_BOARDS = view.Play | view.Lesson | view.StepPage


class Typesetter(Recorder):
    """A recorder that measures with the real fonts, and knows what each sprite of text says."""

    def __init__(self):
        super().__init__()
        self.texts = {}

    def measure(self, words, size, face):
        return fonts.measure(words, size, face)

    def text(self, words, size, colour, face):
        sprite = super().text(words, size, colour, face)
        self.texts[sprite.number] = words, size, sprite.width, sprite.height
        return sprite


class NotingCanvas(Canvas):
    """A canvas that notes what is left of each text that it cuts short."""

    cuts = ()

    def cut(self, words, *details):
        short = super().cut(words, *details)
        self.cuts += (short,) if short != words else ()
        return short


class Sight:
    """All that a player sees of the top page or dialog, by scrolling from its top to its end."""

    def __init__(self, recorder, frame, width, height, density, on_touch):
        self.density, self.on_touch = density, on_touch
        self.inks = []  # The words of the last frame, each with its rectangle.
        self.texts = {}  # By their words and place on the page: whether each was ever seen whole.
        self.targets = {}  # By action and focus: the shorter side, when most of it was in sight.
        image = recorder.opaque((round(width * density), round(height * density)))
        display = Display()
        display.draw(Canvas(image, 0, is_calm=True, density=density), frame, muted=False)
        display.scroll.move(-display.scroll.most)
        while True:
            recorder.calls.clear()
            self.canvas = NotingCanvas(image, 1, is_calm=True, density=density)
            self.canvas.on_touch = on_touch
            display.draw(self.canvas, frame, muted=False)
            self._read(recorder, frame, display.scroll.offset)
            self._feel()
            if not display.scroll.move(display.scroll.area.height // 3):
                break

    def _read(self, recorder, frame, offset):
        calls = [call for call in recorder.calls if call[1] == self.canvas.image.number]
        if frame.dialog:  # It is drawn after its veil.
            calls = calls[max(n for n, call in enumerate(calls) if call[0] == "put_faded") :]
        clip, inks = None, []
        self.inks, has_board = inks, isinstance(frame.dialog or frame.page, WITH_BOARDS)
        for kind, _, first, *rest in (call for call in calls if call[0] in ("clip", "put")):
            if kind == "clip":
                clip = first
            elif first in recorder.texts:
                (words, size, width, height), (x, y) = recorder.texts[first], rest[0]
                ink = Rect(x, y + (height - size) // 2, width, size)
                least = LEAST_LABEL if any(char.islower() for char in words) else LEAST_INDEX
                assert size >= int((least if has_board else LEAST_TEXT) * self.density), words
                is_title = has_board and words.rstrip("…") in frame.page.title
                assert words not in self.canvas.cuts or MAY_BE_CUT in words or is_title, words
                is_whole = not words or (clip or self.canvas.rect).encloses(ink)
                place = words, x, y + (offset if clip else 0)
                self.texts[place] = self.texts.get(place) or is_whole
                inks.append((words, ink.clip(clip or ink)))
        if not frame.notice:
            assert [(a, b) for a, b in combinations(inks, 2) if a[1].overlaps(b[1])] == []

    def _feel(self):
        regions = [region._replace(rect=Rect(*region.rect)) for region in self.canvas.regions]
        assert [r for r in regions if not self.canvas.rect.encloses(r.rect)] == []
        # Rounding may leave neighbours sharing one line of pixels.
        shared = ((a, b, a.rect.clip(b.rect)) for a, b in combinations(regions, 2))
        assert [(a, b) for a, b, both in shared if min(both.size) > 1] == []
        for rect, action, focus, _ in regions:
            side = min(rect.size) / self.density
            self.targets[action, focus] = max(side, self.targets.get((action, focus), 0))


def parts_of(top):
    match top:
        case view.Menu():
            shelves = [button for shelf in top.shelves for button in shelf.buttons]
            return [*filter(None, [top.lead]), *shelves]
        case view.Listing():
            return [*top.rows, *filter(None, [top.button]), view.Text(top.note)]
        case view.Gallery():
            places = top.shape.page_of(top.focus, top.total)
            cards = (view.Button(view.Nth(n), top.card(n).title) for n in places)
            return [*cards, view.Text(top.subtitle), view.Text(top.note)]
        case view.Lobby():
            return [*top.buttons, top.status, view.Text(top.link)]
        case view.StepPage():
            tabs, tab = top.shown_tabs()
            is_on_code = top.reader.has_code_tab and tab == "code"
            texts = [each for each in top.passages if hasattr(each, "text") and not is_on_code]
            ticks = [view.Button(tick.id, "") for tick in top.ticks]
            return [*tabs, *ticks, *texts, *top.buttons, top.status]
        case view.Invitation():
            return [view.Text(top.link), view.Text(top.note)]
    return top.widgets


def letters(part):
    """Counts the characters that must be shown, however they are wrapped."""
    fields = (getattr(part, name, "") for name in ("title", "text", "label", "detail", "value"))
    rows = part.rows if isinstance(part, view.Table) else [getattr(part, "cells", ())]
    return Counter("".join([*fields, *map("".join, rows)]).replace(" ", ""))


def check(sight, top):
    assert [place for place, is_whole in sight.texts.items() if not is_whole] == []
    assert {key: side for key, side in sight.targets.items() if side < LEAST_TAP} == {}
    parts, seen = parts_of(top), [words for words, _, _ in sight.texts]
    wanted = sum(map(letters, parts), letters(view.Text(getattr(top, "title", ""))))
    assert wanted - Counter("".join(seen)) == Counter()
    reached = {id for pair in sight.targets for id in pair}
    assert {part.id for part in parts if hasattr(part, "id")} <= reached
    # Enter's work is done by pressing the thing itself, and a dialog's buttons may do Esc's.
    buttons = [part for part in parts if isinstance(part, view.Button)]
    labels = {button.label.casefold() for button in buttons}
    commands = {hint.id for hint in top.hints if hint.id and hint.label.casefold() not in labels}
    assert commands - reached <= {Action.ACCEPT, *([Action.BACK] if Action.NO in reached else [])}
    ways_back = {Action.BACK, Action.NO, *([] if buttons else [Action.ACCEPT])}
    assert ways_back & reached or any(
        h.id == Action.BACK for h in top.hints if h.id not in commands
    )
    if sight.on_touch and not isinstance(top, view.Listing):
        assert {hint.key for hint in top.hints if hint.id} & set(seen) == set()


def check_board(sight, page):
    assert [place for place, is_whole in sight.texts.items() if not is_whole] == []
    assert {key: side for key, side in sight.targets.items() if side < LEAST_TAP} == {}
    is_lesson = isinstance(page, view.Lesson)
    told = page.story if is_lesson else filter(None, [page.notice])
    seen = "".join(words for words, _ in sight.inks)
    assert sum(map(letters, told), Counter()) - Counter(seen) == Counter()
    controls = [*page.hints, *page.panel, *([] if is_lesson else page.tools)]
    reached = {id for pair in sight.targets for id in pair}
    assert {each.id for each in controls if getattr(each, "id", "")} <= reached
    for board in (Rect(*region.rect) for region in sight.canvas.regions if region.cell_at):
        # A painter's own words are snakes' names, which it puts on empty cells, and points won.
        own = {*getattr(page.board, "labels", {}).values(), getattr(page.board, "exit_label", "")}
        over = {words for words, ink in sight.inks if ink.overlaps(board) and words[0] not in "+-"}
        assert over <= own
        filled = max(board.width / sight.canvas.rect.width, board.height / sight.canvas.rect.height)
        assert page.hood or filled > 0.6


@pytest.mark.parametrize(
    "code", [pytest.param(c, marks=[] if c == "ru" else [pytest.mark.long]) for c in LANGUAGES]
)
def test_nothing_is_cut_off_or_out_of_reach(code, tmp_path, monkeypatch):
    monkeypatch.setenv("USER", "Ala")
    use_language(code)
    use_toolkit(recorder := Typesetter())
    faults, kinds, scrolled = [], set(), 0
    make = partial(Recorded, size=(360, 640), density=1, on_touch=True)
    for name, player in screens(make, tmp_path):
        frame = player.app.frame()
        top = frame.dialog or frame.page
        kinds.add(type(top))
        has_board = isinstance(top, view.Play | view.Lesson)
        others = [] if has_board else [TABLET, *(ABOVE_THE_KEYBOARD if player.app.typing else [])]
        for phone in [*PHONES, *others]:
            try:
                (check_board if has_board else check)(sight := Sight(recorder, frame, *phone), top)
                scrolled += any(y > sight.canvas.rect.height for _, _, y in sight.texts)
                if player.app.typing and phone in PHONES[:2]:
                    lowest = max(
                        region.rect.y + region.rect.height for region in sight.canvas.regions
                    )
                    assert lowest <= sight.canvas.rect.height / 2
            except AssertionError as fault:
                faults.append(f"{name} {phone}: {str(fault)[:300]}")
    assert not faults, "\n".join(faults)
    assert (len(kinds), scrolled > 20) == (10, True)


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_editors_figures_fit_beside_a_level_with_a_solution(code, write):
    use_language(code)
    use_toolkit(recorder := Typesetter())
    level = "##########\n#@$     .#\n" + "#        #\n" * 5 + "##########\n"
    file = write("a.sok", f"{level}\nSolution\nduRRRRRR\n")
    player = Recorded(partial(open_editor, file=str(file)), size=(640, 360), on_touch=True)
    frame = player.app.frame()
    assert len(frame.page.panel) == 2
    for phone in PHONES:
        check_board(Sight(recorder, frame, *phone), frame.page)
