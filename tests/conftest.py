import gc
import os
import shutil
from collections import deque

import hypothesis
import pytest

from cardslap_sim.learning import job as learning

hypothesis.settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
hypothesis.settings.load_profile("seeded")
os.environ.setdefault("MPLBACKEND", "agg")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of the many processes that tests start compiles the source
gc.set_threshold(100_000)  # as the command does


@pytest.fixture(autouse=True)
def every_run_learns_anew(request, monkeypatch):
    """Or two runs that are to agree would only share one lesson."""
    if "remembering" not in request.keywords:
        monkeypatch.setattr(learning, "RECENT", deque(maxlen=0))


@pytest.fixture(autouse=True)
def quick_files(request, monkeypatch):
    """Charts are drawn whole, but with few pixels, and nothing waits for the disk. Commands still do both in full."""
    monkeypatch.setattr(os, "fsync", os.fstat)  # which likewise refuses a closed file
    if "in_print" not in request.keywords:
        monkeypatch.setattr("cardslap_analysis.charts.canvas._PRINT_DPI", 75)


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])
