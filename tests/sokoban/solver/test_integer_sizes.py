"""C's `long` has 64 bits on Linux and 32 on Windows, so no kernel may compute with it.

Py_ssize_t is allowed: it is for sizes and indexes, and has 64 bits wherever a pointer has.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gridcade.sokoban import Level, Status, load_collection, solve
from gridcade.sokoban._solver.containers import COMPILED
from tests.support.puzzles import solves

ROOT = Path(__file__).parents[3]
LONG = r"(?<!long )\blong\b(?! long)"
IN_PYTHON = re.compile(r"""array\(\s*["'][lL]["']|cython\.(?:p+_)?[us]?long\b""")
IN_TYPES = re.compile(rf"{LONG}|\b[us]long\b")
IN_C = re.compile(rf"{LONG}|_long\b|\b(?:0x[0-9A-F]+|\d+)U?L\b")
# Cython starts with these the names of variables, temporaries and results in our own code.
OURS_IN_C = re.compile(r"\b__pyx_(?:v_|t_|r\b)")


def in_sources(root):
    kernels = list(root.glob("src/**/*.pxd"))
    files = [(path, IN_TYPES) for path in kernels]
    files += [(path.with_suffix(".py"), IN_PYTHON) for path in kernels]
    return [
        f"{path.name}: {line.strip()}"
        for path, pattern in files
        for line in path.read_text("utf-8").splitlines()
        if pattern.search(line.partition("#")[0])
    ]


def in_generated_c(root):
    found = []
    for types in root.glob("src/**/*.pxd"):
        path = root / "build/cython" / types.relative_to(root).with_suffix(".c")
        code = re.sub(r"/\*.*?\*/", "", path.read_text("utf-8"), flags=re.DOTALL)
        code = code.replace("sizeof(long)", "")  # A checked division only asks for its size.
        ours = [line for line in code.splitlines() if OURS_IN_C.search(line)]
        assert ours, f"Cython names things otherwise in {path}"
        found += [f"{path.name}: {line.strip()}" for line in ours if IN_C.search(line)]
    return found


def test_no_kernel_asks_for_a_long():
    assert in_sources(ROOT) == []


@pytest.mark.skipif(not COMPILED, reason="plain Python's integers have no size")
def test_cython_gives_no_kernel_a_long():
    assert in_generated_c(ROOT) == []


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("a.pxd", "cdef long key"),
        ("a.pxd", "cdef unsigned long[::1] keys"),
        ("a.pxd", "@cython.locals(key=cython.ulong)"),
        ("a.py", 'keys = array("l", [0])'),
        ("a.py", "key = cython.cast(cython.long, 1)"),
    ],
)
def test_a_long_in_a_source_is_found(tmp_path, name, line):
    (tmp_path / "src").mkdir()
    (tmp_path / "src/a.py").touch()
    (tmp_path / "src/a.pxd").touch()
    (tmp_path / "src" / name).write_text(line)
    assert in_sources(tmp_path) == [f"{name}: {line}"]


@pytest.mark.parametrize("is_widened", [True, False])
def test_an_inferred_long_is_found_unless_the_build_widens_it(tmp_path, is_widened):
    (tmp_path / "src/gridcade/_core").mkdir(parents=True)
    (tmp_path / "src/a.pxd").write_text("cdef long long mask(int n)")
    (tmp_path / "src/a.py").write_text("def mask(n):\n    bit = 1\n    return bit << n")
    script = Path(shutil.copy(ROOT / "setup.py", tmp_path))
    if not is_widened:
        script.write_text(script.read_text().replace("\n    infer_64_bit_integers()", ""))
    env = {**os.environ, "CC": "no-such-compiler"}  # Only the C is needed.
    subprocess.run([sys.executable, script, "build_ext"], cwd=tmp_path, env=env, check=True)
    found = in_generated_c(tmp_path)
    assert found == [] if is_widened else "a.c: long __pyx_v_bit;" in found


@pytest.mark.parametrize("boxes", [31, 32, 33, 40, 62, 63, 64, 65])
@pytest.mark.parametrize("optimal", [None, "pushes"])
def test_a_trivial_level_of_many_boxes_is_solved(boxes, optimal):
    level = Level(("#####", "#@###", *("# $.#", "# ###") * boxes, "#####"))
    result = solve(level, optimal=optimal)
    assert (result.status, result.pushes) == (Status.SOLVED, boxes)
    assert solves(level, result.solution)


@pytest.mark.parametrize(
    ("words", "digest"),
    [
        ("generate --size 8x8 --boxes 3 --count 3 --seed 1 --jobs 1", "6c91b5b44097"),
        (
            "simulate fill --bot perfect --size 10x10 --games 2 --seed 1 --jobs 1 --json",
            "a1423b0eece6",
        ),
    ],
)
def test_the_generator_and_the_autopilot_give_what_they_give_on_linux(command, words, digest):
    assert digest_of(command(*words.split()).out) == digest


def test_the_solver_gives_what_it_gives_on_linux():
    solutions = [solve(level).solution for level in load_collection().levels[::10]]
    assert digest_of(" ".join(solutions)) == "2a81cfeea2c5"


def digest_of(text):
    """A change that is meant to alter a kernel's results alters this too: take it from Linux."""
    return hashlib.sha256(text.encode()).hexdigest()[:12]
