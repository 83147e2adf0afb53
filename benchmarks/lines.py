"""What checks say of right answers that are broken at random, and how long a failure takes.

Run: python benchmarks/lines.py [MUTANTS OF EACH ANSWER AND GROUP] [SEED] [TASK ...]

The answers are not the sheets' solutions. Each result that misses the truth is printed.
"""

import random
import statistics
import sys
import time
from collections import Counter
from itertools import islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))
from answers_staged import PROGRAMS
from answers_styles import STYLES
from mutations import DELETED, ONE, TWO, mutants, untruths, where

MORE_OF_PROGRAMS = 3


def main(each: str = "2", seed: str = "1", *tasks: str) -> None:
    seconds = []
    answers = [answer for answer in STYLES + PROGRAMS if not tasks or answer[0] in tasks]
    for group in (ONE, TWO, DELETED):
        counts: Counter[str] = Counter()
        for answer in answers:
            chance = random.Random(f"{seed} {group} {answer}")
            many = int(each) * (MORE_OF_PROGRAMS if answer in PROGRAMS else 1)
            for mutant in islice(mutants(*answer, group, chance), many):
                start = time.process_time()
                if (result := mutant.result()) is None:
                    continue  # two faults may undo each other
                seconds.append(time.process_time() - start)
                outcome, untrue = where(mutant, result), list(untruths(mutant, result))
                counts.update([outcome, *["untrue"] * bool(untrue)])
                counts["proved"] += bool(result.failure.proof)
                if outcome != "that line" or untrue or seconds[-1] > 3:
                    failure = result.failure
                    print(f"{outcome} {untrue or ''} {seconds[-1]:.1f} s, {mutant}")
                    print(f"    {failure.where} {failure.cause} {failure.proof}", flush=True)
        print(f"== {group}: {dict(counts)}")
    print(f"== CPU time: median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
