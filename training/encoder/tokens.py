"""A message as the network's input, and its labels as places in that input."""

from dataclasses import dataclass

from tokenizers import Tokenizer

from encoder.roberta import download
from labels import SCOPE, SPEAKER, Message, Span, Value, find, find_topic

OPEN, PAD, CLOSE = 0, 1, 2
MOST_BEFORE, MOST_TEXT = 40, 160
POINTERS = ("value", "who", "when", "topic")
TOKENIZER = Tokenizer.from_file(str(download("tokenizer.json")))
NOWHERE = (0, 0)


@dataclass(frozen=True)
class Tokens:
    """`<s> before </s> text </s>`, or `<s> text </s>`. A question has "?" for its `before`."""

    message: Message
    ids: list[int]
    source: str
    """The turn before and the text, which the offsets count in."""
    offsets: list[Span]
    first: int
    """The text's first token."""

    @property
    def shift(self) -> int:
        return len(self.source) - len(self.message.text)

    def text_of(self, span: Span) -> str:
        return self.source[self.offsets[span[0]][0] : self.offsets[span[1]][1]].strip()

    def place(self, characters: Span | None) -> Span | None:
        """The first and the last token that the characters touch."""
        start, end = characters or NOWHERE
        within = [at for at, (a, b) in enumerate(self.offsets) if a < end and b > start]
        return (within[0], within[-1]) if within else None

    def pointers(self, value: Value) -> list[Span | None]:
        """For each of POINTERS its span, or None if that is not known."""
        near, last = value.start + self.shift, len(self.ids) - 1
        who = {SPEAKER: NOWHERE, SCOPE: (last, last)}.get(value.who)
        no_date = None if "when" in self.message.unlabelled else NOWHERE
        return [
            self.place((near, value.end + self.shift)),
            who or self.place(find(value.who, self.source, near)),
            self.place(find(value.when, self.source, near)) if value.when else no_date,
            self.place(find_topic(value.topic, self.source, near)) if value.topic else NOWHERE,
        ]


def tokenise(message: Message) -> Tokens:
    before = "?" if message.is_question else message.before
    ids, offsets = [OPEN], [NOWHERE]
    if before:
        piece, places = _encode(before, 0)
        ids += [*piece[-MOST_BEFORE:], CLOSE]
        offsets += [*places[-MOST_BEFORE:], NOWHERE]
    piece, places = _encode(message.text, len(before) + 1)
    all_ids = [*ids, *piece[:MOST_TEXT], CLOSE]
    all_offsets = [*offsets, *places[:MOST_TEXT], NOWHERE]
    return Tokens(message, all_ids, f"{before}\n{message.text}", all_offsets, len(ids))


def _encode(text: str, shift: int) -> tuple[list[int], list[Span]]:
    """With a space in front, the first word gets the tokens that it would get anywhere else."""
    encoding = TOKENIZER.encode(f" {text}", add_special_tokens=False)
    return encoding.ids, [(max(a - 1, 0) + shift, b - 1 + shift) for a, b in encoding.offsets]
