"""The line format of LABELS.md: parsing and validation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from catalogue import FREE_TOPICS, KINDS, PREDICATE_KINDS, UNSAID

MARKS = ("ended", "never", "hedged", "also", "instead", "future", "novalue")
SPEAKER, SCOPE = "I", "-"
LABEL = re.compile(r"\[\[(.+?)\]\](?!\])")

Span = tuple[int, int]


class LabelError(ValueError):
    """A line breaks the format."""


@dataclass(frozen=True)
class Value:
    start: int
    end: int
    kinds: tuple[str, ...]
    """One of these is right. A converted label can leave several open."""
    who: str = SPEAKER
    when: str = ""
    topic: str = ""
    marks: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Message:
    text: str
    values: tuple[Value, ...] = ()
    before: str = ""
    bears_on: tuple[str, ...] = ()
    is_question: bool = False
    unlabelled: frozenset[str] = frozenset()
    """Marks and fields that its labels do not cover, so that their absence teaches nothing."""
    keys: tuple[str, ...] = ()
    """The examples that it was made from."""


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("//"):
            yield number, line.strip()


def find(phrase: str, text: str, near: int = 0) -> Span | None:
    """Where the phrase stands as whole words, closest to `near`."""
    pattern = rf"(?<![^\W_]){re.escape(phrase)}(?![^\W_])"
    spans = [found.span() for found in re.finditer(pattern, text, re.IGNORECASE)] if phrase else []
    return min(spans, key=lambda span: max(span[0] - near, near - span[1]), default=None)


def find_topic(topic: str, text: str, near: int = 0) -> Span | None:
    """A kin word is labelled in the singular, however the text has it."""
    forms = (topic, f"{topic}s", f"{topic}ren", topic.replace("-in-law", "s-in-law"))
    return next(filter(None, (find(form, text, near) for form in forms)), None)


def parse(line: str) -> Message:
    """Read one line, or raise LabelError."""
    line, _, tail = line.partition(" ~~ ")
    names = [name.strip() for name in tail.split(",") if name.strip()]
    bears_on = tuple(PREDICATE_KINDS.get(name, name) for name in names)
    for name in bears_on:
        _require(name in KINDS or name in PREDICATE_KINDS, f"unknown slot '{name}' after ~~")
    is_question = line.startswith("? ")
    line = re.sub(r" ?⏎ ?", "\n", line.removeprefix("? "))
    before, _, rest = line.partition(" >> ") if " >> " in line else ("", "", line)
    _require(not LABEL.search(before), "a label in the turn before >>")
    text, at, labels = "", 0, []
    for label in LABEL.finditer(rest):
        value, *fields = label[1].split("|")
        _require(bool(value.strip()) and bool(fields), f"{label[0]} is not [[value|slot]]")
        _require(value == value.strip() and "[[" not in value, f"{label[0]} has a ragged value")
        text += rest[at : label.start()]
        labels.append((len(text), len(text) + len(value), [field.strip() for field in fields]))
        text, at = text + value, label.end()
    text += rest[at:]
    _require("[[" not in text and "]]" not in text, "unbalanced brackets")
    _require(not (is_question and labels), "a label in a '? ' question")
    values = tuple(_value(start, end, fields, text, before) for start, end, fields in labels)
    return Message(text, values, before, bears_on, is_question)


def _value(start: int, end: int, fields: list[str], text: str, before: str) -> Value:
    kind, *rest = fields
    _require(kind in KINDS, f"unknown slot '{kind}'")
    named = dict(field.split("=", 1) for field in rest if "=" in field)
    marks = frozenset(field for field in rest if "=" not in field)
    for name in (named.keys() - {"who", "when", "topic"}) | (marks - set(MARKS)):
        raise LabelError(f"unknown field '{name}'")
    who, when, topic = named.get("who", SPEAKER), named.get("when", ""), named.get("topic", "")
    source = f"{before}\n{text}"
    _require(who in (SPEAKER, SCOPE) or bool(find(who, source)), f"who={who} is not in the text")
    _require(not when or bool(find(when, source)), f"when={when} is not in the text")
    _require("novalue" not in marks or bool(marks & {"ended", "never"}), "novalue without ended")
    _require(kind != "scheduled_for" or "who" in named, "scheduled_for needs who=")
    if kind == "kin" or kind in FREE_TOPICS:
        _require(bool(topic) or kind == "uses", f"{kind} needs topic=")
        if topic and not find_topic(topic, source):
            _require(f"{kind}#{topic}" in UNSAID, f"topic={topic} is not in the text")
            kind, topic = f"{kind}#{topic}", ""
    else:
        _require(not topic, f"'{kind}' takes no topic")
    return Value(start, end, (kind,), who, when, topic, marks)


def _require(condition: bool, problem: str) -> None:
    if not condition:
        raise LabelError(problem)
