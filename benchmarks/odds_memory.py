"""The simulator's peak memory at 1 and at 100 million rounds, each in a fresh process.

    python benchmarks/odds_memory.py

The figure is the whole process's, with Python and NumPy. On Windows, which lacks the `resource`
module, it is only what the run allocates.
"""

import subprocess
import sys
import tracemalloc

from blackjack.odds import simulate

RUNS = [("part1", "fresh"), ("table", "fresh"), ("aces", "kept")]


def peak_bytes(name: str, deck: str, rounds: str) -> int:
    if sys.platform == "win32":
        tracemalloc.start()
    simulate(name, int(rounds), seed=1, keep_deck=deck == "kept")
    if sys.platform == "win32":
        return tracemalloc.get_traced_memory()[1]
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def main() -> None:
    for name, deck in RUNS:
        for rounds in (1_000_000, 100_000_000):
            command = [sys.executable, __file__, name, deck, str(rounds)]
            peak = int(subprocess.check_output(command, encoding="utf-8").split()[-1])
            print(f"{name:6}{deck:6}{rounds:12,} rounds {peak / 1e6:6.0f} MB")


if __name__ == "__main__":
    if sys.argv[1:]:
        print(peak_bytes(*sys.argv[1:]))
    else:
        main()
