"""The words for what can go wrong while a sheet runs."""

import re

from blackjack.classroom.collecting.notes import Note
from blackjack.tutor.result import NOT_YET, Failure, Result
from blackjack.words import Text, Words

# Why a worker was stopped, by id: a title, and a sentence.
STOPS = {
    "never-ends": (Text("never ends"), Text("It never ends.")),
    "ends-the-process": (Text("ends the process"), Text("It ends the process.")),
    "eats-memory": (Text("eats memory"), Text("It eats memory.")),
    "fills-the-disk": (Text("fills the disk"), Text("It fills the disk.")),
    "prints-without-end": (Text("prints without end"), Text("It prints without end.")),
    "leaves-a-thread": (Text("leaves a thread running"), Text("It leaves a thread running.")),
}
ASKS = Note("calls-input", Text("It calls input()."))
HURRIED = Note("hurried", Text("It ran for so long that only its definitions were run to the end."))


def stopped(id: str) -> Note:
    return Note(id, STOPS[id][1])


def raised(error: BaseException) -> Note:
    if isinstance(error, SyntaxError):
        words = Text(
            "It has a syntax error in line {line}: {error}.",
            line=error.lineno or 1,
            error=str(error.msg).rstrip("."),
        )
        return Note("syntax-error", words)
    try:
        said = re.sub(r" at 0x[0-9a-fA-F]+", "", str(error))[:150]
    except Exception:
        said = ""
    described = f"{type(error).__name__}: {said}".removesuffix(": ").rstrip(".")
    return Note("raises", Text("It raises {error}.", error=described))


def skipped(place: Words, why: Note) -> Note:
    return Note(why.id, Text("{place} was skipped. {why}", place=place, why=why.words))


def refused(id: str, place: Words, target: str) -> Note:
    values = {"place": place, "target": target[:100]}
    sentences = {
        "refused-write": Text(
            "{place} tries to write or delete outside its folder ({target}). That was refused.",
            **values,
        ),
        "refused-read": Text(
            "{place} tries to read another student's files. That was refused.", **values
        ),
        "refused-program": Text(
            "{place} tries to start or stop a program ({target}). That was refused.", **values
        ),
        "refused-connection": Text(
            "{place} tries to open a connection ({target}). That was refused.", **values
        ),
    }
    return Note(id, sentences[id])


def lacking(modules: list[str]) -> Text:
    return Text(
        "The sheet uses {modules}, which the sandbox lacks. If you trust its code, mark this file "
        "alone with --no-sandbox. Otherwise type its marks.",
        modules=", ".join(modules),
    )


def check_stopped(name: str, id: str) -> Result:
    title, why = STOPS[id]
    advice = Text("The check of `{name}` had to be stopped. {why}", name=name, why=why)
    return Result(name, NOT_YET, Failure(id, title, advice))


def check_broken(name: str, error: BaseException) -> Result:
    advice = Text("The check could not finish with this answer. {why}", why=raised(error).words)
    return Result(name, NOT_YET, Failure("breaks-the-check", Text("breaks the check"), advice))


def not_defined(name: str, why: Note) -> Result:
    advice = Text("The code that defines `{name}` did not run. {why}", name=name, why=why.words)
    if why.id == "syntax-error":
        return Result(name, NOT_YET, Failure(why.id, Text("syntax error"), advice))
    return Result(name, NOT_YET, Failure("definition-fails", Text("the definition fails"), advice))


def in_a_text_cell(name: str, cell: int) -> tuple[Result, Note]:
    advice = Text(
        "`{name}` is in cell {cell}, which is a text cell (Markdown or Raw), so it never ran. "
        "Click the cell, and choose Code in the menu above the notebook.",
        name=name,
        cell=cell,
    )
    failure = Failure("in-a-text-cell", Text("the answer is in a text cell"), advice)
    return Result(name, NOT_YET, failure), Note(failure.mistake, advice)
