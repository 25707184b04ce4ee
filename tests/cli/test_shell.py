import shutil
import subprocess
import sys

import pytest

from gridcade._core.files import CONTENT
from tests.support.terminal import GRIDCADE

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a Unix shell")


@pytest.mark.parametrize(
    "words",
    [
        "--help",
        "levels",
        "levels --json",
        "generate --difficulty easy --jobs 1",
        "solve campaign.sok --jobs 2",
        "simulate fill --bot easy --size 6x6 --json --jobs 1",
        "scores",
        "completion zsh",
    ],
)
def test_a_reader_that_leaves_early_gets_no_traceback(words):
    shutil.copy(CONTENT / "levels/campaign.sok", ".")
    process = subprocess.Popen(
        [*GRIDCADE, *words.split()], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    process.stdout.close()
    assert (process.stderr.read(), process.wait(60) in (0, 1)) == (b"", True)


@pytest.mark.parametrize(
    ("line", "answers"),
    [
        ("gen", "plain,generate"),
        ("snake mo", "plain,molt"),
        ("snake --map pi", "plain,pillars plain,pinwheel"),
        ("snake --theme hi", "plain,high-contrast"),
        ("host wr", "plain,wrap"),
        ("join --wa", "plain,--watch"),
        ("sokoban my", "file,my"),
    ],
)
def test_completion(command, monkeypatch, line, answers):
    monkeypatch.setenv("_GRIDCADE_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"gridcade {line}")
    monkeypatch.setenv("COMP_CWORD", str(len(line.split())))
    assert command().out.split() == answers.split()


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_each_shell_can_read_its_script(command, shell):
    if not shutil.which(shell):
        pytest.skip(f"there is no {shell}")
    script = command("completion", shell).out
    subprocess.run([shell, "-n"], input=script, text=True, check=True)
    assert "_GRIDCADE_COMPLETE" in script
