"""How often a check names the line that was broken, and how long a failure takes.

Run: python benchmarks/lines.py [BREAKS OF EACH ANSWER] [SEED]

One line of a right answer is broken at random. The answers are not the sheets' solutions, and the
breaks include kinds that no single edit of the search undoes, such as a line that is lost.
"""

import ast
import contextlib
import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests" / "support"))
from answers_styles import STYLES
from students import COURSE, sheet_with

SWAPS = [
    (" <= ", " < "), (" < ", " <= "), (" > ", " >= "), (" >= ", " > "), (" == ", " != "),
    (" > ", " < "), (" and ", " or "), (" or ", " and "), ("while ", "if "), (" + ", " - "),
    (" += ", " = "), (" -= ", " += "), ("not ", ""), ("True", "False"), ("return ", ""),
    (".pop(0)", ".pop()"), (".lower()", ""), ("card_value(", "("), ("elif ", "if "),
]  # fmt: skip


def breaks(source: str) -> Iterator[tuple[str, int, str]]:
    """The kind of break, its line, and that line as it then is."""
    lines = source.split("\n")
    nodes = list(ast.walk(ast.parse(source)))
    variables = {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
    variables |= {n.arg for n in nodes if isinstance(n, ast.arg)} - {"self"}

    def written(node: ast.expr, text: object) -> str:
        line = lines[node.lineno - 1].encode()
        return f"{line[: node.col_offset].decode()}{text}{line[node.end_col_offset :].decode()}"

    for number, line in enumerate(lines, 1):
        yield from (("sign", number, line.replace(a, b, 1)) for a, b in SWAPS if a in line)
        if line.startswith(" " * 4):
            yield from (("indent", number, new) for new in (line[4:], " " * 4 + line))
    for node in nodes:
        if isinstance(node, ast.Constant) and type(node.value) is int:
            yield from (("number", node.lineno, written(node, node.value + d)) for d in (-1, 1, 3))
        elif isinstance(node, ast.Name) and node.id in variables:
            for other in sorted(variables - {node.id}):
                yield "name", node.lineno, written(node, other)
        elif isinstance(node, ast.Assign | ast.AugAssign | ast.Expr):
            yield "lost line", node.lineno, " " * node.col_offset + "pass"


def main(each: int) -> None:
    chance, counts, seconds = random.Random(int(*sys.argv[2:3] or [1])), Counter(), []
    for name, source in STYLES:
        ways = list(breaks(source))
        shares = Counter(kind for kind, _line, _text in ways)
        weights = [(3 if kind == "sign" else 1) / shares[kind] for kind, _line, _text in ways]
        tried = 0
        for kind, line, text in dict.fromkeys(chance.choices(ways, weights, k=8 * each)):
            lines = source.split("\n")
            lines[line - 1] = text
            try:
                with contextlib.redirect_stdout(None):
                    answer = sheet_with(name, "\n".join(lines))[name]
            except Exception:
                continue  # it cannot even be defined
            start = time.process_time()
            result = COURSE.check(name, answer)
            if result.state != "not yet":
                continue
            seconds.append(time.process_time() - start)
            outcome = {line: "that line", None: "no line"}.get(result.line, "another line")
            counts["lost" if kind == "lost line" else "changed", outcome] += 1
            if outcome != "that line" or seconds[-1] > 3:
                said = f"{result.line} {result.failure.mistake} {seconds[-1]:.1f} s"
                print(
                    f"{outcome}: {name}, {kind}, line {line} `{text.strip()}`: {said}", flush=True
                )
            if (tried := tried + 1) == each:
                break
    for group in ("changed", "lost"):
        print(f"Lines {group}:", {key[1]: counts[key] for key in sorted(counts) if key[0] == group})
    print(f"CPU time: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")


if __name__ == "__main__":
    main(int(*sys.argv[1:2] or [4]))
