"""The kernels give the very same answers in WebAssembly as they do natively."""

import pytest

from gridcade._core.files import CONTENT
from gridcade.sokoban import load_collection
from tests.site.conftest import REQUIRED_BY
from tests.support import kernel_jobs as jobs
from tests.support.chromium import skip_unless_required
from tests.support.puzzles import SHARED
from tests.support.site_worker import STILL_PAGE, hide_favicon, run_in_worker


def rows_in(file):
    return [level.rows for level in load_collection(file)]


def test_the_solver_the_generator_and_the_bots_agree_with_the_native_ones(laptop, site_folder):
    page = laptop(STILL_PAGE, before=hide_favicon)
    if not (jobs.is_compiled(None) and run_in_worker(page, site_folder, jobs.is_compiled)):
        skip_unless_required("needs compiled kernels: run `make site` with emcc", REQUIRED_BY)
    campaign, warehouses = map(rows_in, sorted(CONTENT.glob("levels/*.sok")))
    xsokoban = SHARED / "levels" / "xsokoban.txt"
    for job, *arguments in (
        (jobs.solutions, campaign + warehouses[::5]),
        (jobs.solutions, rows_in(xsokoban)[:25] if xsokoban.exists() else campaign[:1]),
        (jobs.solutions, campaign[:20], "pushes"),
        (jobs.solutions, campaign[:20], "moves"),
        (jobs.shortened, campaign[:10]),
        (jobs.generated, 3),
        (jobs.snake_games,),
    ):
        native = job(None, *arguments)
        assert all(native), job.__name__
        assert run_in_worker(page, site_folder, job, *arguments) == native, job.__name__
    with pytest.raises(RuntimeError, match="task-worker-lost: memory"):
        run_in_worker(page, site_folder, jobs.fill_memory)
