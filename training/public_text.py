"""Join the stand-off labels in public/ to the public texts that they were made for.

The labels are model-labelled: a language model wrote them, and no person has checked them. The
texts are not in this repository. They come from:

- LongMemEval (MIT): Di Wu, Hongwei Wang, Wenhao Yu, Yuwei Zhang, Kai-Wei Chang and Dong Yu,
  ICLR 2025, github.com/xiaowu0162/LongMemEval.
- LAPS (MIT): Hideaki Joko, Shubham Chatterjee, Andrew Ramsay, Arjen P. de Vries, Jeff Dalton and
  Faegheh Hasibi, SIGIR 2024, github.com/informagi/laps.
- TimeQA (BSD-3-Clause): Wenhu Chen, Xinyi Wang and William Yang Wang, NeurIPS 2021,
  github.com/wenhuchen/Time-Sensitive-QA. Its paragraphs are by Wikipedia's contributors (CC BY-SA).

A line of public/<set>.jsonl has a text's `digest` and its values as [start, end, "slot|field…"],
counted in code points. Half of LongMemEval and of TimeQA is kept for measuring and never listed.
"""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

LABELS = Path(__file__).parent / "public"
# TimeQA sets punctuation off with spaces, so a stop after an initial or a title looks like any.
SENTENCE_END = re.compile(
    r"(?<= \.)(?<!\b[A-Z] \.)(?<!\b(?:Dr|Jr|Mr|No|Sr|St) \.)(?<!\b(?:Inc|Mrs) \.)"
    r"(?<!\.[A-Z] \.) (?=[A-Z])"
)

Value = tuple[int, int, str]


def labelled_lines(folder: Path) -> Iterator[str]:
    """Each labelled text under the folder's longmemeval/, laps/ and timeqa/, as in LABELS.md."""
    for name, texts in SETS.items():
        labels = {row["text"]: row["values"] for row in _records(LABELS, f"{name}.jsonl")}
        for text in texts(folder / name):
            values = labels.pop(digest(text), None)
            if values is not None:
                yield inline(text, values)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def inline(text: str, values: Iterable[Value]) -> str:
    for start, end, label in sorted(values, reverse=True):
        text = f"{text[:start]}[[{text[start:end]}|{label}]]{text[end:]}"
    return "⏎".join(text.strip().splitlines())


def _longmemeval(folder: Path) -> Iterator[str]:
    """User turns, from the official files or from an extract of their evidence turns."""
    for pattern in ("evidence_turns_all.jsonl", "longmemeval_oracle*"):
        for item in _records(folder, pattern):
            if item["question_type"] == "knowledge-update" or _held_out(item["question_id"]):
                continue
            sessions = item.get("haystack_sessions") or [s["turns"] for s in item["sessions"]]
            for turns in sessions:
                yield from (turn["content"] for turn in turns if turn["role"] == "user")


def _laps(folder: Path) -> Iterator[str]:
    for worker in _records(folder, "*_dataset_train.json"):
        for session in worker["sessions"]:
            yield from (turn["message"] for turn in session["dialogue"] if turn["role"] == "User")


def _timeqa(folder: Path) -> Iterator[str]:
    """Sentences, with the spaces that TimeQA put round punctuation taken out again."""
    for pattern in ("train_people.json", "human_annotated_train.json"):
        for article in _records(folder, pattern):
            if _held_out(article["link"]):
                continue
            for paragraph in article["paras"]:
                for sentence in SENTENCE_END.split(paragraph):
                    yield re.sub(r" (?=[,.;:?!)])|(?<=\() ", "", sentence).strip()


def _held_out(key: str) -> bool:
    return int(digest(key)[:8], 16) % 2 == 1


def _records(folder: Path, pattern: str) -> Iterator[Any]:
    """The items of each matching file, which is a JSON array or has an object a line."""
    for path in sorted(folder.rglob(pattern)):
        content = path.read_text(encoding="utf-8").strip()
        if content.startswith("["):
            yield from json.loads(content)
        else:
            yield from (json.loads(line) for line in content.split("\n") if line)


SETS: dict[str, Callable[[Path], Iterator[str]]] = {
    "longmemeval": _longmemeval,
    "laps": _laps,
    "timeqa": _timeqa,
}
