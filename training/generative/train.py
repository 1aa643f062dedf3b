"""Trains the reader's adapter for a fixed time. Run the same command again to resume."""

import argparse
import time
from dataclasses import asdict, dataclass
from itertools import chain
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from generative.adapter_file import read_gguf, write_gguf
from generative.batches import batches
from generative.generate import DATA, generate
from generative.model import BASE, Reader

EXAMPLES = 60_000
WARMUP_STEPS = 20
DECAY_SHARE = 0.7
LOG_SECONDS = 20
CHECKPOINT_SECONDS = 180
CHECKPOINT = "checkpoint.pt"


@dataclass
class Progress:
    seconds: float = 0
    steps: int = 0
    examples: int = 0


def file_weight(argument: str) -> tuple[str, float]:
    glob, factor = argument.rsplit("=", 1)
    return glob, float(factor)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--minutes", type=float, required=True, help="training time of this round")
    add("--work", type=Path, required=True, help="folder for the checkpoint and adapter.gguf")
    add("--from", type=Path, dest="earlier", help="adapter.gguf to continue from")
    add("--rate", type=float, default=6e-4, help="peak learning rate")
    add("--decay", action=argparse.BooleanOptionalAction, default=True, help="end at rate zero")
    add("--seed", type=int, default=0, help="give each round its own")
    add("--weight", type=file_weight, action="append", default=[], metavar="GLOB=FACTOR")
    add("--data", type=Path, default=DATA)
    return parser.parse_args()


def restore(reader: Reader, optimiser: torch.optim.Optimizer, folder: Path) -> Progress:
    state = torch.load(folder / CHECKPOINT)
    reader.load_state_dict(state["adapter"])
    optimiser.load_state_dict(state["optimiser"])
    return Progress(**state["progress"])


def save(reader: Reader, optimiser: torch.optim.Optimizer, progress: Progress, work: Path) -> None:
    state = {"adapter": reader.state_dict(), "optimiser": optimiser.state_dict()}
    partial = work / "checkpoint.partial"
    torch.save(state | {"progress": asdict(progress)}, partial)
    partial.replace(work / CHECKPOINT)
    write_gguf(reader, work / "adapter.gguf")


def learning_rate(args: argparse.Namespace, progress: Progress) -> float:
    left = 1 - progress.seconds / (args.minutes * 60)
    decay = left / DECAY_SHARE if args.decay else 1
    return float(args.rate * min(1, (progress.steps + 1) / WARMUP_STEPS, decay))


def main() -> None:
    args = arguments()
    args.work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(args.seed)
    torch.set_flush_denormal(True)
    examples = generate(EXAMPLES, args.seed, dict(args.weight), args.data)
    reader = Reader(hf_hub_download(BASE, "model.safetensors"))
    optimiser = torch.optim.AdamW(reader.parameters(), betas=(0.9, 0.98), fused=True)
    progress = Progress()
    if (args.work / CHECKPOINT).exists():
        progress = restore(reader, optimiser, args.work)
    elif args.earlier:
        read_gguf(reader, args.earlier)
    seen = progress.examples % len(examples)
    tokenizer = Tokenizer.from_file(hf_hub_download(BASE, "tokenizer.json"))
    stream = batches(examples[seen:] + examples[:seen], tokenizer)
    first = next(stream)
    reader.quantise(first)

    start = time.monotonic() - progress.seconds
    logged = saved = progress.seconds
    losses, tokens = [], 0
    for batch in chain([first], stream):
        if progress.seconds >= args.minutes * 60:
            break
        rate = optimiser.param_groups[0]["lr"] = learning_rate(args, progress)
        loss = reader.loss(batch)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(reader.parameters(), 1, error_if_nonfinite=True)
        optimiser.step()
        optimiser.zero_grad()
        now = time.monotonic() - start
        progress = Progress(now, progress.steps + 1, progress.examples + batch.examples)
        losses.append(loss.item())
        tokens += batch.length
        if now - logged >= LOG_SECONDS:
            print(
                f"{now / 60:.1f} min  step {progress.steps}  examples {progress.examples}"
                f"  rate {rate:.1e}  loss {sum(losses) / len(losses):.4f}"
                f"  {tokens / (now - logged):.0f} tokens/s",
                flush=True,
            )
            logged, losses, tokens = now, [], 0
        if now - saved >= CHECKPOINT_SECONDS:
            save(reader, optimiser, progress, args.work)
            saved = now
    save(reader, optimiser, progress, args.work)
    print(f"wrote {args.work / 'adapter.gguf'} after {progress.examples} examples")


if __name__ == "__main__":
    main()
