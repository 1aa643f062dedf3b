"""Turns data/*.txt into a seeded list of examples, or checks data files."""

import argparse
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random

from generative.augment import add_context, conjoin, ramble, rename, roughen
from generative.grammar import Example, LineError, parse
from generative.patterns import Pools, expand, is_pattern, read_lines, read_pools

DATA = Path(__file__).parent.parent / "data"
MIX = {"question": 0.12, "none": 0.21, "claims": 0.67}
PATTERN_USES = 4
FREE_USES = 2
TRIAL_EXPANSIONS = 12


@dataclass(frozen=True)
class Line:
    file: Path
    text: str
    kind: str


def load(files: Iterable[Path], pools: Pools) -> tuple[list[Line], list[str]]:
    """Return the valid lines, and a message for each of the others."""
    lines, problems = [], []
    for file in files:
        for number, text in read_lines(file):
            rng = Random(text)
            try:
                for _ in range(TRIAL_EXPANSIONS if is_pattern(text) else 1):
                    example = parse(expand(text, pools, rng))
            except LineError as error:
                problems.append(f"{file}:{number}: {error}")
            else:
                kind = "none" if example.label == "none" else "claims"
                lines.append(Line(file, text, "question" if example.is_question else kind))
    return lines, problems


def generate(count: int, seed: int, weights: Mapping[str, float], data: Path) -> list[Example]:
    """Draw examples in the proportions of MIX. `weights` maps file name globs to factors."""
    rng, pools = Random(seed), read_pools(data / "pools")
    lines, problems = load(sorted(data.glob("*.txt")), pools)
    for problem in problems:
        print(f"skipped {problem}", file=sys.stderr)
    if not lines:
        raise SystemExit(f"no valid lines in {data}")
    uses = {line: float(PATTERN_USES if is_pattern(line.text) else FREE_USES) for line in lines}
    for glob, factor in weights.items():
        matched = [line for line in uses if line.file.match(glob)]
        if not matched:
            raise SystemExit(f"no data file matches {glob}")
        for line in matched:
            uses[line] *= factor
    decks = {
        kind: _deal({line: n for line, n in uses.items() if line.kind == kind and n}, count, rng)
        for kind in MIX
    }
    kinds = [kind for kind in MIX if decks[kind]]
    people = [entry[0] for entry in pools.get("person", [])]
    examples: list[Example] = []
    for kind in rng.choices(kinds, [MIX[kind] for kind in kinds], k=count):
        line = decks[kind].pop()
        try:
            example = parse(expand(line.text, pools, rng))
        except LineError as error:
            print(f"skipped a rare expansion in {line.file}: {error}", file=sys.stderr)
            continue
        if not is_pattern(line.text) and rng.random() < 0.6:
            example = rename(example, people, rng)
        if examples and rng.random() < 0.25:
            example = conjoin(example, rng.choice(examples), rng)
        examples.append(ramble(example, pools, rng))
    sentences = [example.text for example in examples if not example.is_question]
    return [roughen(add_context(example, sentences, rng), rng) for example in examples]


def _deal(uses: Mapping[Line, float], count: int, rng: Random) -> list[Line]:
    """Space each line's uses evenly, so that a short run meets as many lines as it can."""
    if not uses:
        return []
    rounds = count / sum(uses.values())
    turns = [
        ((turn + rng.random()) / n, line)
        for line, n in uses.items()
        for turn in range(int(rounds * n) + 1)
    ]
    return [line for _, line in sorted(turns, key=lambda turn: -turn[0])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", nargs="+", type=Path, metavar="FILE", help="only validate")
    parser.add_argument("--count", type=int, default=50, help="examples to print")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.check:
        lines, problems = load(args.check, read_pools(DATA / "pools"))
        print(*problems, f"{len(lines)} good, {len(problems)} bad", sep="\n")
        sys.exit(bool(problems))
    for example in generate(args.count, args.seed, {}, DATA):
        print(f"{example.source} => {example.label}")


if __name__ == "__main__":
    main()
