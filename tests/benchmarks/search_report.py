"""Sums up the lines that `search.py` printed, and draws each gain with its 95% interval."""

import json
import sys
from collections import defaultdict
from pathlib import Path

from tests.support import ratio

# The name of each row, and the two of a line's choices that it compares.
ROWS = {
    "time": {"30 ms": (1, 0), "300 ms": (2, 0), "300 less 30 ms": (2, 1)},
    "match": {"for the match": (1, 0)},
}
LOWEST, HIGHEST, COLUMNS_A_POINT = -2, 10, 4


def gain(lines, measure, choice, other):
    """Return one choice's lead over another: for each round in points, or in first places."""
    amounts = [line[measure][choice] - line[measure][other] for line in lines]
    return ratio(amounts, [1 if measure == "first" else line["rounds"] for line in lines])


def shown(figure):
    return "{:+5.1f} ± {:.1f}".format(*figure)


def bar(figure):
    low, middle, high = (
        round(
            (min(max(figure.mean + side * figure.margin, LOWEST), HIGHEST) - LOWEST)
            * COLUMNS_A_POINT
        )
        for side in (-1, 0, 1)
    )
    marks = {-LOWEST * COLUMNS_A_POINT: "|"} | dict.fromkeys(range(low, high + 1), "-")
    marks[middle] = "o"
    return "".join(marks.get(column, " ") for column in range(max(marks) + 1))


def report(comparison, level, lines):
    rounds, changed, seconds = (
        sum(line[name] for line in lines) for name in ("rounds", "changed", "seconds")
    )
    print(f"Against {level}: {len(lines)} matches, {rounds} rounds, {changed} moves changed,")
    print(f"{seconds:.0f} CPU seconds. Gains in points a round, as dealt, and in % first places:")
    for name, choices in ROWS[comparison].items():
        points, dealt, first = (gain(lines, m, *choices) for m in ("points", "as dealt", "first"))
        print(f"  {name:15}{shown(points)}  {shown(dealt)}  {shown(first)}  {bar(points)}")


def main(*names):
    groups = defaultdict(dict)
    for name in names:
        for line in map(json.loads, Path(name).read_text().splitlines()):
            # A match that was played twice counts once.
            groups[line["comparison"], line["level"]][line["match"]] = line
    for (comparison, level), lines in groups.items():
        report(comparison, level, list(lines.values()))


if __name__ == "__main__":
    main(*sys.argv[1:])
