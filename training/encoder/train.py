"""Trains the embedded reader's adapter. The same command resumes it, and takes in new messages."""

import argparse
import time
import warnings
from collections import Counter
from pathlib import Path
from random import Random

import torch
from torch import nn

from encoder import corpus
from encoder.evaluate import errors, report, try_on
from encoder.export import export
from encoder.network import Network, batches, losses, pad
from encoder.replay import Replay
from encoder.tokens import PAD, Tokens, tokenise
from encoder.vary import Variations, join_some
from encoder.weights import weights_in

ROUND, BATCH_TOKENS = 1000, 280
RATES = {"down": 4e-4, "up": 6e-4, "heads": 1e-3}
WARM_UP_STEPS, DECAY_SHARE, AVERAGED_STEPS = 60, 0.45, 150


class Run:
    def __init__(self, work: Path, start: Path | None) -> None:
        self.file, self.network, self.rota = work / "state.pt", Network(), corpus.Rota()
        groups: dict[str, list[nn.Parameter]] = {name: [] for name in RATES}
        for name, parameter in self.network.named_parameters():
            groups["heads" if name.startswith("heads") else name.split(".")[-1]].append(parameter)
        self.optimiser = torch.optim.AdamW(
            [{"params": group} for group in groups.values()],
            betas=(0.9, 0.98), weight_decay=0.03, fused=True,
        )  # fmt: skip
        self.steps, self.minutes, self.replay = 0, 0.0, Replay()
        self.average: dict[str, torch.Tensor] = {}
        if self.file.exists():
            state = torch.load(self.file)
            self.network.load_state_dict(state["weights"])
            self.optimiser.load_state_dict(state["optimiser"])
            self.steps, self.minutes, self.average = (
                state["steps"],
                state["minutes"],
                state["average"],
            )
            vars(self.rota).update(state["rota"])
        elif start:
            self.average = weights_in(start)
            self.network.load_state_dict(self.average)

    def prepare(self, sample: list[Tokens]) -> None:
        """Measures the network on a sample, and turns its frozen weights into int8."""
        if not self.average:
            with torch.no_grad():
                ids = pad(sample)
                self.network.heads.standardise(self.network.roberta(ids, ids != PAD)[ids > 2])
            self.average = {k: v.clone() for k, v in self.network.state_dict().items()}
        torch.stack([*losses(self.network(sample), sample).values()]).sum().backward()
        self.optimiser.zero_grad()
        self.network.roberta.quantise()

    def step(self, batch: list[Tokens], minutes: float) -> dict[str, float]:
        began = time.monotonic()
        self.steps += 1
        left = max(1 - self.minutes / minutes, 0) / DECAY_SHARE
        for group, rate in zip(self.optimiser.param_groups, RATES.values(), strict=True):
            group["lr"] = rate * min(self.steps / WARM_UP_STEPS, 1, left)
        scores = self.network(batch)
        parts = losses(scores, batch)
        self.replay.keep(scores, batch)
        by_row = torch.stack([*parts.values()]).sum(0)
        (by_row.sum() / 12 + self.replay.loss(self.network)).backward()
        nn.utils.clip_grad_norm_(self.network.parameters(), 5, foreach=True)
        self.optimiser.step()
        self.optimiser.zero_grad()
        for name, weight in self.network.state_dict().items():
            self.average[name].lerp_(weight, 1 / min(self.steps / 5 + 1, AVERAGED_STEPS))
        self.minutes += (time.monotonic() - began) / 60
        for tokens, loss in zip(batch, by_row.tolist(), strict=True):
            for key in tokens.message.keys:
                self.rota.review(key, loss / len(tokens.message.keys))
        return {name: part.sum().item() for name, part in parts.items()}

    def save(self) -> None:
        kept = {"steps": self.steps, "minutes": self.minutes, "average": self.average}
        state = {"weights": self.network.state_dict(), "optimiser": self.optimiser.state_dict()}
        torch.save({**kept, **state, "rota": vars(self.rota)}, self.file.with_suffix(".new"))
        self.file.with_suffix(".new").replace(self.file)
        torch.save(self.average, self.file.with_name(f"after-{self.steps:05}.pt"))


def train(run: Run, minutes: float, messages: Path, public: Path | None) -> None:
    is_prepared = False
    while run.minutes < minutes:
        rng = Random(run.steps)
        entries = [entry for entry in corpus.load(messages, public) if not entry.is_held_out]
        vary = Variations([entry.message for entry in entries])
        varied = [vary(entry.message, rng) for entry in run.rota.draw(entries, ROUND, rng)]
        drawn = [tokenise(message) for message in join_some(varied, rng)]
        if not is_prepared:
            run.prepare([tokens for tokens in drawn if len(tokens.ids) < 32][:48])
            is_prepared = True
        rng.shuffle(drawn)
        every, total = batches(drawn, BATCH_TOKENS), Counter[str]()
        for batch in rng.sample(every, len(every)):
            total.update(run.step(batch, minutes))
        run.save()
        print(
            f"{run.minutes:.1f} min, step {run.steps}, {len(run.rota.seen)}/{len(entries)} seen:",
            *(f"{name} {loss / ROUND:.3f}" for name, loss in total.items()),
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, required=True, help="for checkpoints and the graph")
    parser.add_argument("--minutes", type=float, default=85, help="of training, in all")
    parser.add_argument("--messages", type=Path, default=corpus.MESSAGES)
    parser.add_argument("--public", type=Path, help="the folder of the public texts")
    parser.add_argument("--start", type=Path, help="go on from this reader.onnx or checkpoint")
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    warnings.filterwarnings("ignore", "torch.quantize_per_tensor")
    torch.set_num_threads(args.threads)
    torch.manual_seed(0)
    args.work.mkdir(parents=True, exist_ok=True)
    run = Run(args.work, args.start)
    train(run, args.minutes, args.messages, args.public)
    network = Network()
    network.load_state_dict(run.average)
    entries = corpus.load(args.messages, args.public)
    trial = try_on(network, [entry.message for entry in entries if entry.is_held_out])
    (args.work / "errors.txt").write_text("\n".join(errors(trial)), encoding="utf-8")
    report(trial)
    export(network, trial.calibrate().tolist(), args.work)


if __name__ == "__main__":
    main()
