"""Expands placeholders and alternatives into literal lines."""

import re
from pathlib import Path
from random import Random

from generative.grammar import LineError

Entry = list[str]
Pools = dict[str, list[Entry]]

PLACEHOLDER = re.compile(r"\{([A-Za-z_-]+)(\d*)(?:\.(\d+))?\}")
ALTERNATIVES = re.compile(r"\[([^\[\]|]*\|[^\[\]]*)\]")


def read_lines(path: Path) -> list[tuple[int, str]]:
    lines = enumerate(map(str.strip, path.read_text(encoding="utf-8").splitlines()), 1)
    return [(number, line) for number, line in lines if line and not line.startswith("//")]


def read_pools(folder: Path) -> Pools:
    return {
        path.stem: [line.split("\t") for _, line in read_lines(path)]
        for path in sorted(folder.glob("*.txt"))
    }


def is_pattern(line: str) -> bool:
    return bool(PLACEHOLDER.search(line) or ALTERNATIVES.search(line))


def expand(line: str, pools: Pools, rng: Random) -> str:
    text, arrow, label = line.rpartition(" => ")
    if ALTERNATIVES.search(label) and arrow:
        raise LineError("alternatives in the label")
    while ALTERNATIVES.search(text):
        text = ALTERNATIVES.sub(lambda match: rng.choice(match[1].split("|")), text)
    text = re.sub(r" +([,.?!])(?= |$)", r"\1", text.strip())
    drawn: dict[str, dict[str, Entry]] = {}

    def fill(match: re.Match[str]) -> str:
        name, index, column = match[1], match[2], int(match[3] or 0)
        entries = drawn.setdefault(name, {})
        if index not in entries:
            entries[index] = _draw(name, list(entries.values()), pools, rng)
        if column >= len(entries[index]):
            raise LineError(f"'{entries[index][0]}' has no column for {match[0]}")
        return entries[index][column]

    return PLACEHOLDER.sub(fill, text + arrow + label)


def _draw(name: str, taken: list[Entry], pools: Pools, rng: Random) -> Entry:
    if name == "n":
        while True:
            entry = [str(rng.randint(2, rng.choices((12, 99, 999, 9999), (50, 33, 12, 5))[0]))]
            if entry not in taken:
                return entry
    values = {entry[0] for entry in taken}
    free = [entry for entry in pools.get(name, []) if entry[0] not in values]
    if not free:
        raise LineError(f"pool '{name}' is missing or too small")
    alike = [entry for entry in free if taken and entry[1:2] == taken[0][1:2]]
    return rng.choice(alike or free)
