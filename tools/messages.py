"""Finds all the English that is translated: in modules, templates, notebooks and the guide."""

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import jinja2
import polib

from blackjack.classroom.handout import phrases
from blackjack.classroom.handout.notebooks import blank_notebooks
from blackjack.classroom.handout.sheets import Notebook
from blackjack.classroom.handout.teacher import GUIDE
from blackjack.classroom.handout.translation import fixed_words, translate_cells
from blackjack.course.folder import load_course
from blackjack.course.material import HOME, PACKAGE, notebooks_in, read_notebook, read_text

Key = tuple[str, str, str]  # context, English, its plural
Found = tuple[Key, str, str]  # with its file, and where it stands there

_ADVICE = {
    phrases.CODE: "A text in code, which may be compared with others. Keep its outer spaces.",
    phrases.SAMPLE: "What a program shows. Use the same words as in the texts of its code.",
    phrases.TYPED: "What the student types. It replaces this text in all code, also in prose.",
    phrases.ANNOUNCED: "What a student's game prints. It replaces this text in all code.",
}


def key_of(entry: polib.POEntry) -> Key:
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural


def english_entries() -> dict[Key, polib.POEntry]:
    """In the order of the source. An entry names every file that it stands in."""
    entries: dict[Key, polib.POEntry] = {}
    for key, file, where in _everything():
        context, english, plural = key
        if key not in entries:
            comment = f"{where}\n{_ADVICE.get(context, '')}".strip()
            entries[key] = polib.POEntry(
                msgctxt=context or None, msgid=english, msgid_plural=plural, comment=comment
            )
        if (file, "") not in entries[key].occurrences:
            entries[key].occurrences.append((file, ""))
    return entries


@cache
def _everything() -> list[Found]:
    found = [*_in_notebooks(), *_in_guide()]
    for path in sorted(PACKAGE.rglob("*"), key=Path.as_posix):
        file = path.relative_to(HOME).as_posix()
        if path.suffix == ".py":
            found += _in_code(ast.parse(read_text(path)), file)
        elif path.is_file() and path.suffix not in (".po", ".pyc") and b"{{" in path.read_bytes():
            found += _in_template(read_text(path), file)
    return found


def _keys(function: str, texts: list[object]) -> list[Key]:
    """The messages of a call. An argument that is no literal text is given as None."""
    match function, texts:
        case "_" | "Text", [str(english), *_]:
            return [("", english, "")]
        case "_n" | "Plural", [str(one), str(many), *_]:
            return [("", one, many)]
        case "_p", [str(context), str(english), *_]:
            return [(context, english, "")]
        case "Mistake", _:
            return [("", text, "") for text in texts[:2] if isinstance(text, str)]
    return []


def _in_code(node: ast.AST, file: str, where: str = "") -> Iterator[Found]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        where = f"{where}.{node.name}" if where else f"In {node.name}"
    elif isinstance(node, ast.Assign) and not where:
        where = f"In {ast.unparse(node.targets[0])}"
    if isinstance(node, ast.Call):
        function = ast.unparse(node.func).rpartition(".")[2]
        texts = [each.value if isinstance(each, ast.Constant) else None for each in node.args]
        values = ", ".join(ast.unparse(each) for each in node.keywords)[:150]
        note = f"{where}, with {values}" if values and function != "Mistake" else where
        yield from ((key, file, note) for key in _keys(function, list(texts)) if key[1])
    for child in ast.iter_child_nodes(node):
        yield from _in_code(child, file, where)


def _in_template(source: str, file: str) -> Iterator[Found]:
    for call in jinja2.Environment().parse(source).find_all(jinja2.nodes.Call):
        texts = [getattr(each, "value", None) for each in call.args]
        yield from ((key, file, "") for key in _keys(getattr(call.node, "name", ""), texts))


def _in_notebooks() -> Iterator[Found]:
    """A student's catalogue keeps only the entries that stand in notebooks/ or exercises/."""
    course = load_course()
    blank = blank_notebooks(course)
    paths = [*notebooks_in("notebooks"), *notebooks_in("solutions")]
    for path in sorted(paths, key=lambda path: next(filter(str.isdigit, path.name))):
        file = f"{path.parent.name.replace('solutions', 'exercises')}/{path.name}"
        for_students = _in_cells(blank[file])
        whole = _in_cells(read_notebook(path))
        for key, where in (whole | for_students).items():
            yield key, file if key in for_students else f"solutions/{path.name}", where


def _in_cells(notebook: Notebook) -> dict[Key, str]:
    found: dict[Key, str] = {}
    translate_cells(notebook, load_course(), _recorder(found))
    return found


def _in_guide() -> Iterator[Found]:
    found: dict[Key, str] = {}
    phrases.Phrases(_recorder(found), fixed_words(load_course())).markdown(read_text(HOME / GUIDE))
    return ((key, GUIDE, where) for key, where in found.items())


def _recorder(found: dict[Key, str]) -> phrases.LookUp:
    heading = ""

    def record(context: str, english: str) -> str:
        nonlocal heading
        if not context and english.startswith("#"):
            heading = english.partition("\n")[0].lstrip("# ")
        found.setdefault((context, english, ""), f"Under: {heading}")
        return english

    return record
