"""The class report: what to teach again, who passed what, and what became of every file."""

from collections import Counter, defaultdict
from urllib.parse import quote

from blackjack.classroom.gradebook.marks import Row
from blackjack.classroom.reports.page import bullets, page, table
from blackjack.classroom.reports.spreadsheets import exercises_in
from blackjack.course.tasks import EXERCISES, exercises_of
from blackjack.markup import Html, join, tag
from blackjack.tutor.exercise import Exercise
from blackjack.tutor.result import NOT_STARTED, NOT_YET, PASSED, SIGNS, paragraphs

MOST_MISTAKES, MOST_NAMES = 15, 8


def report_page(rows: list[Row], strays: list[tuple[str, str]], warnings: list[str]) -> bytes:
    sheets = sorted({EXERCISES[name].sheet for name in exercises_in(rows)})
    marked = sum(bool(row.states) for row in rows)
    key = ", ".join(f"{SIGNS[state]} {state}" for state in (PASSED, NOT_YET, NOT_STARTED))
    return page(
        "Class report",
        tag("p", f"Students: {len(rows)}. With a marked sheet: {marked}.", class_="quiet"),
        bullets(warnings),
        tag("h2", "What to teach again"),
        _mistakes(rows),
        tag("h2", "Who passed what"),
        tag("p", f"{key}. A star marks a bonus task.", class_="quiet"),
        *(_grid(sheet, rows) for sheet in sheets),
        _notes(rows),
        _files(rows, strays),
    )


def _mistakes(rows: list[Row]) -> Html:
    makers: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for name in EXERCISES:
        for row in rows:
            if name in row.mistakes:
                makers[name, row.mistakes[name][0]].append(row)
    if not makers:
        return tag("p", "No answer that was started is wrong.")
    commonest = sorted(makers.items(), key=lambda item: -len(item[1]))
    lines: list[list[str]] = []
    for (name, mistake), some in commonest[:MOST_MISTAKES]:
        advice = Counter(row.mistakes[name][1] for row in some).most_common(1)[0][0]
        what = join([tag("b", mistake or "another wrong result"), paragraphs(advice)])
        who = [part for row in some[:MOST_NAMES] for part in (", ", _link(row))][1:]
        who += [f" and {len(some) - MOST_NAMES} more"] if len(some) > MOST_NAMES else []
        lines.append([tag("b", str(len(some))), tag("code", name), what, join(who)])
    rest = len(commonest) - MOST_MISTAKES
    more = tag("p", f"Rarer mistakes, on the students' pages: {rest}.", class_="quiet")
    return join(
        [table(["Students", "Exercise", "Mistake", "Who"], lines), more if rest > 0 else ""]
    )


def _grid(sheet: int, rows: list[Row]) -> Html:
    exercises = exercises_of(sheet)
    some = [row for row in rows if exercises[0].name in row.states]
    names = (tag("th", tag("code", each.name + "*" * each.bonus)) for each in exercises)
    passes = (sum(row.states[each.name] == PASSED for row in some) for each in exercises)
    grid = tag(
        "table",
        tag("thead", tag("tr", tag("th"), *names, tag("th", "points"))),
        tag("tbody", *(_grid_line(row, exercises) for row in some)),
        tag(
            "tfoot",
            tag("tr", tag("th", f"passed, of {len(some)}"), *(tag("td", str(n)) for n in passes)),
        ),
        class_="grid",
    )
    return tag("section", tag("h3", f"Sheet {sheet}"), tag("div", grid, class_="wide"))


def _grid_line(row: Row, exercises: list[Exercise]) -> Html:
    states = [row.states[each.name] for each in exercises]
    cells = (
        tag("td", SIGNS[state], class_=state.replace(" ", "-"), title=state) for state in states
    )
    points = sum(row.states[each.name] == PASSED for each in exercises if not each.bonus)
    return tag("tr", tag("th", _link(row)), *cells, tag("td", str(points)))


def _link(row: Row) -> str:
    return tag("a", row.name, href=quote(row.page)) if row.page else row.name


def _notes(rows: list[Row]) -> Html:
    lines = [[_link(row), join(tag("div", n) for n in row.notes)] for row in rows if row.notes]
    return join([tag("h2", "Notes"), table(["Student", "Note"], lines)] if lines else [])


def _files(rows: list[Row], strays: list[tuple[str, str]]) -> Html:
    files = [(path, row.name, fate) for row in rows for path, fate in sorted(row.files)]
    files += [(path, "", f"ignored: {why}") for path, why in strays]
    lines: list[list[str]] = [[tag("span", path, class_="path"), *rest] for path, *rest in files]
    summary = tag("summary", f"What became of each of the {len(files)} files")
    listing = table(["File", "Student", "Result"], lines)
    return join([tag("h2", "Files"), tag("details", summary, listing)])
