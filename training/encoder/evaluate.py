"""Scores a checkpoint on the held-out messages, and fits the probability that a value is right."""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from catalogue import stored_as
from encoder import corpus
from encoder.decode import EVIDENCE, Found, bearing, decode, subject_of
from encoder.network import Network, batches
from encoder.tokens import NOWHERE, Tokens, tokenise
from encoder.weights import weights_in
from labels import Message, Value

THRESHOLDS = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8)


@dataclass(frozen=True)
class Outcome:
    tokens: Tokens
    found: Found
    label: Value | None
    fault: str
    """The first part that is wrong, or nothing."""


@dataclass(frozen=True)
class Trial:
    messages: list[Message]
    outcomes: list[Outcome]
    bearings: list[tuple[Message, dict[str, float]]]

    def calibrate(self) -> Tensor:
        """A logistic regression on the log of each part's probability; the bias comes last."""
        right = torch.tensor([float(not outcome.fault) for outcome in self.outcomes])
        weights = torch.zeros(len(EVIDENCE) + 1, requires_grad=True)
        optimiser = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

        def loss() -> Tensor:
            optimiser.zero_grad()
            total = functional.binary_cross_entropy(self.chances(weights), right, reduction="sum")
            total = total + 0.5 * (weights[:-1] - 2).square().sum()
            total.backward()
            return total

        optimiser.step(loss)
        return weights.detach()

    def chances(self, weights: Tensor) -> Tensor:
        evidence = torch.tensor([outcome.found.evidence for outcome in self.outcomes])
        return (evidence.clamp_min(1e-4).log() @ weights[:-1] + weights[-1]).sigmoid()


@torch.no_grad()
def try_on(network: Network, messages: list[Message]) -> Trial:
    trial = Trial(messages, [], [])
    network.eval()
    for batch in batches([tokenise(message) for message in messages], 600):
        scores = network(batch)
        for row, tokens in enumerate(batch):
            if tokens.message.bears_on or not tokens.message.values:
                trial.bearings.append((tokens.message, bearing(scores, row, tokens)))
            if not tokens.message.is_question:
                trial.outcomes.extend(_judge(f, tokens) for f in decode(scores, row, tokens))
    return trial


def _judge(found: Found, tokens: Tokens) -> Outcome:
    for label in tokens.message.values:
        span, who, _, topic = tokens.pointers(label)
        if span and span[0] <= found.span[1] and found.span[0] <= span[1]:
            checks = {
                "kind": stored_as(found.kind) in map(stored_as, label.kinds),
                "who": subject_of(found.who, tokens) == subject_of(who or NOWHERE, tokens),
                "stance": found.marks & {"ended", "never"} == label.marks & {"ended", "never"},
                "span": found.span == span,
                "topic": topic == NOWHERE or label.topic in tokens.text_of(found.topic).lower(),
            }
            return Outcome(tokens, found, label, next((k for k in checks if not checks[k]), ""))
    return Outcome(tokens, found, None, "no fact")


def report(trial: Trial) -> None:
    weights = trial.calibrate()
    chances, values = trial.chances(weights), sum(len(m.values) for m in trial.messages)
    print(f"{len(trial.messages)} messages, {values} values; weights {weights.numpy().round(2)}")
    for threshold in THRESHOLDS:
        kept = [o for o, p in zip(trial.outcomes, chances, strict=True) if p >= threshold]
        faults = [outcome.fault for outcome in kept]
        right = faults.count("")
        print(
            f"from {threshold}: precision {right / max(len(kept), 1):.1%},",
            f"recall {right / values:.1%}, F1 {2 * right / (len(kept) + values):.1%};",
            ", ".join(f"{fault} {faults.count(fault)}" for fault in sorted(set(faults) - {""})),
        )
    for name, is_question in (("asked for", True), ("borne on", False)):
        rows = [(m.bears_on, p) for m, p in trial.bearings if m.is_question == is_question]
        for threshold in (0.1, 0.2, 0.3, 0.5):
            right = sum(p[kind] >= threshold for kinds, p in rows for kind in kinds)
            given = sum(chance >= threshold for _, p in rows for chance in p.values())
            labelled = sum(len(kinds) for kinds, _ in rows)
            print(f"slots {name}, from {threshold}: {right} right of {given}, {labelled} labelled")


def errors(trial: Trial) -> Iterator[str]:
    """The values that are wrong and likely, and those that are right and unlikely."""
    for outcome, chance in zip(trial.outcomes, trial.chances(trial.calibrate()), strict=True):
        found, tokens = outcome.found, outcome.tokens
        if bool(outcome.fault) == bool(chance >= 0.5):
            phrases = map(tokens.text_of, (found.span, found.who, found.topic))
            yield f"{outcome.fault or 'unsure'} {chance:.2f} {tokens.source.strip()!r}"
            yield " | ".join(("   read", found.kind, *phrases, *found.marks))
            if outcome.fault and (label := outcome.label):
                value = tokens.message.text[label.start : label.end]
                yield " | ".join(("   label", *label.kinds, value, label.who, *label.marks))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path, help="an after-<step>.pt, or a reader.onnx")
    parser.add_argument("--public", type=Path, help="the folder of the public texts")
    parser.add_argument("--errors", action="store_true", help="list them")
    args = parser.parse_args()
    network = Network()
    network.load_state_dict(weights_in(args.checkpoint))
    entries = corpus.load(corpus.MESSAGES, args.public)
    trial = try_on(network, [entry.message for entry in entries if entry.is_held_out])
    if args.errors:
        print(*errors(trial), sep="\n")
    report(trial)


if __name__ == "__main__":
    main()
