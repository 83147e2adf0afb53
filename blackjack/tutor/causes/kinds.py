"""The kinds of fault that a small edit can prove. None of them tells the mended code."""

import ast

from blackjack.tutor.mistake import Mistake

COMPARISON = Mistake(
    "a wrong comparison", "The comparison sign in `{code}` is not the right one.", id="comparison"
)
NUMBER = Mistake("a wrong number", "The number {code} is not right there.", id="number")
OFFSET = Mistake("a number is a little off", "`{code}` is off by 1 or 2.", id="offset")
TEXT = Mistake("a wrong text or type", "`{code}` is not right there.", id="text")
TRUTH = Mistake(
    "true and false are swapped", "`{code}` has true and false the wrong way round.", id="truth"
)
NAME = Mistake("a wrong variable", "`{code}` is not the right variable or value there.", id="name")
FUNCTION = Mistake("a wrong function", "`{code}` is not the right function there.", id="function")
OPERATOR = Mistake("a wrong operator", "The sign in `{code}` is not the right one.", id="operator")
AND_OR = Mistake(
    "and/or mixed up", "`and` needs both sides to be true, and `or` only one.", id="and-or"
)
NEEDLESS_TEST = Mistake(
    "a test too many", "One part of `{code}` does not belong.", id="needless-test"
)
NEEDLESS_IF = Mistake(
    "a test too many", "The test `{code}` does not belong there.", id="needless-test"
)
NEEDLESS_LINE = Mistake("a line too many", "`{code}` must not run there.", id="needless-line")
NEEDLESS_CALL = Mistake(
    "a call too many", "One call in `{code}` does not belong.", id="needless-call"
)
CONVERSION = Mistake(
    "a value is used as it is",
    "`{code}` is used as it is, but it must first go through `{name}`.",
    id="conversion",
)
OTHER_CALL = Mistake(
    "a wrong function", "`{code}` is not where this value must come from.", id="function"
)
PART_MISSING = Mistake(
    "a test is missing",
    "The test `{code}` is not enough. One more test, about `{name}`, is needed there.",
    id="missing-test",
)
OWN_RULE = Mistake("a wrong test", "`{code}` is not the test that the task asks for.", id="test")
MISSING_CHANGE = Mistake(
    "a step is missing", "A step is missing. `{name}` must change there.", id="missing-step"
)
MISSING_START = Mistake(
    "a step is missing",
    "A step is missing. `{name}` must get its first value there.",
    id="missing-step",
)
MISSING_ITEM = Mistake(
    "a step is missing",
    "A step is missing. `{name}` must get one more item there.",
    id="missing-step",
)
MISSING_QUESTION = Mistake(
    "a step is missing",
    "A step is missing. A new answer must be read into `{name}` there.",
    id="missing-step",
)
MISSING_CALL = Mistake(
    "a step is missing",
    "A step is missing. `{name}` must be called there.",
    id="missing-step",
)
MISSING_PRINT = Mistake(
    "a step is missing",
    "A step is missing. Something must be printed there.",
    id="missing-step",
)
MISSING_PRINT_OF = Mistake(
    "a step is missing",
    "A step is missing. The value of `{name}` must be printed there.",
    id="missing-step",
)
MISSING_RESULT = Mistake(
    "a step is missing",
    "A step is missing. What `{name}` gives must be printed there.",
    id="missing-step",
)
MISSING_END = Mistake(
    "a step is missing",
    "A step is missing. The function must end there.",
    id="missing-step",
)
MISSING_BRANCH = Mistake(
    "a case is missing",
    "A test is missing. This call needs a branch of its own there.",
    id="missing-branch",
)
MISSING_BREAK = Mistake(
    "the loop is left wrongly",
    "A step is missing. The loop must end there.",
    id="loop-exit",
)
NO_OTHER_WAY = Mistake(
    "the loop is left wrongly",
    "When this test is false, the loop must end.",
    id="loop-exit",
)
TOO_EARLY = Mistake(
    "steps in the wrong order",
    "This step comes too early. It must come after the one in line {other}.",
    id="order",
)
TOO_LATE = Mistake(
    "steps in the wrong order",
    "This step comes too late. It must come before the one in line {other}.",
    id="order",
)
PLACE = Mistake(
    "steps in the wrong order", "That step is in the wrong place. Order matters.", id="place"
)
NO_WAY_OUT = Mistake(
    "the loop is left wrongly", "The loop must end, or go on, at another point.", id="loop-exit"
)
TEST_ORDER = Mistake(
    "tests in the wrong order",
    "This test is true first, so the test in line {later} never gets its turn.",
    id="test-order",
)
# These say little by themselves. Where two would mend a line, the earlier is the likelier slip.
GENERAL = [
    each.id
    for each in (TEST_ORDER, COMPARISON, NUMBER, TRUTH, AND_OR, OPERATOR, NO_WAY_OUT,
                 NEEDLESS_LINE, TEXT, NAME, FUNCTION, NEEDLESS_TEST, NEEDLESS_CALL, TOO_EARLY,
                 OWN_RULE, CONVERSION, MISSING_CHANGE, MISSING_BRANCH, PART_MISSING, OFFSET,
                 PLACE)
]  # fmt: skip

REMOVALS = [NEEDLESS_TEST.id, NEEDLESS_LINE.id]
MISSING_PRINTS = [each.advice for each in (MISSING_PRINT, MISSING_PRINT_OF, MISSING_RESULT)]

# The kinds below say more than any judge can see, so they take the place of its words.
IF_FOR_WHILE = Mistake(
    "an if where a loop belongs",
    "`if` tests only once. This step must repeat for as long as the test is true.",
    id="if-for-while",
)
WHILE_FOR_IF = Mistake(
    "a loop where an if belongs", "This step must happen once at most.", id="while-for-if"
)
ELIF_FOR_IF = Mistake(
    "the tests are chained wrongly",
    "An `elif` is skipped when a test above it is true. This test must always be made.",
    id="chain",
)
NO_ELSE = Mistake(
    "the tests are chained wrongly",
    "This runs also when the test in line {head} is true. It must run only when that is false.",
    id="chain",
)
INNER_BREAK = Mistake(
    "`break` leaves only the inner loop",
    "This `break` ends only the loop of line {inner}. The loop of line {outer} goes on.",
    id="inner-break",
)
RETURN_IN_LOOP = Mistake(
    "`return` ends the whole function",
    "`return` ends the whole function, but only the loop must end here.",
    id="return-in-loop",
)
RETURNS = Mistake(
    "returns instead of printing",
    "`return` shows nothing to a person. This value must be printed.",
    id="returns-instead",
)
BRACKETS = Mistake(
    "worked out in the wrong order",
    "Python works this out in another order than the task needs. Brackets set the order.",
    id="brackets",
)
OPERATORS: dict[tuple[type, type], Mistake] = {
    (ast.BitXor, ast.Pow): Mistake(
        "a wrong operator", "In Python, `^` does not raise a number to a power.", id="not-a-power"
    ),
    (ast.FloorDiv, ast.Div): Mistake(
        "a wrong operator",
        "`//` drops what comes after the decimal point, and that is needed here.",
        id="rounds-down",
    ),
    (ast.Div, ast.Mod): Mistake(
        "a wrong operator",
        "`/` divides, but what is needed here is the remainder.",
        id="not-the-remainder",
    ),
}
INSIDE = Mistake(
    "indented too far",
    "It is inside the block that starts at line {head}, but it belongs after that block.",
    id="indented-too-far",
)
OUTSIDE = Mistake(
    "not indented enough",
    "It comes after the block that starts at line {head}, but it belongs inside.",
    id="not-indented",
)
SIDES_SWAPPED = Mistake(
    "tests in the wrong order",
    "Python makes tests in the order in which they stand, and stops at the first that decides.",
    id="test-order",
)
SAME_TEST = Mistake(
    "the same test twice",
    "It makes the same test as line {other}, so it can never be true there.",
    id="same-test-twice",
)
ONE_SIDED = Mistake(
    "one side has no comparison",
    "Each side of `and` and `or` needs its own comparison. A value alone counts as true.",
    id="one-sided-test",
)
NOT_RESET = Mistake(
    "not set anew in the loop",
    "This is set once, before the loop. So the old value carries over into the next turn.",
    id="not-reset",
)
RESET = Mistake(
    "set anew in the loop",
    "This is set again in every turn of the loop, so the earlier turns are lost.",
    id="reset-in-loop",
)
REPLACES = Mistake(
    "the old value is lost", "It replaces the old value, instead of changing it.", id="replaces"
)
NO_RETURN = Mistake(
    "a `return` is missing",
    "A step is missing. A value must be handed back there.",
    id="missing-return",
)
NOT_RETURNED = Mistake(
    "a `return` is missing",
    "This value is worked out, but it is not handed back.",
    id="missing-return",
)
RETURNS_NONE = Mistake(
    "None is handed back",
    "`{name}` gives no value, so this line hands back None. The result must come from elsewhere.",
    id="returns-none",
)
PRINTS = Mistake(
    "prints instead of returning",
    "`print` shows a value to a person. `return` hands it back to the code that called the "
    "function. Without a `return`, that code gets None.",
    id="prints-instead",
)
THROWN_AWAY = Mistake(
    "a result is thrown away",
    "It works a value out, but nothing keeps that value.",
    id="result-thrown-away",
)
NO_BRACKETS = Mistake(
    "a function is not called",
    "A function only runs with brackets after its name.",
    id="not-called",
)
NO_QUOTES = Mistake(
    "quotes are missing",
    "Without quotes, Python takes `{name}` for a variable. A text needs quotes.",
    id="no-quotes",
)
NO_SELF = Mistake(
    "`self` is missing",
    "A plain variable is not the object's attribute, which is reached through `self`.",
    id="self-missing",
)
ARGUMENT_ORDER = Mistake(
    "values in the wrong order",
    "Two values there are in the wrong order.",
    id="argument-order",
)
PARAMETER_ORDER = Mistake(
    "parameters in the wrong order",
    "The parameters are not in the order in which the task gives the values.",
    id="parameter-order",
)
FIXED_LENGTH = Mistake(
    "the length is written in",
    "The number {number} fits only one length. The list can be of any length.",
    id="fixed-length",
)
WRONG_END = Mistake(
    "takes from the wrong end",
    "`pop()` takes the last item of a list, unless it is given an index.",
    id="wrong-end",
)
NEW_LIST = Mistake(
    "works on another list",
    "`{name} = ...` ties the name to a new list. The caller still has the old list, and does not "
    "see what happens to the new one. Change the items of the list that you were given.",
    id="another-list",
)
OWN_COPY = Mistake(
    "a helper changes only its own variable",
    "`{helper}` changes its parameter `{name}`, but that is its own variable. The caller's "
    "variable keeps its value. Hand the new value back, and keep it there.",
    id="parameter-changed",
)
SHARED_LIST = Mistake(
    "one list under several names",
    "This makes only one list, which is then shared: a change in one place shows in all.",
    id="shared-list",
)
OTHER_TYPE = Mistake(
    "compares different types",
    "It compares {left} with {right}. They are of different types, so they are never equal.",
    id="different-types",
)
LEFT_OVER = Mistake(
    "values are left from the call before",
    "These live outside the function, and keep their values from one call to the next: {names}. "
    "Each call must start afresh, so make them inside.",
    id="state-left",
)
OVERWRITTEN = Mistake(
    "a value is overwritten too early",
    "It overwrites a value that the next line still needs. A swap must keep both.",
    id="overwritten",
)
ONLY_A_COPY = Mistake(
    "only a copy is changed",
    "`{name}` holds a copy of one item. Giving `{name}` a new value does not change the list.",
    id="copy-changed",
)
NO_STEP = Mistake(
    "the range is empty",
    "`range` counts upwards, unless a third number says otherwise.",
    id="no-step",
)
STALE = Mistake(
    "the loop tests an old value",
    "`{name}` gets its value in line {before}, before the loop, and never again. So the loop "
    "tests the same old value each time.",
    id="old-value",
)
NOT_TAKEN_OUT = Mistake(
    "an item is read, but not taken out",
    "An index only looks at an item. It stays in the list, and comes again next time.",
    id="not-taken-out",
)
NOT_APPENDED = Mistake(
    "an item is added wrongly",
    "`+=` joins two lists. It does not add one item to a list.",
    id="not-appended",
)
APPEND_KEPT = Mistake(
    "an item is added wrongly",
    "`append` changes the list and returns None, so this line stores None.",
    id="not-appended",
)
TEXT_ORDER = Mistake(
    "texts are compared like numbers",
    "Texts are compared letter by letter, so `'12'` comes before `'7'`.",
    id="text-order",
)
ONE_FOR_TWO = Mistake(
    "one call where two belong",
    "Each of the two values needs a call of its own.",
    id="one-call-for-two",
)
CALLED_AGAIN = Mistake(
    "two calls where one belongs",
    "`{code}` runs a second time there, and each call gives a value of its own. Call it once, and "
    "keep its value in a variable.",
    id="called-again",
)
PART_OF_TEXT = Mistake(
    "`in` finds any part of a text",
    "With a text after it, `in` is true for every part of that text: for several letters, and for "
    "the empty text too.",
    id="part-of-text",
)

# These can mend some cases of almost any answer, so only a whole pass proves them.
PATCHES = {
    each.id
    for each in (NO_RETURN, MISSING_CHANGE, MISSING_BREAK, MISSING_BRANCH, PART_MISSING, OFFSET,
                 CALLED_AGAIN)
}  # fmt: skip
