"""Lists of well-known names, which teach what a name is in a tenth of a message's tokens."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from catalogue import SLOTS
from labels import read_lines

NAMES = Path(__file__).parent.parent / "names.txt"
Frames = tuple[str, ...]
PERSONAL: Frames = (
    "I use {}.",
    "These days I use {}.",
    "What I use: {}",
    "For the record, I use {}.",
)
SHARED: Frames = ("We use {}.", "Our setup is {}.", "We rely on {}.", "We're on {}.")
PER_LIST = 5


def listed_lines() -> Iterator[str]:
    """Each name once, among names of other slots, in the format of LABELS.md."""
    rng, first_shared = Random(0), list(SLOTS).index("programming language")
    groups: dict[Frames, list[tuple[str, str]]] = {PERSONAL: [], SHARED: []}
    for _, line in read_lines(NAMES):
        slot, names = line.split(": ")
        frames = PERSONAL if list(SLOTS).index(slot) < first_shared else SHARED
        groups[frames] += [(slot, name) for name in names.split(", ")]
    for frames, left in groups.items():
        rng.shuffle(left)
        while len(chosen := list(dict(reversed(left)).items())[-PER_LIST:]) > 1:
            left = [pair for pair in left if pair not in chosen]
            *most, last = (f"[[{name}|{slot}]]" for slot, name in chosen)
            yield rng.choice(frames).format(f"{', '.join(most)} and {last}")
