"""The command line of the benchmarks that race cases under `torch.compile`."""

import argparse
from collections.abc import Collection


def parse_with_cases(
    parser: argparse.ArgumentParser, cases: Collection[str], *, rounds: int
) -> argparse.Namespace:
    """Adds the names of the cases and `--rounds` to the parser's own arguments."""
    parser.add_argument("cases", nargs="*", help=f"of {', '.join(cases)} (default: all)")
    parser.add_argument("--rounds", type=int, default=rounds, help="samples of each side")
    args = parser.parse_args()
    if unknown := set(args.cases) - set(cases):
        parser.error(f"there is no case {unknown.pop()}")
    return args
