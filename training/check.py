"""Reports the lines that break the format of LABELS.md. Needs only Python."""

import argparse
import sys
from pathlib import Path

from labels import LabelError, parse, read_lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    good = empty = bad = 0
    for file in parser.parse_args().files:
        for number, line in read_lines(file):
            try:
                empty += not parse(line).values
                good += 1
            except LabelError as error:
                bad += 1
                print(f"{file}:{number}: {error}")
    print(f"{good} good ({empty} with no value), {bad} bad")
    sys.exit(bad > 0)


if __name__ == "__main__":
    main()
