"""Escape sequences, however they are parted or run together, are never taken for keys."""

import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridcade._terminal.inputs import Key, Mouse, Notice, Paste, Wheel, translate
from gridcade._terminal.sequences import Splitter
from tests.support.terminal import ESC, GRIDCADE, UP

IGNORED = {
    "OSC ended by BEL": "\x1b]11;rgb:dddd/aaaa/0000\x07",
    "OSC ended by ST": "\x1b]52;c;ZGRkcQ==\x1b\\",
    "OSC of a title": "\x1b]lwasd ц\x1b\\",
    "DCS": "\x1bP1$r0;1m\x1b\\",
    "DCS of a version": "\x1bP>|XTerm(390)\x1b\\",
    "APC": "\x1b_Gi=31;OK\x1b\\",
    "PM": "\x1b^wasd\x1b\\",
    "SOS": "\x1bXwasd\x1b\\",
    "device attributes": "\x1b[?64;1;2c",
    "a mode's state": "\x1b[?2004;1$y",
    "an ANSI mode's state": "\x1b[4;2$y",
    "unknown CSI": "\x1b[99;1:2 z",
    "unknown SS3": "\x1bOz",
    "unknown SS3 with a modifier": "\x1bO5z",
    "the middle button": "\x1b[<1;3;2M",
    "a paste's end alone": "\x1b[201~",
}
KNOWN = {
    UP: Key("up"),
    "\x1bOB": Key("down"),
    "\x1b[5~": Key("pgup"),
    "\x1bOP": Key("f1"),
    "\x1b[<0;3;2M": Mouse(2, 1, dragging=False),
    "\x1b[<64;3;2M": Wheel(1),
    "\x1b[O": Notice.UNFOCUSED,
    "\x1b[200~dц\x1b[Aq\x1b[201~": Paste("dц\x1b[Aq"),
}
# Prints each input on a line of its own.
ECHO = """
from gridcade._terminal.console import Console
with Console() as console:
    console.write("ready\\r\\n")
    while True:
        for each in console.read(None):
            console.write(f"got {each!r}\\r\\n")
"""


class Echo:
    def __init__(self, terminal):
        self.terminal = terminal(command=(sys.executable, "-c", ECHO)).wait("ready")

    def gives(self, inputs, *parts):
        """Send the parts, each for a read of its own, and then a key that marks the end."""
        start = len(self.terminal.output)
        for part in parts:
            self.terminal.send(part).read(0.04)
        self.terminal.send("!").wait(lambda: b"text='!')" in self.terminal.output[start:])
        lines = self.terminal.output[start:].decode().splitlines()
        assert lines == [f"got {each!r}" for each in (*inputs, Key("!", "!"))]


@pytest.fixture
def echo(terminal):
    return Echo(terminal)


@pytest.mark.parametrize("name", IGNORED)
def test_what_is_no_key_is_dropped_whole(echo, name):
    data = IGNORED[name].encode()
    echo.gives([Key("a", "a"), Key("b", "b")], b"a" + data + b"b")
    echo.gives([], data[:2], data[2:-1], data[-1:])
    echo.gives([Key("esc")], ESC.encode() + data)


@pytest.mark.parametrize("sequence", KNOWN, ids=repr)
def test_a_sequence_after_esc_or_in_parts_is_itself(echo, sequence):
    echo.gives([Key("esc"), KNOWN[sequence]], ESC + sequence)
    echo.gives([Key("esc"), Key("esc"), KNOWN[sequence]], ESC + ESC + sequence)
    echo.gives([KNOWN[sequence]], sequence[:2], sequence[2:-1], sequence[-1:])


@pytest.mark.parametrize(
    ("sequences", "inputs"),
    [
        ("[H OH [1~ [7~ [1;2H", [Key("home")]),
        ("[F OF [4~ [8~", [Key("end")]),
        ("OP [11~ [[A O2P", [Key("f1")]),
        ("[15~ [15;2~ [[E", [Key("f5")]),
        ("[24~", [Key("f12")]),
        ("OM", [Key("enter")]),
        ("Ot", [Key("4")]),
        ("[<32;3;2M", [Mouse(2, 1, dragging=True)]),
        ("[<0;3;2m", [Mouse(2, 1, dragging=False, released=True)]),
        ("[<34;3;2M", [Mouse(2, 1, dragging=True, is_right=True)]),
        ("[<65;3;2M", [Wheel(-1)]),
        ('[<2;3;2m [M##"', [Mouse(2, 1, dragging=False, released=True, is_right=True)]),
        ("[1;5A [I [<4;3;2M [<35;3;2M [<0;-1;2M", []),
    ],
)
def test_each_terminals_way_to_send_an_input(sequences, inputs):
    for sequence in sequences.split():
        assert translate(ESC + sequence) == inputs


def test_a_mouse_report_in_raw_bytes_is_not_text(echo):
    echo.gives([Mouse(175, 99, dragging=False)], b"\x1b[M \xd0", b"\x84")


def test_a_letter_parted_between_reads_is_one_key(echo):
    echo.gives([Key("w", "ц")], b"\xd1", b"\x86")


@pytest.mark.parametrize("char", "y[O]P")
def test_esc_and_a_quick_key_are_both_keys(echo, char):
    echo.terminal.send(ESC + char).wait(repr(Key(char.lower(), char)))
    assert repr(Key("esc")) in echo.terminal.text


def test_a_sequence_that_another_breaks_off_is_dropped(echo):
    echo.gives([Key("up"), Key("up")], f"\x1b]11;rgb:dd{UP}\x1b[1;{UP}")


def test_ctrl_c_works_within_a_reply_that_never_ends(terminal):
    assert terminal().wait("Push every box").send("\x1b]11;rgb\x03").finish() == 130


def test_a_reply_does_not_move_the_player(terminal, write):
    game = terminal("sokoban", write("a.xsb", "######\n#  $.#\n# @  #\n######")).wait("Moves 0")
    game.send("".join(IGNORED.values()) + "w").wait("Moves 1").read(0.1)
    assert "Moves 1  Pushes 0" in game.text


def test_piped_levels_are_played_with_keys_from_the_terminal(terminal, write):
    path = write("a.xsb", "#####\n#@$.#\n#####")
    command = ("sh", "-c", 'cat "$0" | "$@" sokoban -', str(path), *GRIDCADE)
    assert "1 move" in terminal(command=command).wait("Moves 0").send("d").wait("solved").text


@given(st.lists(st.sampled_from([*KNOWN, *IGNORED.values(), *"aц[O", ESC + UP])), st.data())
def test_where_the_reads_fall_makes_no_difference(pieces, data):
    stream = "".join(pieces).encode()
    cuts = sorted(data.draw(st.lists(st.integers(0, len(stream)))))
    parts = [stream[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    splitter = Splitter("utf-8")
    found = [piece for part in parts for piece in splitter.feed(part, now=0)]
    assert found == Splitter("utf-8").feed(stream, now=0)
    assert len(found) == len(pieces) + pieces.count(ESC + UP)


@pytest.mark.parametrize(
    ("start", "pieces"),
    [
        (b"\x1b", [ESC]),
        (b"\x1b]11;rgb", []),
        (b"\x1b[1;", []),
        (b"\x1b[200~wasd", ["\x1b[200~wasd\x1b[201~"]),
    ],
)
def test_keys_work_again_when_the_rest_never_comes(start, pieces):
    splitter = Splitter("utf-8")
    assert splitter.feed(start, now=0) == splitter.feed(b"", now=0.01) == []
    assert splitter.feed(b"", now=splitter.deadline) == pieces
    assert (splitter.feed(b"w", now=2), splitter.deadline) == (["w"], None)


def test_the_rest_of_a_sequence_that_comes_long_after_its_esc_is_not_letters():
    splitter = Splitter("utf-8")
    splitter.feed(b"\x1b", now=0)
    assert splitter.feed(b"", now=0.1) == [ESC]
    assert splitter.feed(b"[A", now=0.2) == [UP]
