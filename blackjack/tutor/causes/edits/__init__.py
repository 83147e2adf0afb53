"""The small edits that the search tries. Each names the kind of fault that it would mend."""

from blackjack.tutor.causes.edits.edit import Edit, Program
from blackjack.tutor.causes.edits.expressions import expression_edits
from blackjack.tutor.causes.edits.missing_steps import missing_steps
from blackjack.tutor.causes.edits.repeated_calls import call_edits
from blackjack.tutor.causes.edits.statements import statement_edits

MAKERS = (statement_edits, expression_edits, call_edits, missing_steps)


def edits_of(program: Program) -> list[Edit]:
    return [edit for maker in MAKERS for edit in maker(program)]
