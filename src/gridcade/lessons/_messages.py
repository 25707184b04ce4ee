"""Puts Python's errors into words that a beginner can act on."""

import ast
import builtins
import keyword
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from traceback import walk_tb
from types import FrameType

from gridcade._core.language import later, tr
from gridcade.lessons._guard import Stopped
from gridcade.lessons._surroundings import exit_message

_PLAIN_SIGNS = dict(zip("“”„«»‘’‚–—−×÷。、【】", '"""""\'\'\'---*/.,[]', strict=True))
_PLAIN_SIGNS |= {"≤": "<=", "≥": ">=", "≠": "!="}
_FOREIGN_NAMES = {"null": "None", "nil": "None", "this": "self", "length": "len"}
_FOREIGN_METHODS = {"push": "append", "add": "append", "delete": "remove"}
_COMPARE = later("To compare two values, write `==`. A single `=` stores a value.")

# The first pattern that is found in Python's own message chooses ours.
_SYNTAX = {
    "expected an indented block": later(
        "After a line that ends in `:`, the next line must be indented further. "
        "If there is nothing to do there yet, write `pass`."
    ),
    "unexpected indent": later(
        "This line is indented too far. Line it up with the other lines of its block."
    ),
    "unindent": later(
        "This line's indent matches no line above it. Use four spaces for each level."
    ),
    "tabs": later("This line's indent mixes tabs and spaces. Use four spaces for each level."),
    "expected ':'": later("Python expected a `:` at the end of this line."),
    "never closed": later("A bracket is opened on this line, and never closed."),
    "unmatched|does not match": later("A closing bracket on this line matches no opening one."),
    "unterminated": later("A text on this line has an opening quote, but no closing one."),
    "call to 'print'": later("`print` needs brackets, as in `print(x)`."),
    "outside (function|loop)|not properly in loop": later(
        "This line is outside the function or the loop that it belongs to. Check its indent."
    ),
    "forgot a comma": later("A comma or an operator seems to be missing on this line."),
}
_ERRORS = {
    "RecursionError": later(
        "A function keeps calling itself, and never stops. "
        "It needs a case in which it returns without calling itself."
    ),
    "ZeroDivisionError": later("This line divides by zero. `%` and `//` divide too."),
    "IndexError.*empty": later("This line takes an item out of a list that is empty."),
    "IndexError": later(
        "This line uses an index that is past the end. "
        "A list of 3 items has only the indexes 0, 1 and 2."
    ),
    "KeyError": later("This line looks for a key that is not there."),
    "TypeError.*NoneType": later(
        "A value on this line is `None`, which means nothing. "
        "A function gives `None` if it ends without `return`, and so do `append` and `insert`."
    ),
    "TypeError.*(indices.*float|'float'.*integer)": later(
        "This line needs a whole number. `/` always gives a fraction, so divide with `//`."
    ),
    "TypeError.*not callable": later(
        "This line calls something that is not a function. "
        "An index goes in square brackets, as in `xs[0]`."
    ),
    "TypeError.*(function|method)' object is not subscriptable": later(
        "A function is called with round brackets, as in `xs.pop(0)`."
    ),
    "TypeError.*tuple.*item assignment": later(
        "A tuple such as `(x, y)` cannot be changed. Make a new one instead."
    ),
    "TypeError.*(missing|takes|expected).* argument": later(
        "A call on this line gives a function too many or too few values."
    ),
    "(Type|Value)Error.*unpack": later(
        "The names on the left do not match the number of values that they are given."
    ),
    "TypeError": later("A value on this line is not of the kind that is needed there."),
    "ImportError|ModuleNotFoundError": later(
        "Python cannot find what this line imports. Check its spelling."
    ),
}


def printable(text: str) -> str:
    """A student's text without the characters that would steer a terminal or break a file."""
    return "".join(
        sign if sign == "\n" or unicodedata.category(sign) not in ("Cc", "Cs") else " "
        for sign in text.expandtabs(4)
    )


def frames_in(error: BaseException, file_name: str) -> list[tuple[FrameType, int]]:
    """The calls in this file that an error came through, with their lines. The last is deepest."""
    calls = walk_tb(error.__traceback__)
    return [(frame, line) for frame, line in calls if frame.f_code.co_filename == file_name]


def pythons_words(error: BaseException) -> str:
    """The last line of Python's traceback, without addresses, which differ from run to run."""
    try:
        text = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:  # A student's own class of error may not print.
        text = ""
    text = re.sub(r" at 0x\w+| \(/.*\)$", "", " ".join(str(text)[:200].split()))
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a slip for."""
    by_lower = {each.lower(): each for each in known if each.isidentifier() and each != name}
    found = get_close_matches(name.lower(), by_lower, n=1, cutoff=0.66)
    return by_lower[found[0]] if found else None


def with_guess(message: str, guess: str | None) -> str:
    return f"{message} {tr('Did you mean `{name}`?', name=guess)}" if guess else message


def explain_syntax(error: BaseException, line: str) -> str:
    """Why Python cannot read a file. `line` is the text of the line that it stopped at."""
    words = pythons_words(error)
    if odd := re.search(r"character .*U\+([0-9A-F]+)", words):
        sign = chr(int(odd[1], 16))
        plain = _PLAIN_SIGNS.get(sign) or unicodedata.normalize("NFKC", sign)
        if not sign.isprintable():
            return tr("This line has an invisible character or an odd space. Type it again.")
        if plain.isascii():
            return tr(
                "Python cannot read `{sign}`. Type the plain `{plain}` instead, "
                "with your keyboard set to English.",
                sign=sign,
                plain=plain,
            )
    bare = re.sub(r"\w\([^()]*\)|'[^']*'|\"[^\"]*\"|#.*", "", line)
    if not isinstance(error, IndentationError):
        if re.match(r"\s*else\s+if\b", bare):
            return tr("Python writes `else if` as one word, `elif`.")
        if re.search(r"&&|\|\||!(?!=)|\+\+\s*$|--\s*$", bare):
            return tr("Python writes `and`, `or` and `not` as words, and adds one with `+= 1`.")
        if re.match(r"\s*(if|elif|while|return)\b[^:]*[^=!<>:]=(?![=<>])", bare):
            return tr(_COMPARE)
    return _chosen(_SYNTAX, words) or _quoting(
        tr("Python cannot read this line. Look for a slip in it, or in the line before it."), words
    )


def explain(error: BaseException, frame: FrameType | None) -> str:
    """What an error means. `frame` is the student's deepest call."""
    words = pythons_words(error)
    name = re.search(r"'(\w+)'", words)
    if isinstance(error, SystemExit):
        return exit_message()
    if isinstance(error, UnboundLocalError) and name:
        return tr(
            "`{name}` is used here before this function has given it a value. Set it first, "
            "on every way to this line. To change a name from outside, write `global {name}`.",
            name=name[1],
        )
    if isinstance(error, NameError) and error.name and frame:
        message = tr("Python does not know the name `{name}` here.", name=error.name)
        return _unknown_name(message, error.name, frame)
    if isinstance(error, AttributeError) and error.name and "has no attribute" in words:
        return missing_field(error.obj, error.name)
    if unset := re.match(r"AttributeError: 'NoneType' object has no attribute '(\w+)", words):
        return missing_field(None, unset[1])  # Python names the field only when it is read.
    if isinstance(error, RecursionError):
        return tr(_ERRORS["RecursionError"])
    return _quoting(_chosen(_ERRORS, words) or tr("Your code stopped with an error here."), words)


def explain_index(tree: ast.Module, frame: FrameType, line: int) -> str | None:
    """Say which index on a line is out of range, and for what list, if that can be worked out."""

    def value_of(node: ast.expr) -> object:
        calls = (part.func for part in ast.walk(node) if isinstance(part, ast.Call))
        if any(ast.unparse(function) != "len" for function in calls):
            return None  # To call it again might change something.
        return eval(ast.unparse(node), frame.f_globals | dict(frame.f_locals))

    for node in ast.walk(tree):
        if isinstance(node, ast.Subscript) and node.lineno == line:
            with suppress(Exception, Stopped):
                items, index = value_of(node.value), value_of(node.slice)
                if not (isinstance(items, list | tuple | str) and isinstance(index, int)):
                    continue
                name = ast.unparse(node.value)
                if not items:
                    return tr(
                        "`{name}` is empty, so it has no index {index}.", name=name, index=index
                    )
                if not -len(items) <= index < len(items):
                    return tr(
                        "`{name}` has the indexes 0 to {last}, but this line asks for {index}.",
                        name=name,
                        last=len(items) - 1,
                        index=index,
                    )
    return None


def missing_field(owner: object, name: str) -> str:
    if owner is None:
        return tr(
            "The value before `.{name}` is `None`, so it has no `{name}`. Did a link lead past "
            "the last node, or did a function end without `return`?",
            name=name,
        )
    known = [each for each in dir(owner) if not each.startswith("_")]
    guess = _FOREIGN_METHODS.get(name) if isinstance(owner, list) else None
    if name in ("length", "len", "size") and isinstance(owner, list | tuple | str):
        guess = "len(...)"
    kind = getattr(owner, "__name__", type(owner).__name__)
    message = tr("This `{kind}` has no field or method called `{name}`.", kind=kind, name=name)
    if field := _field_inside({each: _field(owner, each) for each in known}, name):
        return with_guess(message, f".{field}")
    if guess := guess or nearest(name, known):
        return with_guess(message, guess)
    if type(owner).__module__ == "lesson":  # A class in the student's file.
        advice = tr("A field exists only once `self.{name} = ...` has run.", name=name)
        return f"{message} {advice}"
    return message


def _field(owner: object, name: str) -> object:
    with suppress(Exception, Stopped):  # A student's property may do anything.
        return getattr(owner, name)
    return None


def _field_inside(owners: dict[str, object], name: str) -> str | None:
    """Such as `queue.rear` for `rear`, if one of these objects has a field of that name."""
    for owner_name, owner in owners.items():
        is_object = type(owner).__module__ != "builtins" and not isinstance(owner, tuple)
        if is_object and owner_name.isidentifier() and name in dir(owner):
            return f"{owner_name}.{name}"
    return None


def _unknown_name(message: str, name: str, frame: FrameType) -> str:
    if field := _field_inside(dict(frame.f_locals), name):
        return with_guess(message, field)
    if name in ("random", "math", "time", "sys", "collections"):
        advice = tr("Put `import {name}` at the top of your file.", name=name)
        return f"{message} {advice}"
    theirs = [*frame.f_locals, *frame.f_globals]
    pythons = [*keyword.kwlist, *(each for each in vars(builtins) if each.islower())]
    guess = _FOREIGN_NAMES.get(name) or nearest(name, [*pythons, *theirs])
    return with_guess(message, guess)


def _chosen(messages: dict[str, str], words: str) -> str:
    return next((tr(text) for pattern, text in messages.items() if re.search(pattern, words)), "")


def _quoting(message: str, words: str) -> str:
    return f"{message} {tr('Python says: {error}', error=words)}"
