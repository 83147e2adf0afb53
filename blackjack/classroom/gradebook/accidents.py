"""Tells the changes that a slip or the spreadsheet program has made from those that are meant."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from blackjack.classroom.gradebook.columns import KEY_PATTERN, as_number, as_text
from blackjack.classroom.gradebook.edits import ChangedCell
from blackjack.classroom.gradebook.saved import SavedRow
from blackjack.course.headings import KEY
from blackjack.words import _


def require_no_accident(
    rows: list[SavedRow],
    edits: list[ChangedCell],
    names: list[str],
    tasks: list[str],
    is_confirmed: bool,
) -> None:
    """Of one file. What the spreadsheet has rounded is only marked as left out."""
    rows = [row for row in rows if not row.other_tab]
    doubts = [*_swallowed_rows(rows, names), *_garbled_names(rows, names)]
    doubts += [*_shuffled(edits, tasks), *_fractions(edits)]
    if doubts and not is_confirmed:
        advice = _("Nothing was taken. Mend the file or, if it is meant so, add --confirm.")
        raise ValueError("\n".join([*map(str, doubts), advice]))
    if doubts or not is_confirmed:  # otherwise it is these that the teacher confirms
        for edit in _rounded_cells(edits, rows):
            edit.left_out = _(
                "Not taken, since the spreadsheet seems to have rounded them. If you meant them, "
                "type them again and add --confirm:"
            )


def _swallowed_rows(rows: list[SavedRow], names: list[str]) -> Iterator[ValueError]:
    """In a CSV file, a cell that opens a quote goes on until the next quote."""
    starts = tuple(name + delimiter for name in names for delimiter in ",;\t|")
    for row in rows:
        for heading, text in row.cells.items():
            has_key = re.search(rf"[,;\t|]{KEY_PATTERN.pattern}\b", text)
            has_row = any(line.startswith(starts) for line in text.split("\n")[1:])
            if heading != KEY and row.path.suffix == ".csv" and (has_key or has_row):
                problem = _(
                    'The cell under "{column}" has swallowed what follows it. Look for a " that '
                    "is not closed.",
                    column=heading,
                )
                yield row.error(problem)


def _shuffled(edits: list[ChangedCell], tasks: Collection[str]) -> Iterator[ValueError]:
    """After some columns are sorted without the names, they hold the same values as before."""
    columns = defaultdict(list)
    for edit in edits:
        columns[edit.heading].append(edit)
    moved = []
    for heading, cells in columns.items():
        new = Counter(_value(edit.text) for edit in cells if edit.text)
        kept = (new & Counter(_value(edit.before) for edit in cells)).total()
        # A task has few values, so its old ones come up again by chance.
        if kept > 1 and kept >= new.total() * (1 if heading in tasks else 0.7):
            moved += cells
    if len(moved) > 2 or any(edit.heading not in tasks for edit in moved):
        problem = _(
            "The marks of {names} have changed places, under: {columns}. Sort whole rows only.",
            names="; ".join(dict.fromkeys(edit.row.name for edit in moved)),
            columns=", ".join(dict.fromkeys(edit.column for edit in moved)),
        )
        yield ValueError(f"{moved[0].row.path}: {problem}")


def _fractions(edits: list[ChangedCell]) -> Iterator[ValueError]:
    """90% is 0.9 once the cell has lost its format."""
    for edit in edits:
        if (
            edit.heading == "percent"
            and "%" not in edit.text
            and 0 < (as_number(edit.text) or 0) <= 1
        ):
            problem = _("{text} is one percent at most. For 90%, type 90.", text=edit.text)
            yield edit.row.error(problem, edit.column)


def _value(text: str) -> str:
    return text if (number := as_number(text)) is None else as_text(number)


def _garbled_names(rows: list[SavedRow], names: list[str]) -> Iterator[ValueError]:
    """Jiří as Jiøí, which a wrong code page does."""
    known, present = set(names), {row.name for row in rows}
    missing = {_ascii(name): name for name in names if name not in present and not name.isascii()}
    for row in rows:
        is_odd = row.path.suffix == ".csv" and row.name not in known and not row.name.isascii()
        if is_odd and "?" not in row.name and (name := missing.get(_ascii(row.name))):
            problem = _(
                'This looks like {name}, garbled. Save the file as "CSV UTF-8", or name its code '
                "page with --code-page.",
                name=name,
            )
            yield row.error(problem)


def _ascii(name: str) -> str:
    return re.sub(r"[^ -~]", "", name)


def _rounded_cells(edits: list[ChangedCell], rows: list[SavedRow]) -> list[ChangedCell]:
    """A CSV file is saved as it is shown, so a column that shows no decimals loses them."""
    rounded = [edit for edit in edits if _is_rounded(edit)]
    with_decimals = {
        heading.lower()
        for row in rows
        for heading, text in row.cells.items()
        if (as_number(text) or 0) % 1
    }
    # Half a point that the teacher rounds up stays in the sheet's points and in the total.
    if not with_decimals and len({edit.heading for edit in rounded}) > 2:
        return rounded
    return [edit for edit in rounded if edit.heading == "percent" not in with_decimals]


def _is_rounded(edit: ChangedCell) -> bool:
    new, old = as_number(edit.text), as_number(edit.before)
    return new is not None and old is not None and new % 1 == 0 and abs(new - old) <= 0.5
