"""Builds the web site in build/site."""

import shutil
import zipfile
from importlib.util import find_spec
from pathlib import Path

from scripts.site.kernels import write_kernels

ROOT = Path(__file__).parents[2]
SITE, OUT = ROOT / "site", ROOT / "build" / "site"
RUNTIME = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)


def main():
    shutil.rmtree(OUT, ignore_errors=True)
    shutil.copytree(SITE, OUT, ignore=shutil.ignore_patterns("node_modules", "package*"))
    shutil.copytree(ROOT / "src/gridcade/_content/font", OUT / "fonts")
    (OUT / "pyodide").mkdir()
    for name in RUNTIME:
        shutil.copy(SITE / "node_modules" / "pyodide" / name, OUT / "pyodide")
    with zipfile.ZipFile(OUT / "game.zip", "w") as archive:
        for package in ("gridcade", "tomlkit", "wcwidth", "chardet"):
            folder = Path(find_spec(package).origin).parent
            for file in folder.rglob("*"):
                if file.is_file() and file.suffix not in (".pyc", ".so", ".po", ".ttf"):
                    archive.write(file, file.relative_to(folder.parent))
        archive.write(find_spec("Cython.Shadow").origin, "cython.py")
    write_kernels(OUT)


main()
