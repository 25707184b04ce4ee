"""Runs the tests on a Windows Python under Wine: `python -m scripts.wine [PYTEST ARGUMENTS]`.

All that it sets up is kept in build/windows. `make test-windows` first has Cython write the C.
"""

import os
import platform
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
C_FILES = ROOT / "build/cython/src"
HOME = ROOT / "build/windows"
PYTHON, PREFIX, PACKAGES = HOME / "python", HOME / "prefix", HOME / "packages"
KERNELS, PACKAGE_COPY = HOME / "kernels", HOME / "src"
VERSION = "3.13"  # On 3.12, Dask waits for a clock as coarse as Windows', which Wine's is not.
COMPILER = "x86_64-w64-mingw32-gcc"
SOURCES_OF_TOOLS = {
    "wine": "on Debian, apt-get install wine wine64",
    "wineserver": "on Debian, apt-get install wine wine64",
    COMPILER: "on Debian, apt-get install gcc-mingw-w64-x86-64-win32",
    "micromamba": "it fetches a Windows Python from conda-forge; see its own manual to install it",
}
SITE_CUSTOMIZE = """\
import _winapi
import site
from pathlib import Path

del _winapi.CopyFile2  # Wine lacks it.
for folder in ("packages", "src"):
    site.addsitedir(str(Path(__file__).parents[3] / folder))
"""


def check_tools() -> None:
    if platform.machine() != "x86_64":
        sys.exit("make test-windows needs an x86-64 machine.")
    missing = [tool for tool in SOURCES_OF_TOOLS if not shutil.which(tool)]
    if missing:
        lines = [f"  {tool}: {SOURCES_OF_TOOLS[tool]}" for tool in missing]
        sys.exit("\n".join(["make test-windows needs these programs:", *lines]))


def wine_environment() -> dict[str, str]:
    """With no display, so that no window opens, and none of this system's terminal or Python."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "TERM", "COLORTERM", "NO_COLOR")
    kept = {
        name: value
        for name, value in os.environ.items()
        if name not in hidden and not name.startswith("PYTHON")
    }
    return kept | {
        "LC_ALL": "C.UTF-8",
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": "-all",
        # No installers, no desktop menus, and no debugger, in which a crash would hang.
        # NumPy needs Microsoft's C library, which comes with this Python.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b",
        "PYTHONPYCACHEPREFIX": f"Z:{HOME / 'bytecode'}",
        "GRIDCADE_TEST_COMPILED": "1",
    }


def set_up(folder: Path, recipe: str, install) -> None:
    """Make a folder afresh, unless it was made whole from the same recipe."""
    stamp = folder / "recipe.txt"
    if stamp.exists() and stamp.read_text("utf-8") == recipe:
        return
    print(f"Setting up {folder.relative_to(ROOT)}...", flush=True)
    if folder.exists():
        shutil.rmtree(folder)
    install()
    stamp.write_text(recipe, "utf-8")


def install_python() -> None:
    command = ["micromamba", "create", "--yes", "--quiet", "--root-prefix", HOME / "mamba"]
    command += ["--prefix", PYTHON, "--platform", "win-64", "--channel", "conda-forge"]
    subprocess.run([*command, f"python={VERSION}"], check=True)
    # To Wine, the `lib` that micromamba makes for pip is the same folder as `Lib`.
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)
    (PYTHON / "DLLs/_wmi.pyd").unlink()  # Wine cannot answer it, and Python does without.
    (PYTHON / "Lib/site-packages/sitecustomize.py").write_text(SITE_CUSTOMIZE, "utf-8")


def install_wine() -> None:
    for command in (["wineboot", "--init"], ["winecfg", "-v", "win10"]):
        if status := wine(*command):
            sys.exit(f"{command[0]} failed with status {status}.")


def requirements() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return project["dependencies"] + project["optional-dependencies"]["dev"]


def install_packages() -> None:
    command = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--target", PACKAGES]
    command += ["--python-platform", "windows", "--python-version", VERSION]
    subprocess.run([*command, "--only-binary", ":all:", *requirements()], check=True)


def compile_kernel(name: Path) -> None:
    source, binary = C_FILES / name.with_suffix(".c"), KERNELS / name.with_suffix(".pyd")
    if not binary.exists() or binary.stat().st_mtime < source.stat().st_mtime:
        binary.parent.mkdir(parents=True, exist_ok=True)
        command = [COMPILER, "-shared", "-O1", "-DMS_WIN64=", f"-I{PYTHON / 'include'}", source]
        command += ["-o", binary, f"-L{PYTHON}", f"-lpython{VERSION.replace('.', '')}"]
        subprocess.run(command, check=True)
    shutil.copy(binary, PACKAGE_COPY / name.with_suffix(".pyd"))


def install_gridcade() -> None:
    """A copy, so that no Windows binary is left among the sources."""
    if PACKAGE_COPY.exists():
        shutil.rmtree(PACKAGE_COPY)
    sources = ROOT / "src"
    shutil.copytree(sources, PACKAGE_COPY, ignore=shutil.ignore_patterns("*.so", "__pycache__"))
    names = [path.relative_to(sources) for path in sources.rglob("*.pxd")]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(compile_kernel, [*names, Path("gridcade/_core/_cython_support")]))


def wine(*command: str | Path) -> int:
    """Through pipes: given a terminal or a file, Python under Wine finds no standard streams."""
    with subprocess.Popen(
        ["wine", *command],
        cwd=ROOT,
        env=wine_environment(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        while output := process.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return process.returncode


def main() -> int:
    check_tools()
    HOME.mkdir(parents=True, exist_ok=True)
    try:
        set_up(PYTHON, VERSION + SITE_CUSTOMIZE, install_python)
        set_up(PACKAGES, "\n".join([VERSION, *requirements()]), install_packages)
        set_up(PREFIX, "win10", install_wine)
        set_up(KERNELS, VERSION, KERNELS.mkdir)
        install_gridcade()
        cache = f"cache_dir=Z:{HOME / 'pytest'}"
        return wine(PYTHON / "python.exe", "-m", "pytest", "-o", cache, *sys.argv[1:])
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.cmd[0]} failed with status {error.returncode}.")
    finally:
        # It ends only what runs in our own prefix.
        subprocess.run(["wineserver", "--kill"], env=wine_environment(), check=False)


if __name__ == "__main__":
    sys.exit(main())
