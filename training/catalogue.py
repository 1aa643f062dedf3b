"""The slots of predicates/slots.ts, and what a value can be labelled as."""

import re
from dataclasses import dataclass
from pathlib import Path

PREDICATES = Path(__file__).parent.parent / "predicates"
FREE_TOPICS = ("uses", "prefers", "decided", "subscribes_to", "has_contact", "has_attribute")
OTHERS = (
    "kin", "friend_of", "likes", "dislikes", "owns", "member_of", "works_on", "located_in",
    "depends_on", "scheduled_for", *FREE_TOPICS,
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
KINDS = (*SLOTS, *OTHERS)
PREDICATE_NAMES = {slot.predicate for slot in SLOTS.values()} | set(OTHERS)
PREDICATE_NAMES |= {"sibling_of", "parent_of", "partner_of"}
