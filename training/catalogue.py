"""The slots of predicates/slots.ts, and what a value can be labelled as."""

import re
from dataclasses import dataclass
from pathlib import Path

PREDICATES = Path(__file__).parent.parent / "predicates"
FREE_TOPICS = ("uses", "prefers", "decided", "subscribes_to", "has_contact", "has_attribute")
# The kinds whose topic is words of the text. A slot has its own.
COPY_TOPIC = ("kin", *FREE_TOPICS)
OTHERS = (
    "kin", "friend_of", "likes", "dislikes", "owns", "member_of", "works_on", "located_in",
    "depends_on", "scheduled_for", *FREE_TOPICS,
)  # fmt: skip
# Topics that a verb can give with no noun to copy: "married", "written by".
UNSAID = (
    *(f"kin#{word}" for word in ("partner", "spouse", "child", "parent", "sibling")),
    *(f"has_attribute#{topic}" for topic in (
        "author", "founder", "creator", "developer", "manufacturer", "director", "composer",
        "performer", "publisher", "genre", "origin", "position", "place of death", "notable work",
        "founding year", "founding place", "original language", "height", "price", "mileage",
    )),
)  # fmt: skip


@dataclass(frozen=True)
class Slot:
    name: str
    predicate: str
    also_called: tuple[str, ...]


def _read_slots() -> dict[str, Slot]:
    source = (PREDICATES / "slots.ts").read_text(encoding="utf-8")
    slots = {}
    for name, predicate, rest in re.findall(r'name: "(.+?)",\s+predicate: "(\w+)"([^}]*)', source):
        others = re.findall(r'"(.+?)"', rest.partition("alsoCalled:")[2].partition("]")[0])
        slots[name] = Slot(name, predicate, tuple(others))
    return slots


SLOTS = _read_slots()
KINDS = (*SLOTS, *OTHERS, *UNSAID)
BY_ANY_NAME = {name: slot for slot in SLOTS.values() for name in (*slot.also_called, slot.name)}
# The kind that stands for a predicate that is not a kind itself.
PREDICATE_KINDS = {
    "works_at": "employer", "has_role": "role", "reports_to": "manager", "studies_at": "school",
    "born_on": "birthday", "travels_to": "trip", "sibling_of": "kin", "parent_of": "kin",
    "partner_of": "kin",
}  # fmt: skip


def names_of(kind: str) -> tuple[str, ...]:
    if kind in SLOTS:
        return (kind, *SLOTS[kind].also_called)
    return (kind.rpartition("#")[2].replace("_", " "),)


def stored_as(kind: str) -> str:
    """Kinds of a predicate that takes no topic give the same claim: `home` and `located_in`."""
    is_bare = kind in SLOTS and SLOTS[kind].predicate not in FREE_TOPICS
    return SLOTS[kind].predicate if is_bare else kind
