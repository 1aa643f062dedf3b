"""What each token says of the value that it is part of, if any."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from catalogue import KINDS, names_of
from encoder.roberta import WIDTH
from encoder.tokens import POINTERS, TOKENIZER
from labels import MARKS

HIDDEN, KEY, REACH = 512, 32, 24
NAMES_PER_KIND = 5
# A start and an end for each pointer, and two more that look for a word which names the slot.
LOOKS = 2 * len(POINTERS) + 2


class Scores(NamedTuple):
    """Each is [batch, token, …], in logits or, for `kinds` and `pointers`, log probabilities."""

    inside: Tensor
    kinds: Tensor
    marks: Tensor
    pointers: Tensor
    """[batch, token, start or end of each pointer, token]"""
    bearing: Tensor
    """How far the token makes its sentence bear on its kinds."""
    features: Tensor
    named: Tensor
    """`kinds` is a linear map of `features`, plus this."""


class Heads(nn.Module):
    centre: Tensor
    spread: Tensor
    mean_word: Tensor
    name_ids: Tensor

    def __init__(self, words: Tensor) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(WIDTH))
        self.register_buffer("spread", torch.ones(WIDTH))
        self.register_buffer("mean_word", words.mean(0))
        self.register_buffer("name_ids", _name_ids(), persistent=False)
        self.mix = nn.Linear(WIDTH, HIDDEN)
        self.flags = nn.Linear(WIDTH + HIDDEN, 2 + len(MARKS))
        self.kinds = nn.Linear(3 * WIDTH, len(KINDS))
        self.query = nn.Linear(HIDDEN, LOOKS * KEY)
        self.key = nn.Linear(WIDTH, LOOKS * KEY)
        self.distance = nn.Parameter(torch.zeros(2 * REACH + 1, LOOKS))
        self.likeness = nn.Parameter(torch.tensor([0.5, 0.5]))
        with torch.no_grad():
            self.kinds.weight.zero_()
            self.flags.weight.mul_(0.1)
            self.flags.bias.fill_(-2.5)
            away = torch.arange(-REACH, REACH + 1.0).abs()[:, None]
            self.distance[:, :2] = -0.1 * away.clamp_max(8)
            self.distance[:, -2:] = -away * torch.tensor([0.01, 0.05])

    def standardise(self, states: Tensor) -> None:
        """RoBERTa's states have a few huge channels, which would slow every head's learning."""
        self.centre, self.spread = states.mean(0), states.std(0)

    def names(self, words: Tensor) -> Tensor:
        """A unit vector for each name of each kind: the mean of its tokens' embeddings."""
        vectors = (words[self.name_ids] - self.mean_word) * (self.name_ids > 0)[..., None]
        return functional.normalize(vectors.sum(1), dim=-1)

    def forward(self, states: Tensor, words: Tensor, names: Tensor, mask: Tensor) -> Scores:
        x = (states - self.centre) / self.spread
        x = functional.dropout(x, 0.1, self.training)
        hidden = functional.gelu(self.mix(x))
        flags = self.flags(torch.cat([x, hidden], -1))
        queries = self.query(hidden).view(*mask.shape, LOOKS, KEY).transpose(1, 2)
        keys = self.key(x).view(*mask.shape, LOOKS, KEY).permute(0, 2, 3, 1)
        at = torch.arange(states.shape[1])
        steps = (at[None] - at[:, None]).clamp(-REACH, REACH) + REACH
        looks = queries @ keys / KEY**0.5 + 10 * self.distance[steps].permute(2, 0, 1)
        looks = looks.masked_fill(~mask[:, None, None], -1e4).log_softmax(-1)

        # A slot that is rare in the data is still known by its names, where the text has one.
        spelling = functional.normalize(words - self.mean_word, dim=-1)
        cosines = (spelling @ names.T).view(*mask.shape, len(KINDS), NAMES_PER_KIND)
        attention = (looks[:, -2:].exp() * self.likeness[:, None, None]).sum(1)
        named = 20 * attention @ cosines.amax(-1).relu()

        # The kind is read off the whole value, its own words and the whole input.
        starts, ends = looks[:, 0].exp().detach(), looks[:, 1].exp().detach()
        within = (
            starts.cumsum(-1) * (1 - ends.cumsum(-1) + ends) * flags[..., :1].sigmoid().detach()
        )
        within = within + 0.2 * (steps == REACH)
        value = (within / within.sum(-1, keepdim=True)) @ torch.cat([x, 14 * spelling], -1)
        whole = (x * mask[..., None]).sum(1, keepdim=True) / mask.sum(1)[:, None, None]
        features = torch.cat([value, whole.expand_as(x)], -1)
        kinds = (self.kinds(features) + named).log_softmax(-1)
        pointers = looks[:, :-2].transpose(1, 2)
        return Scores(
            flags[..., 0], kinds, flags[..., 2:], pointers, flags[..., 1], features, named
        )


def _name_ids() -> Tensor:
    names = [name for kind in KINDS for name in (names_of(kind) * NAMES_PER_KIND)[:NAMES_PER_KIND]]
    ids = [TOKENIZER.encode(f" {name}", add_special_tokens=False).ids for name in names]
    return nn.utils.rnn.pad_sequence([torch.tensor(row) for row in ids], batch_first=True)
