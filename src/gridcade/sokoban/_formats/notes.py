"""Parses the lines between boards: "Key: value" lines, remarks, separators and moves."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

# Starts each line from inside a comment block, which is a note whatever it looks like.
IN_BLOCK = "\0"
# A comment block ends before the next opens, so one that was never closed swallows no board.
COMMENT_BLOCK = (
    r"(?i:[ \t]*+comment[:：][ \t]*+"
    r"(?P<comment>[^\n]*+\n(?:(?![ \t]*+comment(?:[:：]|[_-]end))[^\n]*+\n)*+)"
    r"[ \t]*+comment[_-]end[:：]?[ \t]*+\n)"
)
# Whatever follows one of these keys is its value, even a board or markup.
VERBATIM_KEY = r"(?:Title|Author|Collection|Caption): "
# Keys that can name a level in place of a title line, the best first.
NAMING_KEYS = ("title", "name", "level", "maze", "puzzle", "stage", "id")
_OTHER_WORDS = {
    "title": "titre titel título titulo titolo tytuł název название заголовок назва "
    "标题 標題 题目 タイトル 題名 제목",
    "name": "nom nombre nome naam nazwa имя 名称 名稱 名字 关卡名 关卡名称 名前 이름",
    "author": "auteur autor autore автор 作者 制作者 저자 작성자 작가",
    "level": "niveau nivel nível livello poziom уровень 关卡 關卡 レベル 레벨",
    "solution": "lösung solución solução soluzione oplossing rozwiązanie решение 答案 解法 解答",
    "game": "variant tessellation",
}
_IN_ENGLISH = {word: key for key, words in _OTHER_WORDS.items() for word in words.split()}

# A key may follow the signs of a remark, a heading, an item of a list or bold text.
_KEY_START = r"[;；/#%*\s-]*+"
_KEY = re.compile(rf"{_KEY_START}(\w[\w -]{{0,30}}+)\**+([:：=])(?:\*\*)?+\s*+(.*)")
_KEYS_WITH_EQUALS = ("title", "author", "collection", "game")
_KEY_IN_CAPITALS = re.compile(r"(?:;|//)\s*+(AUTHOR|TITLE|COMMENT|COPYRIGHT|DATE)(\s)\s*+(.*)")
MOVES = re.compile(r"(?=.*[lurdLURD\[])[lurdLURD0-9()\[\]* \t]++\\?")
_SOLUTION = "|".join(["solution", *_OTHER_WORDS["solution"].split()])
_LABELLED_MOVES = re.compile(
    rf"{_KEY_START}((?i:(?:best )?(?:{_SOLUTION}|save ?game|snapshot)).{{0,200}}?)"
    r"\**+[:：](?:\*\*)?+\s*+`*+([^:：`]++)`*+"
)
LABEL = re.compile(rf"(?i)(best )?({_SOLUTION}|save|snapshot)[^:：(]*+(\(.*\))?[:：]?")
REMARKS = (";", "；", "//")
HEADING = re.compile(r"#{1,6} ")
QUOTES = {"'": "'", '"': '"', "“": "”", "„": "”", "«": "»", "「": "」"}
NUMBER_AND_NAME = re.compile(r"(?:;|//)[;\s]*+([0-9]++)\n('.*)")
# One sign over and over, or a few in turn. Short ones such as "???" and "; ***" can be titles.
_RULE = re.compile(
    r"(?:;|//)[;/\s]*+(?:---|===)?|--|==|([^\w\s?!;]|_)(?:\s?\1){2,}+|-\s++-|#[# ]++"
    r"|(?=[\W_]*+$).{0,4}?(?:(\S)\2{3}|(\S.{1,2}?)\3{2}).*|([^\slurdLURD0-9])\4{4,}+|([0-9])\5{7,}+"
)


class Line(NamedTuple):
    """A line of a file, or a part of one."""

    at: int  # Its place in the file, from 0.
    text: str


EMPTY_LINE = Line(0, "")  # Shared by all blank lines, to save memory.


def is_rule(text: str) -> bool:
    """Whether it is a line such as "-----", which only parts or underlines other lines."""
    return not text.startswith(IN_BLOCK) and _RULE.fullmatch(text) is not None


@lru_cache(256)  # A level's lines are searched for one key after another.
def key_of(text: str) -> tuple[str, str] | None:
    """The key, in lower case and in English, and the value of a line such as "Author: Ann"."""
    found = _KEY.fullmatch(text) or _KEY_IN_CAPITALS.fullmatch(text)
    if found is None:
        return None
    word = found[1].rstrip().lower()
    key = _IN_ENGLISH.get(word, word)
    return (key, found[3]) if found[2] != "=" or key in _KEYS_WITH_EQUALS else None


def value_of(notes: Iterable[str], key: str) -> str | None:
    pairs = filter(None, map(key_of, notes))
    return next((value for name, value in pairs if name == key), None)


def take_value(lines: list[Line], key: str) -> Line | None:
    """Remove the first `key: value` line, and return it with only its value."""
    for position, line in enumerate(lines):
        if line.text and (pair := key_of(line.text)) and pair[0] == key:
            del lines[position]
            return Line(line.at, pair[1])
    return None


def bare(text: str) -> str:
    """A title without the marks of a remark or a heading, and without its quotes."""
    if text[:2] == "//":
        title = text.lstrip("/ \t")
    elif text[:1] == "#" and HEADING.match(text):
        title = text.lstrip("#").lstrip(" ")
        if title.rstrip("#").endswith(" "):
            title = title.rstrip("#").rstrip()
    else:
        title = text.lstrip(";； \t\u3000")
    return title[1:-1] if len(title) > 2 and QUOTES.get(title[0]) == title[-1] else title


def labelled_moves(text: str) -> tuple[str, str] | None:
    """The label and the moves of a line such as "Solution: rRR"."""
    found = _LABELLED_MOVES.fullmatch(text) if ":" in text or "：" in text else None
    return (found[1].rstrip(), found[2]) if found and MOVES.fullmatch(found[2]) else None


def join(lines: Iterable[Line]) -> str:
    """The lines as a note, without the empty lines and the rules round it."""
    texts = [line.text for line in lines]
    for _ in ("end", "start"):
        while texts and (not texts[-1] or (is_rule(texts[-1]) and "#" not in texts[-1])):
            texts.pop()
        texts.reverse()
    return "\n".join(texts).replace(IN_BLOCK, "").strip()
