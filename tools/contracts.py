"""A kind of contract for import-linter, which cannot tell Python's own modules from a library."""

import sys
from typing import Any

from importlinter import Contract, ContractCheck, fields, output


class NoLibraries(Contract):
    """The package imports only the kit and Python's standard library."""

    package = fields.StringField()

    def check(self, graph: Any, verbose: bool, **others: Any) -> ContractCheck:
        allowed = {"blackjack", *sys.stdlib_module_names}
        found = [
            f"{module} imports {imported}"
            for module in sorted({str(self.package), *graph.find_descendants(self.package)})
            for imported in graph.find_modules_directly_imported_by(module)
            if imported.partition(".")[0] not in allowed
        ]
        return ContractCheck(kept=not found, metadata={"found": found})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for line in check.metadata["found"]:
            output.print_error(line)
