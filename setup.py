"""Compiles the kernels of the solver and the bots.

Without a C compiler the same files run as plain Python.
"""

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
    "cdivision": True,
    "wraparound": False,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
}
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


class AllOrNothing(build_ext):
    """A compiled module cannot work with an uncompiled one, so if one fails none is kept."""

    def build_extensions(self) -> None:
        self.parallel = os.cpu_count()
        super().build_extensions()
        built = [Path(self.get_ext_fullpath(each.name)) for each in self.extensions]
        if not all(path.exists() for path in built):
            for path in built:
                path.unlink(missing_ok=True)


def extension(name: str, sources: list[str]) -> Extension:
    # The checked build is only for tests, where compiling takes longer than running.
    flags = [] if sys.platform == "win32" else ["-O1" if CHECKED else "-O3", "-g0"]
    return Extension(name, sources, extra_compile_args=flags)


modules = [
    extension(".".join(types.with_suffix("").parts[1:]), [types.with_suffix(".py").as_posix()])
    for types in sorted(Path("src").rglob("*.pxd"))
]
infer_64_bit_integers()
extensions = cythonize(
    [*modules, extension(SUPPORT, ["src/gridcade/_core/_cython_support.c"])],
    build_dir=str(C_FOLDER),
    force=has_changed_since_last_build(),
    compiler_directives=DIRECTIVES,
    include_path=["src"],
    shared_utility_qualified_name=SUPPORT,
    # A process that is not forked would run this whole file again.
    nthreads=os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0,
    quiet=True,
)
for each in extensions:
    each.optional = True
setup(ext_modules=extensions, cmdclass={"build_ext": AllOrNothing})
