"""Makes a translated notebook or page from the English one and the catalogue."""

import re
from collections.abc import Collection

from blackjack.cells import defined_in
from blackjack.classroom.handout.phrases import LookUp, Phrases
from blackjack.classroom.handout.sheets import Notebook, language_of, without_outputs
from blackjack.classroom.handout.task_cells import start_cells
from blackjack.course.course import Course
from blackjack.words import ENGLISH, _, _n, entries


def translated(notebook: Notebook, name: str, course: Course) -> Notebook:
    """In the course's language. Text that has no translation stays, and is reported."""
    written_in = language_of(notebook)
    if written_in == course.language:
        return notebook
    if written_in != ENGLISH:
        print(_("{file} stays in the language that it is written in.", file=name))
        return notebook
    notebook = without_outputs(notebook)
    _report(name, translate_cells(notebook, course, _look_up(course.language)))
    for cell in start_cells(notebook):
        cell.source = _with_language(cell.source, course.language)
    notebook.metadata.setdefault("blackjack", {})["language"] = course.language
    return notebook


def translate_cells(notebook: Notebook, course: Course, look_up: LookUp) -> list[str]:
    """Change the cells in place, and return the phrases that have no translation."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    phrases = Phrases(look_up, fixed_words(course), code)
    # The results of a teacher's task were recorded from its code as it is written.
    own = {name for name, task in course.known.items() if not task.module}
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = phrases.markdown(cell.source)
        elif cell.cell_type == "code" and not own & set(defined_in(cell.source)):
            cell.source = phrases.code(cell.source)
    return phrases.missing


def translated_page(text: str, name: str, course: Course, anchors: Collection[str]) -> str:
    """Links lead to English headings, so the `anchors` that they use are kept."""
    if course.language == ENGLISH:
        return text

    def anchored(heading: re.Match[str]) -> str:
        anchor = re.sub(r"[^\w -]", "", heading[1].lower()).replace(" ", "-")
        return f'<a id="{anchor}"></a>\n\n{heading[0]}' if anchor in anchors else heading[0]

    phrases = Phrases(_look_up(course.language), fixed_words(course))
    text = phrases.markdown(re.sub(r"^##+ (.*)", anchored, text, flags=re.MULTILINE))
    _report(name, phrases.missing)
    return text


def fixed_words(course: Course) -> set[str]:
    subject = course.subject
    return {*course.known, *subject.tasks, *subject.practice.bugs, *subject.fixed_words}


def _look_up(language: str) -> LookUp:
    done = entries(language).translated_entries()
    known = {(entry.msgctxt or "", entry.msgid): entry.msgstr for entry in done}
    return lambda context, english: known.get((context, english))


def _report(name: str, missing: list[str]) -> None:
    if missing:
        print(
            _n(
                "{file}: {count} passage has no translation, and stays as written: {start}",
                "{file}: {count} passages have no translation, and stay as written: {start}",
                len(missing),
                file=name,
                start=" ".join(missing[0].split())[:50] + " ...",
            )
        )


def _with_language(source: str, language: str) -> str:
    """Before `start_notebook`, which may have something to say, or else at the end."""
    call = f'blackjack.set_language("{language}")\n'
    source, found = re.subn(r"(?m)^(?=(blackjack\.)?start_notebook\()", call, source, count=1)
    if not found:
        source = f"{source.rstrip()}\n\n{call.rstrip()}"
    if not re.search(r"^import blackjack$", source, re.MULTILINE):
        place = re.search(r"^(from blackjack|blackjack\.)", source, re.MULTILINE)
        start = place.start() if place else 0
        source = f"{source[:start]}import blackjack\n{source[start:]}"
    return source
