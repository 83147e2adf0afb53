"""The set-up files, the public names and the docs' links."""

import re
import subprocess
import sys
import tomllib

import pytest

import blackjack
from blackjack.course.material import HOME
from blackjack.words import languages


def text_of(name):
    return (HOME / name).read_text(encoding="utf-8")


def test_the_conda_environment_is_in_step_with_pyproject():
    project = tomllib.loads(text_of("pyproject.toml"))["project"]
    wanted = {*project["dependencies"], *project["optional-dependencies"]["test"]}
    wanted = {need for need in wanted if not need.startswith("playwright")}
    listed = re.findall(r"^  - (\S+>=\S+)", text_of("environment.yml"), re.MULTILINE)
    assert {need.replace("-base", "") for need in listed} == wanted | {
        "python" + project["requires-python"]
    }


def test_importing_the_kit_loads_no_big_library():
    script = (
        "import sys, blackjack; print({'numpy', 'matplotlib', 'ipywidgets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize("name", blackjack.__all__)
def test_every_public_name_exists_and_is_in_the_reference(name):
    assert callable(getattr(blackjack, name))
    assert f"`{name}" in text_of("docs/reference.md")


def test_the_links_in_the_docs_work():
    pages = [HOME / "README.md", *(HOME / "docs").glob("*.md")]
    links = [
        page.parent / link
        for page in pages
        for link in re.findall(r"\]\(([^):#]+)[#)]", page.read_text(encoding="utf-8"))
    ]
    assert links and [link for link in links if not link.exists()] == []


def test_the_published_site_is_built_with_what_each_language_needs():
    installs = re.findall(r"pip install .*\[(.*)\]", text_of(".github/workflows/pages.yml"))
    wanted = {"web", *languages()} - {"en"}
    assert [set(each.split(",")) for each in installs] == [wanted, wanted]
