import numpy as np
from numpy.typing import NDArray

import fragmime

Observation = NDArray[np.float32]


def hunter(observation: Observation) -> NDArray[np.int64]:
    """Turns toward whoever it sees, and otherwise runs for the armour."""
    seen = dict(zip(fragmime.spaces.feature_names, observation.tolist()))
    if not seen["opponent.in_sight"]:
        turn = np.arctan2(seen["items.left[1]"], seen["items.forward[1]"])
        return fragmime.spaces.action(yaw=np.degrees(turn) / 2 + 3, keys="forward")
    yaw, pitch = seen["opponent.wide_yaw_error"], seen["opponent.wide_pitch_error"]
    return fragmime.spaces.action(yaw=yaw * 40, pitch=pitch * 18, gun="fire lg/hb")
