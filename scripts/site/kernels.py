"""Compiles the kernels to WebAssembly, for the web site.

It needs Node, and conda-forge's `emscripten` and `python` at the versions below in one environment,
with its `bin` on PATH. Compiled modules are kept by their content in build/wasm, or in the folder
that GRIDCADE_WASM_CACHE names, so a build that finds them all there needs no compiler.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from pathlib import Path

import Cython

import setup
from scripts.site.modules import PYODIDE, ROOT

EMSCRIPTEN, PYTHON = "4.0.9", "3.14"
SUFFIX = f".cpython-{PYTHON.replace('.', '')}-wasm32-emscripten.so"
# The game's own worker needs the bots compiled, to keep a match's pace. Snake's engine is quick
# enough as it is. Only the worker for tasks loads the solver.
FOR_THE_GAME = "gridcade.snake._bots.", setup.SUPPORT
FOR_TASKS = ("gridcade.sokoban.",)
COMPILE = ["-c", "-fPIC", "-DNDEBUG", "-fwrapv", "-w", "-g0"]
# An optimised link would run wasm-opt, and conda-forge's is too old for its emcc.
LINK = ["-O0", "-sSIDE_MODULE=1", "-Wl,--strip-debug"]
PRINT_CONFIG = """
const { loadPyodide } = await import(process.argv[1]);
const python = await loadPyodide();
python.runPython("import json, sysconfig; print(json.dumps(sysconfig.get_config_vars()))");
"""


def compiled_kernels():
    """Return the game's modules and the tasks', each as a map from a path to its bytes.

    With no compiler it warns, and both are empty.
    """
    with chdir(ROOT):
        kernels = [
            each for each in setup.kernels() if each.name.startswith(FOR_THE_GAME + FOR_TASKS)
        ]
        files = {each.name: cached_file(each) for each in kernels}
        missing = [each for each in kernels if not files[each.name].exists()]
        if missing and (emcc := shutil.which("emcc")):
            print(f"Compiling {len(missing)} kernels to WebAssembly...", flush=True)
            compile_all(Path(emcc), missing, files)
        elif missing:
            files = {}  # A compiled module cannot work with an uncompiled one.
            print(
                "There is no emcc on PATH, so the site's solver and bots will be slow. "
                "docs/site.md says how to get one.",
                file=sys.stderr,
            )
    return [
        {
            name.replace(".", "/") + SUFFIX: file.read_bytes()
            for name, file in files.items()
            if name.startswith(packages)
        }
        for packages in (FOR_THE_GAME, FOR_TASKS)
    ]


def flags_of(kernel):
    """The native build's level of optimisation. Its other flags are for GCC."""
    level = setup.optimisation_of(kernel.name)[0]
    return [*COMPILE, "-O3" if level == "-O3" else "-O2"]


def cached_file(kernel):
    """Where the compiled module is kept, under a name that changes with all that it is made of."""
    pyodide = json.loads((PYODIDE / "package.json").read_text())["version"]
    tools = Cython.__version__, EMSCRIPTEN, pyodide, setup.CHECKED, flags_of(kernel), LINK
    digest = hashlib.sha256(repr(tools).encode())
    source = [] if kernel.name == setup.SUPPORT else kernel.sources
    for path in "setup.py", *source, *sorted(Path("src").rglob("*.pxd")):
        digest.update(Path(path).read_bytes())
    cache = Path(os.environ.get("GRIDCADE_WASM_CACHE") or "build/wasm").resolve()
    return cache / f"{kernel.name}-{digest.hexdigest()[:16]}.so"


def compile_all(emcc, kernels, files):
    headers = emcc.parents[1] / "include" / f"python{PYTHON}"
    version = subprocess.check_output([emcc, "-dumpversion"], text=True).strip()
    if not (version.startswith(EMSCRIPTEN) and headers.is_dir()):
        sys.exit(
            f"The kernels need Emscripten {EMSCRIPTEN}, with Python's headers in {headers}, and "
            f"{emcc} is {version}. docs/site.md says how to get both."
        )
    setup.write_c(kernels)
    cache = files[kernels[0].name].parent
    cache.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=cache) as folder,
        ThreadPoolExecutor(os.cpu_count()) as pool,
    ):
        include = shutil.copytree(headers, Path(folder, "include"))
        configure(include / "pyconfig.h")

        def compile_one(kernel):
            compiled, linked = (Path(folder, kernel.name + end) for end in (".o", ".so"))
            flags = *flags_of(kernel), f"-I{include}"
            subprocess.run([emcc, *flags, *kernel.sources, "-o", compiled], check=True)
            subprocess.run([emcc, *LINK, compiled, "-o", linked], check=True)
            linked.replace(files[kernel.name])  # So the cache never holds half of a file.

        list(pool.map(compile_one, kernels))


def configure(pyconfig):
    """Give each macro in this machine's pyconfig.h the value that it has in Pyodide."""
    command = "node", "--input-type=module", "-e", PRINT_CONFIG, (PYODIDE / "pyodide.mjs").as_uri()
    values = json.loads(subprocess.check_output(command))

    def define(line):
        name = line[1] or line[2]
        if name not in values:
            return line[0]
        return f"#define {name} {values[name]}" if values[name] else f"/* #undef {name} */"

    macro = r"(?m)^(?:#define (\w+) .*|/\* #undef (\w+) \*/)$"
    pyconfig.write_text(re.sub(macro, define, pyconfig.read_text()))
