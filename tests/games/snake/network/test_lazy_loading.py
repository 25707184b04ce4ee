"""The network's code is loaded only when someone hosts or joins."""

import subprocess
import sys

# All the commands and games, but for the network itself and the loop of `host --headless`.
IMPORT_THE_REST = """
import importlib, pathlib, sys, gridcade
root = pathlib.Path(gridcade.__file__).parent
for path in [*root.glob("_cli/**/*.py"), *root.glob("_shell/*.py"), *root.glob("_games/**/*.py")]:
    name = ".".join(path.relative_to(root.parent).with_suffix("").parts)
    if "snake.network" not in name and not name.endswith(("headless", "__init__")):
        importlib.import_module(name)
print(*sys.modules)
"""


def test_no_other_screen_or_command_loads_it():
    loaded = subprocess.check_output([sys.executable, "-c", IMPORT_THE_REST], text=True).split()
    assert {"gridcade._cli.commands.network", "gridcade._games.snake.match.setup"} <= set(loaded)
    assert [name for name in loaded if "snake.network" in name or "websockets" in name] == []
