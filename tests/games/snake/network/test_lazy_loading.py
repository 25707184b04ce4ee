"""The network's code is loaded only when someone hosts or joins."""

import subprocess
import sys

# Every module of the commands and the games but the network's own, and the command that needs it.
IMPORT_THE_REST = """
import importlib, pathlib, sys, gridcade
root = pathlib.Path(gridcade.__file__).parent
for path in [*root.glob("_cli/**/*.py"), *root.glob("_shell/*.py"), *root.glob("_games/**/*.py")]:
    parts = path.relative_to(root.parent).with_suffix("").parts
    if not {"network", "headless", "__init__"}.intersection(parts):
        importlib.import_module(".".join(parts))
print(*sys.modules)
"""


def test_no_other_screen_or_command_loads_it():
    loaded = subprocess.check_output([sys.executable, "-c", IMPORT_THE_REST], text=True).split()
    assert {"host", "join", "match_setup"} <= {name.rpartition(".")[2] for name in loaded}
    assert [name for name in loaded if ".network" in name or "websockets" in name] == []
