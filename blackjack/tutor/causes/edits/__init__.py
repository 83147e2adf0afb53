"""The small edits that the search tries. Each names the kind of fault that it would mend."""

from collections.abc import Callable, Iterator

from blackjack.tutor.causes.edits.edit import Edit, Program
from blackjack.tutor.causes.edits.expressions import expression_edits
from blackjack.tutor.causes.edits.missing_steps import missing_steps
from blackjack.tutor.causes.edits.repeated_calls import call_edits
from blackjack.tutor.causes.edits.statements import statement_edits

Maker = Callable[[Program], Iterator[Edit]]
MAKERS: tuple[Maker, ...] = (statement_edits, expression_edits, call_edits, missing_steps)
