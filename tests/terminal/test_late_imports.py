import pkgutil
import subprocess
import sys

import pytest

from gridcade._terminal.late_imports import modules_hidden, put_off


@pytest.fixture
def big(tmp_path, monkeypatch):
    (tmp_path / "big").mkdir()
    (tmp_path / "big/__init__.py").write_text("SIZE = 9")
    (tmp_path / "big/part.py").write_text("SIZE = 3")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    for name in ("big", "big.part"):
        sys.modules.pop(name, None)


def test_a_module_is_imported_when_it_is_first_used(big):
    with put_off("big", "big.part"):
        import big
        from big import part
    assert "big" not in sys.modules
    assert (big.SIZE, part.SIZE) == (9, 3)


def test_it_may_be_used_at_once(big):
    with put_off("big"):
        import big

        assert big.SIZE == 9
    assert sys.modules["big"].__file__.endswith("__init__.py")


def test_a_later_import_gets_the_real_module():
    code = """
import sys, gridcade._terminal.console
assert "asyncio" not in sys.modules
import asyncio
from unittest import mock
print(asyncio.run(mock.AsyncMock(return_value=7)()))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "7\n"


def test_a_packages_modules_are_hidden_only_for_a_while(big):
    import big

    with modules_hidden(big):
        assert list(pkgutil.iter_modules(big.__path__)) == []
    assert [module.name for module in pkgutil.iter_modules(big.__path__)] == ["part"]
