"""Runs axe-core, which finds barriers for the keyboard and for screen readers, in a page."""

import shutil
import subprocess
import tarfile
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

VERSION = "4.14.1"
ARCHIVE = Path(__file__).parents[2] / ".cache" / f"axe-core-{VERSION}.tgz"


@cache
def _source():
    if not ARCHIVE.exists():
        ARCHIVE.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=ARCHIVE.parent) as scratch:  # two test files may ask at once
            pack = [shutil.which("npm") or "npm", "pack", "-s", f"axe-core@{VERSION}"]
            subprocess.run(pack, cwd=scratch, check=True)
            Path(scratch, ARCHIVE.name).replace(ARCHIVE)
    with tarfile.open(ARCHIVE) as archive:
        return archive.extractfile("package/axe.min.js").read().decode("utf-8")


def barriers(page, within="html"):
    """The serious and critical findings in the elements of this selector, which must exist."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_source())
    run = "within => axe.run(within, {resultTypes: ['violations']}).then(all => all.violations)"
    return [
        f"{rule['id']}: {node['html'][:200]} {node['failureSummary']}"
        for rule in page.evaluate(run, within)
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
