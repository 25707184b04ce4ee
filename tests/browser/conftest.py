import pytest

from gridcade._core.colours import clear_theme_caches
from gridcade._pixels import image


@pytest.fixture(autouse=True)
def own_toolkit(monkeypatch):
    """Give the process's toolkit back afterwards, since the window's tests need pygame's."""
    monkeypatch.setattr(image, "_toolkit", getattr(image, "_toolkit", None), raising=False)
    clear_theme_caches()
    yield
    clear_theme_caches()
