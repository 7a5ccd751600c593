import json
import os
import pickle
import signal
import subprocess
import sys
import sysconfig
import threading
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from numpy.typing import NDArray
from policies import Observation, hunter

import fragmime

COMMAND = Path(sysconfig.get_path("scripts")) / "fragmime"


def test_a_policy_plays_a_match_as_it_plays_the_environment() -> None:
    options: dict[str, Any] = {"mode": 4, "minutes": 2}
    played = fragmime.match([hunter, "scripted:baseline"], seed=2, **options)
    env = gymnasium.make(
        "fragmime/Deathmatch-v0", opponents=["scripted:baseline"], **options
    )
    (observation, info), is_over = env.reset(seed=2), False
    while not is_over:
        observation, _, _, is_over, info = env.step(hunter(observation))
    score = played.scores[0]
    assert score.name == "hunter" and score.hits
    totals = score.frags, score.deaths, sum(score.pickups.values())
    assert totals == (info["frags"], info["deaths"], info["pickups"])


def test_a_factory_gives_each_player_a_policy_and_a_seed() -> None:
    seeds = []

    def factory(seed: int) -> fragmime.Policy:
        seeds.append(seed)
        return hunter

    bot = fragmime.Bot.from_factory(factory, name="pack")
    played = fragmime.series([bot, bot], matches=2, minutes=0.05)
    assert len(set(seeds)) == 4
    assert [side["name"] for side in played["sides"]] == ["pack 1", "pack 2"]


def test_the_classifier_tells_a_policy_from_the_reference(kiln_demo: Path) -> None:
    with pytest.warns(UserWarning, match="only one reference demo|bots, not people"):
        verdict = fragmime.evaluate(hunter, kiln_demo, matches=1, minutes=3)
    assert verdict.auc is not None and verdict.auc > 0.9 and verdict.score > 1
    verdict.save("report.html")
    assert "How human is hunter?" in Path("report.html").read_text()


def test_demos_can_be_judged_too(short_demos: Path, kiln_demo: Path) -> None:
    with pytest.warns(UserWarning, match="bots, not people"):
        assert fragmime.evaluate(kiln_demo, short_demos).score < 3


@pytest.mark.filterwarnings("ignore:too little play")
def test_a_bot_is_trained_practised_pickled_and_saved(kiln_demo: Path) -> None:
    stages: list[str] = []
    bot = fragmime.train(
        kiln_demo, player="zap", practice=0, progress=lambda _, it: stages.append(it)
    )
    assert stages and bot.summary and "zapper" in bot.summary
    better = pickle.loads(pickle.dumps(fragmime.practice(bot, "kiln", hours=0.1)))
    better.save("better.mime")
    assert fragmime.match(["better.mime", bot], minutes=0.5).scores[0].pickups
    graph = fragmime.waypoints("better.mime", "kiln")
    graph.save("kiln.json")
    assert json.loads(Path("kiln.json").read_text())["edges"] == graph.edges != []


def test_waypoints_come_from_demos_in_each_format(short_demos: Path) -> None:
    with pytest.warns(UserWarning, match="too little play"):
        graph = fragmime.waypoints(short_demos)
    graph.save("kiln.svg")
    graph.save("kiln.nav", format="kex-nav")
    assert Path("kiln.svg").read_text().startswith("<svg")
    assert Path("kiln.nav").read_bytes().startswith(b"NAV")
    with pytest.raises(ValueError, match="needs format="):
        graph.save("other.nav")


def test_a_map_without_demos_has_waypoints_and_is_an_environment() -> None:
    source = Path(__file__).parents[2] / "maps" / "kiln.map"
    moved = source.read_text().replace('"item_health"', '"item_shells"')
    Path("mine.map").write_text(moved)
    assert all(edge["explored"] for edge in fragmime.waypoints("mine.map").edges)
    env = gymnasium.make("fragmime/Deathmatch-v0", map="mine.map")
    observation = env.reset(seed=0)[0]
    assert observation[fragmime.spaces.feature_names.index("items.nearness[1]")] > 0


@pytest.mark.parametrize(
    "job",
    [
        lambda: fragmime.series(["bundled:base"] * 2, matches=1000),
        lambda: fragmime.series([hunter] * 2, matches=1000),
        lambda: fragmime.practice("bundled:base", "kiln", hours=1000),
    ],
)
def test_ctrl_c_stops_the_work(job: Callable[[], object]) -> None:
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        job()
    # Each would go on for an hour.
    for _ in range(300):
        start = time.process_time()
        time.sleep(0.2)
        if time.process_time() - start < 0.005:
            return
    pytest.fail("the work goes on")


def test_a_bar_is_drawn_and_cleared(capsys: pytest.CaptureFixture[str]) -> None:
    fragmime.match(["scripted:zapper"] * 2, minutes=0.1, progress=True)
    drawn = capsys.readouterr().err
    assert "playing [===" in drawn and drawn.endswith(" \r")


def test_the_viewer_shows_a_policy_until_ctrl_c() -> None:
    script = (
        "import fragmime as f; f.view(f.Bot(print, name='mine'), port=0, open=False)"
    )
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as viewer:
        assert viewer.stderr
        try:
            address = viewer.stderr.readline().strip()
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with opener.open(address + "data/legends.json") as page:
                assert json.load(page)[0]["title"] == "mine"
        finally:
            viewer.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in viewer.stderr.read()


def test_the_command_is_installed(kiln_demo: Path) -> None:
    printed = subprocess.check_output([COMMAND, "inspect", kiln_demo, "--json"])
    assert json.loads(printed)["levels"][0]["map"] == "kiln"
    failed = subprocess.run(
        [COMMAND, "inspect", "no.mvd"], capture_output=True, check=False
    )
    assert failed.returncode == 1 and b"no.mvd" in failed.stderr


def test_numpy_is_all_that_it_needs(kiln_demo: Path) -> None:
    hidden = "import sys; sys.modules.update(gymnasium=None, pettingzoo=None)"
    example = Path(__file__).parents[2] / "examples" / "python" / "clone_numpy.py"
    script = f"{hidden}; import runpy; runpy.run_path({str(example)!r})"
    printed = subprocess.check_output(
        [sys.executable, "-c", script, kiln_demo, "kiln"],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        text=True,
    )
    items = printed.splitlines()[1].split()
    assert items[0] == "linear:" and int(items[-2]) > 5


@pytest.mark.corpus
def test_a_policy_plays_on_a_real_server(corpus: Path) -> None:
    dm6, positions = corpus / "quakeworld" / "maps" / "dm6.bsp", []
    x = fragmime.spaces.feature_names.index("place.position[0]")

    def visitor(observation: Observation) -> NDArray[np.int64]:
        positions.append(observation[x : x + 2])
        if len(positions) == 100:
            raise TimeoutError
        return hunter(observation)

    spar = ["spar", "scripted:zapper", "--map", str(dm6), "--port", "0", "--json"]
    with subprocess.Popen([COMMAND, *spar], stdout=subprocess.PIPE) as server:
        assert server.stdout
        try:
            address = json.loads(server.stdout.readline())["address"]
            with pytest.raises(TimeoutError):
                fragmime.connect(address, visitor, dm6)
        finally:
            server.terminate()
    assert np.ptp(positions, axis=0).max() > 0.1
    with pytest.raises(ConnectionError, match=address):
        fragmime.connect(address, visitor, dm6)
