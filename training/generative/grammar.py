"""The line format of README.md: parsing and validation."""

import re
from dataclasses import dataclass

TOPIC_REQUIRED = {"kin", "prefers", "decided", "has attribute"}
TOPIC_ALLOWED = TOPIC_REQUIRED | {"uses", "subscribes to", "has contact"}
VERBS = TOPIC_ALLOWED | {
    "friend of", "born on", "located in", "works at", "has role", "reports to", "studies at",
    "member of", "works on", "travels to", "scheduled for", "likes", "dislikes", "owns",
    "depends on",
}  # fmt: skip
QUERY_VERBS = VERBS | {"colleague", "manager", "boss"}
MARKS = {"ended", "never", "maybe", "also"}
PATH_COUNTS = dict.fromkeys(("get", "count", "previous", "first", "when", "duration"), 1) | {
    "compare": 2,
    "relation": 2,
}
BARE_PRONOUNS = {"he", "she", "they", "it"}
SPECIAL = BARE_PRONOUNS | {"I", "-"}
PRONOUN = re.compile(r"\b(he|him|his|she|her|they|them|their|it|its|there)\b", re.IGNORECASE)
RELATIVE = re.compile(r"(?:my|(?P<owner>.+)['’]s?) (?P<kin>[a-z -]+)")
TOPIC = re.compile(r"[^\sA-Z]+( [^\sA-Z]+){0,2}")


class LineError(ValueError):
    """A data line breaks the format."""


@dataclass(frozen=True)
class Example:
    text: str
    label: str
    previous: str = ""

    @property
    def is_question(self) -> bool:
        return self.text.startswith("? ")

    @property
    def source(self) -> str:
        return f"{self.previous} >> {self.text}" if self.previous else self.text


@dataclass(frozen=True)
class Claim:
    subject: str
    verb: str
    object: str
    topic: str
    marks: list[str]
    date: str


def parse(line: str) -> Example:
    """Read one literal line, or raise LineError."""
    source, arrow, label = " ".join(line.split()).rpartition(" => ")
    _require(bool(arrow), "no ' => '")
    _require(not re.search(r'["\\]', label), "a quote or backslash in the label")
    previous, _, text = source.rpartition(" >> ")
    _require(not previous or bool(PRONOUN.search(text)), "' >> ' without a listed pronoun after it")
    example = Example(text, label, previous)
    if not example.is_question:
        for claim in claims(label):
            _check_claim(claim, source)
    elif label != "none":
        _check_query(label, source)
    return example


def claims(label: str) -> list[Claim]:
    return [] if label == "none" else [_claim(part) for part in label.split(" ; ")]


def _claim(part: str) -> Claim:
    fields = part.split(" | ")
    _require(len(fields) == 3, f"not 'subject | verb | object': {part}")
    rest, _, date = fields[2].partition(" @ ")
    rest, *marks = rest.split(" ! ")
    value, _, topic = rest.partition(" # ")
    return Claim(fields[0], fields[1], value, topic, marks, date)


def _check_claim(claim: Claim, source: str) -> None:
    _require(claim.verb in VERBS, f"unknown verb '{claim.verb}'")
    _require(MARKS.issuperset(claim.marks), f"unknown mark in {claim.marks}")
    _require(bool(claim.topic) or claim.verb not in TOPIC_REQUIRED, f"'{claim.verb}' needs a topic")
    _check_topic(claim.verb, claim.topic)
    _check_name(claim.subject, source)
    _check_name(claim.object, source)
    _check_copied(claim.date, source)


def _check_query(label: str, source: str) -> None:
    query, _, time = label.partition(" @ ")
    operation, _, rest = query.partition(" ")
    paths = rest.split(" ; ")
    _require(operation in PATH_COUNTS, f"unknown operation '{operation}'")
    _require(len(paths) == PATH_COUNTS[operation], f"wrong number of paths for '{operation}'")
    _check_copied(time, source)
    for path in paths:
        start, *steps = path.split(" | ")
        _require(bool(steps) or operation in ("relation", "compare"), "a path with no step")
        _check_name(start, source)
        for step in steps:
            head, _, value = step.removeprefix("~ ").partition(" = ")
            verb, _, topic = head.partition(" # ")
            _require(verb in QUERY_VERBS, f"unknown verb '{verb}'")
            _check_topic(verb, topic)
            if value:
                _check_name(value, source)


def _check_topic(verb: str, topic: str) -> None:
    if topic:
        _require(verb in TOPIC_ALLOWED, f"'{verb}' takes no topic")
        _require(bool(TOPIC.fullmatch(topic)), f"'{topic}' is not one to three lower-case words")


def _check_name(name: str, source: str) -> None:
    if name in SPECIAL or name.lower() in source.lower():
        return
    relative = RELATIVE.fullmatch(name)
    for span in (relative["owner"] or "", relative["kin"]) if relative else (name,):
        _check_copied(span, source)


def _check_copied(span: str, source: str) -> None:
    _require(span.lower() in source.lower(), f"'{span}' is not in the text")


def _require(condition: bool, problem: str) -> None:
    if not condition:
        raise LineError(problem)
