"""Every example, the part that is held out, and the order in which the rest is drawn."""

import hashlib
import heapq
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

from encoder.convert import convert
from encoder.names import listed_lines
from generative import grammar
from generative.generate import DATA
from generative.patterns import expand, is_pattern, read_pools
from labels import MARKS, LabelError, Message, parse, read_lines
from public_text import labelled_lines

MESSAGES = Path(__file__).parent.parent / "messages"
PARTIAL = frozenset({"when", "bears_on", *MARKS}) - {"ended", "novalue"}
HELD_OUT_ONE_IN = 20
WEIGHTS = {"messages": 1.0, "public": 0.7, "partial": 0.6, "converted": 0.7, "made": 1.4}
PATTERN_EXPANSIONS, MADE_EXPANSIONS = 3, 7


@dataclass(frozen=True)
class Entry:
    key: str
    source: str
    message: Message

    @property
    def is_held_out(self) -> bool:
        return self.source in ("messages", "public") and int(self.key, 16) % HELD_OUT_ONE_IN == 0


def load(messages: Path, public: Path | None) -> list[Entry]:
    """Lines that break the format are left out; check.py reports them."""
    entries = {}
    for source, message in _read(messages, public):
        key = hashlib.sha256(f"{message.before}\n{message.text}".encode()).hexdigest()[:12]
        entries[key] = Entry(key, source, replace(message, keys=(key,)))
    return list(entries.values())


def _read(messages: Path, public: Path | None) -> Iterator[tuple[str, Message]]:
    yield from (("converted", message) for message in _converted())
    folders = {"partial": MESSAGES / "partial", "messages": messages}
    sources = {source: list(_lines(folder)) for source, folder in folders.items()}
    sources |= {"made": _made(), "public": _published(public)}
    for source, lines in sources.items():
        for message in filter(None, map(_parsed, lines)):
            yield source, replace(message, unlabelled=PARTIAL) if source == "partial" else message


@cache
def _parsed(line: str) -> Message | None:
    with suppress(LabelError):
        return parse(line)
    return None


@cache
def _published(folder: Path | None) -> list[str]:
    return list(labelled_lines(folder)) if folder else []


@cache
def _made() -> list[str]:
    pools, rng = read_pools(DATA / "pools"), Random(0)
    patterns = list(_lines(MESSAGES / "patterns")) * MADE_EXPANSIONS
    return [*listed_lines(), *(expand(pattern, pools, rng) for pattern in patterns)]


@cache
def _converted() -> list[Message]:
    pools, messages = read_pools(DATA / "pools"), []
    for line in _lines(DATA):
        rng = Random(line)
        for _ in range(PATTERN_EXPANSIONS if is_pattern(line) else 1):
            with suppress(grammar.LineError):
                messages.append(convert(grammar.parse(expand(line, pools, rng))))
    return [message for message in messages if message]


def _lines(folder: Path) -> Iterator[str]:
    return (line for file in sorted(folder.glob("*.txt")) for _, line in read_lines(file))


class Rota:
    """Draws each example in proportion to its weight, evenly spaced, as examples come and go."""

    def __init__(self) -> None:
        self.now = 0.0
        self.due: dict[str, float] = {}
        self.seen: set[str] = set()

    def draw(self, entries: list[Entry], count: int, rng: Random) -> list[Entry]:
        for entry in entries:
            if entry.key not in self.due:
                self.due[entry.key] = self.now + rng.random() * 0.6 / WEIGHTS[entry.source]
        drawn = heapq.nsmallest(count, entries, key=lambda entry: self.due[entry.key])
        self.now = max(self.now, self.due[drawn[-1].key])
        for entry in drawn:
            self.due[entry.key] = self.now + rng.uniform(0.7, 1.3) / WEIGHTS[entry.source]
            self.seen.add(entry.key)
        return drawn

    def review(self, key: str, loss: float) -> None:
        """What is already known comes back later, and what is not comes back sooner."""
        self.due[key] = self.now + (self.due[key] - self.now) * (0.45 + 1.6 / (1 + 2 * loss))
