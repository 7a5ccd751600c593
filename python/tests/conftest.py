import os
import signal
from pathlib import Path

import pytest

import fragmime

ROOT = Path(__file__).parents[2]

# A shell's background job inherits an ignored Ctrl-C, and the tests of it would run for hours.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def kiln_demo() -> Path:
    return ROOT / "recordings" / "scripted-kiln.mvd.gz"


@pytest.fixture
def corpus() -> Path:
    return Path(os.environ.get("FRAGMIME_CORPUS", ROOT.parent / "shared" / "corpus"))


@pytest.fixture(scope="session")
def short_demos(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A folder of three half-minute duels on kiln."""
    folder = tmp_path_factory.mktemp("demos")
    for seed in range(3):
        bots = ["scripted:rocketeer", "scripted:zapper"]
        fragmime.match(bots, minutes=0.5, seed=seed).save(folder / f"{seed}.mvd")
    return folder


@pytest.fixture(autouse=True)
def outside_the_checkout(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
