"""Reading and wrapping a lesson's text."""

from hypothesis import given
from hypothesis import strategies as st

from gridcade._terminal.canvas import columns
from gridcade._ui.teaching.prose import CodeLines, Run, paragraph_of, read_prose, wrapped


def lines(text, width):
    rows = wrapped(paragraph_of(text), width, lambda run: columns(run.text))
    return ["".join(run.text for run in row) for row in rows]


def test_paragraphs_items_spans_and_blocks():
    text = "Use `xs`\nnow.\n\n```python\nif a:\n\n\tb\n```\nSo:\n- one\n- a ` two"
    first, block, *items = read_prose(text)
    assert first.runs == (Run("Use "), Run("xs", True), Run(" now."))
    assert block == CodeLines(("if a:", "", "    b"))
    assert [item.text for item in items] == ["So:", "- one", "- a ` two"]


def test_code_stays_whole_and_keeps_its_punctuation():
    assert lines("Then call `f(a, b)`, please.", 16) == ["Then call", "f(a, b), please."]


def test_a_cell_stays_whole():
    assert lines("It is on (2, 1).", 12) == ["It is on", "(2, 1)."]


def test_chinese_breaks_anywhere_but_before_its_punctuation():
    assert lines("蛇头在\n前面，蛇尾（后）。", 10) == ["蛇头在前", "面，蛇尾", "（后）。"]


@given(st.text("ab `,(蛇。（\n", max_size=60), st.integers(2, 20))
def test_no_line_is_too_long_and_nothing_is_lost(text, width):
    rows = lines(text, width)
    assert all(columns(row) <= width for row in rows)
    assert "".join("".join(rows).split()) == "".join(paragraph_of(text).text.split())
