import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gridcade.sokoban import load_collection, solve

ROOT = Path(__file__).parents[3]
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="CC chooses no compiler there")


def test_it_builds_and_solves_alike_and_says_that_it_is_slow(tmp_path, command):
    leave_out = shutil.ignore_patterns("*.so", "__pycache__", "*.egg-info")
    shutil.copytree(ROOT / "src", tmp_path / "src", ignore=leave_out)
    for name in ("setup.py", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy2(ROOT / name, tmp_path)
    if (ROOT / "build/cython").exists():  # It spares making the same C again.
        shutil.copytree(ROOT / "build/cython", tmp_path / "build/cython")
    env = {**os.environ, "CC": "no-such-compiler", "PYTHONPATH": str(tmp_path / "lib")}
    options = {"cwd": tmp_path, "env": env, "capture_output": True, "text": True, "check": True}
    subprocess.run([sys.executable, "setup.py", "build", "--build-lib", "lib"], **options)
    assert list((tmp_path / "lib").rglob("*.so")) == []
    words = "solve src/gridcade/_content/levels/campaign.sok --level 1-20 --json"
    run = subprocess.run([sys.executable, "-m", "gridcade", *words.split()], **options)
    assert run.stderr.count("the solver is running slowly") == 1
    rows = sorted(map(json.loads, run.stdout.splitlines()), key=lambda row: row["number"])
    assert [row["solution"] for row in rows] == [
        solve(lv).solution for lv in load_collection().levels[:20]
    ]
    for words in (
        "simulate fill --bot perfect --size 6x5 --games 2 --seed 1 --jobs 1 --json --trace",
        "generate --size 8x8 --boxes 3 --count 3 --seed 1 --jobs 1",
    ):
        run = subprocess.run([sys.executable, "-m", "gridcade", *words.split()], **options)
        assert run.stdout == command(*words.split()).out
