"""Compiles the kernels, which are the modules that have a .pxd file beside them.

Without a C compiler the same files run as plain Python. scripts/site/kernels.py uses these
settings too, to compile for the web site.
"""

import gc
import multiprocessing
import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import PyrexTypes
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# One copy of Cython's own support code, in place of one in every module.
SUPPORT = "gridcade._core._cython_support"
CHECKED = bool(os.environ.get("GRIDCADE_BOUNDS_CHECKS"))
DIRECTIVES = {
    "language_level": 3,
    # C types come from the .pxd files. A method that they cannot declare asks for its annotations.
    "annotation_typing": False,
    "infer_types": True,
    "auto_pickle": False,
    "show_performance_hints": False,
    # These three leave less C to write and to compile.
    "binding": False,
    "emit_code_comments": False,
    "optimize.unpack_method_calls": False,
    "cdivision": True,
    "wraparound": False,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
}
# The Makefile installs the package and builds its kernels side by side.
SKIPPED = bool(os.environ.get("GRIDCADE_SKIP_KERNELS"))
# The solver's modules that mostly call the others, and are no faster when fully optimised.
LIGHT = {"heuristics", "patterns", "push_searches", "shortener", "solutions", "tree"}
# No debugging data, and no optimising of what runs only once, on import.
QUICK_TO_COMPILE = ["-g0", '-DCYTHON_SMALL_CODE=__attribute__((optimize("O0")))']
C_FOLDER = Path("build/checked" if CHECKED else "build/cython")


def infer_64_bit_integers() -> None:
    """Cython gives C's `long` to literals and to what it infers from them: 32 bits on Windows.

    It has no option for that, and a .pxd file cannot declare its temporaries, so the type itself
    is widened. tests/sokoban/solver/test_integer_sizes.py looks at the C that results.
    """
    PyrexTypes.c_long_type.rank = PyrexTypes.c_longlong_type.rank


def has_changed_since_last_build() -> bool:
    """Whether this file has. Cython notices only changes to the modules."""
    changed = Path(__file__).stat().st_mtime
    return any(path.stat().st_mtime < changed for path in C_FOLDER.rglob("_cython_support.c"))


def write_c(extensions: list[Extension]) -> None:
    """Has Cython write the C on every core, and makes that the extensions' sources."""
    infer_64_bit_integers()
    # Only a forked process inherits the settings that this file gives Cython.
    forks = sys.platform == "linux"
    if forks:
        multiprocessing.set_start_method("fork", force=True)
    gc.set_threshold(100_000)  # Cython makes many objects, and frees few of them.
    written = cythonize(
        extensions,
        build_dir=str(C_FOLDER),
        force=has_changed_since_last_build(),
        compiler_directives=DIRECTIVES,
        include_path=["src"],
        shared_utility_qualified_name=SUPPORT,
        nthreads=os.cpu_count() if forks else 0,
        quiet=True,
    )
    c_files = {each.name: each.sources for each in written}
    for each in extensions:
        each.sources = c_files[each.name]


class BuildKernels(build_ext):
    """Has Cython write the C, and then compiles it, both on every core."""

    def build_extensions(self) -> None:
        write_c(self.extensions)
        self.parallel = os.cpu_count()
        # The largest first, so that no core is left to finish a large one alone.
        self.extensions.sort(key=lambda each: Path(each.sources[0]).stat().st_size, reverse=True)
        super().build_extensions()
        # A compiled module cannot work with an uncompiled one, so if one fails none is kept.
        built = [Path(self.get_ext_fullpath(each.name)) for each in self.extensions]
        if not all(path.exists() for path in built):
            for path in built:
                path.unlink(missing_ok=True)


def optimisation_of(name: str) -> list[str]:
    """Flags for GCC or Clang. Full optimisation takes twice as long, so it goes where it pays."""
    if name == SUPPORT:
        return ["-Og"]
    if CHECKED or name.startswith("gridcade.snake._engine."):
        return ["-O1"]
    # The other kernels' loops touch no Python object, so inlining Cython's helpers gains nothing.
    no_inlining = "-DCYTHON_INLINE=__attribute__((noinline, unused))"
    if name.rpartition(".")[2] in LIGHT:
        return ["-O1", "-finline-functions", "-fstrict-aliasing", "-ftree-vectorize", no_inlining]
    return ["-O3", no_inlining]


def extension(name: str, source: str) -> Extension:
    flags = [] if sys.platform == "win32" else [*optimisation_of(name), *QUICK_TO_COMPILE]
    return Extension(name, [source], extra_compile_args=flags, optional=True)


def kernels() -> list[Extension]:
    """Every module to compile, with Cython's support code last."""
    found = [
        extension(".".join(types.with_suffix("").parts[1:]), types.with_suffix(".py").as_posix())
        for types in sorted(Path("src").rglob("*.pxd"))
    ]
    return [*found, extension(SUPPORT, "src/gridcade/_core/_cython_support.c")]


if __name__ == "__main__":
    setup(ext_modules=[] if SKIPPED else kernels(), cmdclass={"build_ext": BuildKernels})
