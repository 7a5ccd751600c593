import pickle

import numpy as np
from numpy.typing import NDArray

from fragmime import fight


def brawler(observation: NDArray[np.float32]) -> NDArray[np.int64]:
    is_near = observation[fight.spaces.feature_names.index("distance")] < 0.7
    return fight.spaces.action(action="Attack" if is_near else "WalkToward")


def idler(observation: NDArray[np.float32]) -> int:
    return 0


def test_a_policy_fights_from_either_side() -> None:
    left = fight.match([brawler, idler], seconds=5).scores[0]
    right = fight.match([idler, brawler], seconds=5).scores[1]
    assert left == right and left.wins == 1 and left.name == "brawler"


def test_a_fighter_is_trained_saved_and_judged() -> None:
    copy = fight.train("bundled:rusher", learner="graph")
    pickle.loads(pickle.dumps(copy)).save("copy.mime")
    assert fight.Fighter("copy.mime").explain() == copy.explain()

    def similarity(fighter: fight.Fighter) -> float:
        report = fight.evaluate(fighter, "bundled:jumper", matches=2)
        return float(report.details["players"][0]["similarity"])

    assert similarity(fight.Fighter("scripted:jumper")) > similarity(copy)
    assert similarity(copy) > similarity(fight.Fighter(idler))


def test_a_dataset_has_an_episode_for_each_match() -> None:
    data = fight.dataset("bundled:counter", rewards={"wins": 1, "losses": 1})
    assert data.actions.shape == (3600,) and set(data.players) == {"scripted:counter"}
    assert list(data.episodes["level"]) == [0, 1, 2]
    assert np.array_equal(data.rewards, data.truncations)
