"""What is trained on what, and judged against what."""

import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

SPLIT = Path(__file__).with_name("split.toml")


@dataclass
class Case:
    """One bot on one map."""

    name: str
    map: str
    map_file: Path
    training: list[Path]
    reference: list[Path]
    # Without the final demos, unless they are the reference.
    floor: list[Path]
    person: str | None = None
    # The name of the case whose bot it plays.
    rival: str | None = None


def read_cases(corpus: Path, part: str, maps: list[str]) -> list[Case]:
    """For `maps`, or for every map with demos in that part of the split."""
    split = tomllib.loads(SPLIT.read_text())
    tuning, final = (
        [corpus / name for name in split[key]] for key in ("tuning", "final")
    )
    for demo in tuning + final:
        # Under another name it would be trained on.
        if not demo.is_file():
            sys.exit(f"{demo}: not found, though {SPLIT.name} names it")
    judged = final if part == "final" else tuning
    folders = {demo.parent.name: demo.parent for demo in judged}
    cases = []
    for name in maps or folders:
        if name not in folders:
            sys.exit(f"{name} has no {part} demo; choose among {', '.join(folders)}")
        demos = sorted(folders[name].iterdir())
        map_file = folders[name].parents[1] / "maps" / f"{name}.bsp"
        training = [demo for demo in demos if demo not in tuning + final]
        reference = [demo for demo in judged if demo in demos]
        floor = [demo for demo in demos if demo in reference or demo not in final]
        people = split["rivals"].get(name, [])
        for person, rival in zip(people, reversed(people), strict=True):
            own, other = f"{name}-{person}", f"{name}-{rival}"
            cases.append(
                Case(own, name, map_file, training, reference, floor, person, other)
            )
        if not people:
            cases.append(Case(name, name, map_file, training, reference, floor))
    return cases
