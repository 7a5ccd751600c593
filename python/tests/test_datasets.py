import shutil
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import polars
import pytest

import fragmime


def export(demos: Path, table: str) -> polars.DataFrame:
    command = ["export", str(demos), "--table", table, "-o", f"{table}.parquet"]
    subprocess.run([sys.executable, "-m", "fragmime", *command], check=True)
    return polars.read_parquet(f"{table}.parquet")


def test_samples_lie_in_the_spaces_and_in_episodes(kiln_demo: Path) -> None:
    data, env = fragmime.dataset(kiln_demo), gymnasium.make("fragmime/Deathmatch-v0")
    assert all(row in env.observation_space for row in data.observations[::50])
    assert all(row in env.action_space for row in data.actions[::50])
    starts = np.cumsum([0, *fragmime.spaces.action_sizes[:-1]])
    assert np.take_along_axis(data.action_masks, data.actions + starts, axis=1).all()

    episodes, ends = data.episodes, data.terminations | data.truncations
    assert [0, *episodes["stop"]] == [*episodes["start"], len(data)]
    assert np.array_equal(np.flatnonzero(ends) + 1, episodes["stop"])
    assert set(np.diff(data.time_ms)[~ends[:-1]]) == {52}
    assert set(episodes["map"]) == {"kiln"} and len(set(data.players)) == 2


def test_rewards_and_terminations_add_up_to_the_events(kiln_demo: Path) -> None:
    data = fragmime.dataset(kiln_demo, "kiln", player="zap", rewards={"kills": 1})
    (name,) = set(data.players)
    deaths = fragmime.events(kiln_demo).to_polars().filter(kind="death")
    own = deaths["name"] == name
    assert data.terminations.sum() == own.sum() > 0
    assert data.rewards.sum() == ((deaths["attacker_name"] == name) & ~own).sum() > 0


def test_a_stream_gives_the_same_in_any_order_and_in_shards(short_demos: Path) -> None:
    data = fragmime.dataset(short_demos)
    parts = list(data.stream())
    assert len(parts) == 3
    assert np.array_equal(
        np.concatenate([it.observations for it in parts]), data.observations
    )
    shards = [it for part in (0, 1) for it in data.stream(shuffle=1, shard=(part, 2))]
    assert sorted(it.episodes["file"][0] for it in shards) == list(data.files)


def test_odd_files_are_skipped_and_one_that_goes_is_named(short_demos: Path) -> None:
    folder = Path(shutil.copytree(short_demos, "demos"))
    (folder / "notes.txt").write_text("gg")
    with pytest.warns(UserWarning, match="skipped demos.notes.txt"):
        data = fragmime.dataset(folder)
    (folder / "1.mvd").unlink()
    with pytest.raises(ValueError, match="1.mvd: cannot read it"):
        len(data)


def test_export_writes_the_same_samples(short_demos: Path) -> None:
    data, table = fragmime.dataset(short_demos), export(short_demos, "samples")
    heads = [f"action.{head.name}" for head in fragmime.spaces.heads]
    assert np.array_equal(table[list(data.feature_names)], data.observations)
    assert np.array_equal(table[heads], data.actions)
    assert np.array_equal(table["reward"], data.rewards)
    assert np.array_equal(table["terminated"], data.terminations)
    assert table["name"].to_list() == list(data.players)
    assert table.n_unique(["file", "player", "episode"]) == len(data.episodes)
    guns = np.arange(fragmime.spaces.action_sizes[-1])
    bits = table["gun_mask"].to_numpy()[:, None] >> guns & 1
    assert np.array_equal(bits, data.action_masks[:, -len(guns) :])


def test_arrow_holds_what_export_writes(short_demos: Path) -> None:
    frames, events = fragmime.frames(short_demos), fragmime.events(short_demos)
    assert frames.to_polars().equals(export(short_demos, "frames"))
    assert polars.DataFrame(events.to_arrow()).equals(export(short_demos, "events"))


@pytest.mark.corpus
@pytest.mark.parametrize(
    "demo", ["dm6/2on2-akke.qwd.gz", "dm4/duel-slime-vs-riker.mvd"]
)
def test_people_move_turn_and_shoot(corpus: Path, demo: str) -> None:
    data = fragmime.dataset(corpus / "quakeworld" / "demos" / demo)
    idle = [head.idle for head in fragmime.spaces.heads]
    yaw, _, keys, stance, gun = (data.actions != idle).mean(0)
    assert yaw > 0.5 and keys > 0.5 and 0.005 < stance < 0.2 and 0.01 < gun < 0.3
    assert data.truncations.sum() < 5 < data.terminations.sum()
