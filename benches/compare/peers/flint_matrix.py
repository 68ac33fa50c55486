"""Times FLINT on a table of spaced integers: `rank FILE PRIME`, `invariants FILE` or `version`."""

import json
import sys
from pathlib import Path
from time import perf_counter

import flint


def read_table(path: str) -> list[list[int]]:
    return [list(map(int, line.split())) for line in Path(path).read_text().splitlines()]


def time_rank(matrix: flint.nmod_mat) -> dict[str, object]:
    start = perf_counter()
    rank = matrix.rank()
    return {"seconds": perf_counter() - start, "rank": rank}


def time_invariants(square: flint.fmpz_mat) -> dict[str, object]:
    start = perf_counter()
    smith = square.snf()
    seconds = perf_counter() - start
    diagonal = (smith[i, i] for i in range(smith.nrows()))
    return {"seconds": seconds, "invariants": [str(entry) for entry in diagonal if entry != 1]}


def main() -> None:
    flint.ctx.threads = 1
    match sys.argv[1:]:
        case ["rank", path, prime]:
            print(json.dumps(time_rank(flint.nmod_mat(read_table(path), int(prime)))))
        case ["invariants", path]:
            print(json.dumps(time_invariants(flint.fmpz_mat(read_table(path)))))
        case ["version"]:
            library = getattr(flint, "__FLINT_VERSION__", "of unknown version")
            print(f"{library}, through python-flint {flint.__version__}")
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
