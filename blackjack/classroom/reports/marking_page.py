"""The page on which a teacher marks by hand: one student's answer to one item at a time."""

import hashlib
import re
from typing import Any

from blackjack.classroom.gradebook.columns import as_text
from blackjack.classroom.gradebook.marks import Gradebook, Row
from blackjack.classroom.gradebook.record import Record
from blackjack.classroom.reports.page import render
from blackjack.course.headings import comment_heading
from blackjack.tutor.result import Result

HIDDEN = "▒▒▒"


def rows_to_mark(book: Gradebook, item: str, hide_names: bool) -> list[Row]:
    """Without names they are shuffled, since the alphabet would give them away."""
    rows = [
        row
        for row in book.rows
        if (mark := row.sheets.get(book.items[item].sheet)) and item in mark.by_hand
        if mark.counted or item in row.member.typed
    ]
    if hide_names:
        rows.sort(key=lambda row: hashlib.sha256(f"{item} {row.member.id}".encode()).digest())
    return rows


def overview_page(book: Gradebook, hide_names: bool, **values: Any) -> str:
    items = {name: rows_to_mark(book, name, hide_names) for name in book.items}
    return render("marking_overview.html", book=book, items=items, hide_names=hide_names, **values)


def answer_page(
    book: Gradebook, record: Record, name: str, row: Row, hide_names: bool, **values: Any
) -> str:
    item, typed = book.items[name], row.member.typed
    sheet = row.sheets[item.sheet].counted
    work = record.work(sheet) if sheet else {}
    result = work.get("results", {}).get(item.task)
    code = [*work.get("helpers", {}).get(item.task, []), work.get("code", {}).get(item.task, "")]
    comments = [each.member.typed.get(comment_heading(name), "") for each in book.rows]
    return render(
        "marking_answer.html",
        name=name,
        item=item,
        row=row,
        rows=rows_to_mark(book, name, hide_names),
        hide_names=hide_names,
        shown=lambda text: _without_names(text, row) if hide_names else text,
        file=sheet.file if sheet else "",
        result=result and Result.from_data(result),
        code="\n\n".join(code).strip(),
        game=work.get("games", {}).get(item.task),
        words=work.get("written", {}).get(item.question.answer_id),
        points=as_text(typed.get(name, "")),
        comment=" ".join(typed.get(comment_heading(name), "").split()),
        comments=sorted(set(comments) - {""}, key=lambda text: (-comments.count(text), text)),
        is_outdated=book.is_outdated(row, name),
        **values,
    )


def _without_names(text: str, row: Row) -> str:
    """Students sign their work."""
    names = " ".join(row.member.known_as)
    for word in sorted(set(re.findall(r"[^\W\d_]{2,}", names)), key=len, reverse=True):
        # Chinese has no spaces between words. "An" and "Li" are hidden only with their capital.
        pattern = rf"(?<![a-zA-Z]){word}(?![a-z])"
        text = re.sub(pattern, HIDDEN, text, flags=re.IGNORECASE if len(word) > 2 else 0)
    return text
