"""The kinds of fault that a small edit can prove. None of them tells the mended code."""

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
    "`{code}` is used as it is, but it must first be turned into something else.",
    id="conversion",
)
OWN_RULE = Mistake("a wrong test", "`{code}` is not the test that the task asks for.", id="test")
MISSING_STEP = Mistake(
    "a step is missing",
    "The block that starts there lacks a step, which your function takes elsewhere.",
    id="missing-step",
)
PLACE = Mistake(
    "steps in the wrong order", "That step is in the wrong place. Order matters.", id="order"
)
NO_WAY_OUT = Mistake(
    "the loop is left wrongly", "The loop must end, or go on, at another point.", id="loop-exit"
)
# These say little by themselves. Where two would mend a line, the earlier is the likelier slip.
GENERAL = [
    each.id
    for each in (COMPARISON, NUMBER, TRUTH, AND_OR, OPERATOR, NO_WAY_OUT, NEEDLESS_LINE, TEXT, NAME,
                 FUNCTION, NEEDLESS_TEST, NEEDLESS_CALL, PLACE, OWN_RULE, MISSING_STEP, CONVERSION,
                 OFFSET)
]  # fmt: skip

REMOVALS = [NEEDLESS_TEST.id, NEEDLESS_LINE.id]

# The kinds below say more than any judge can see, so they take the place of its words.
IF_FOR_WHILE = Mistake(
    "an if where a loop belongs",
    "`if` tests only once. This step must repeat for as long as the test is true.",
    id="if-for-while",
)
WHILE_FOR_IF = Mistake(
    "a loop where an if belongs", "This step must happen once at most.", id="while-for-if"
)
NOT_A_CHAIN = Mistake(
    "the tests are chained wrongly",
    "After `if` and `elif`, only one branch runs. A new `if` is always tested as well.",
    id="chain",
)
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
TEST_ORDER = Mistake(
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
    "a `return` is missing", "A value must be handed back there.", id="missing-return"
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
    "`+=` adds each letter of a text to a list. `append` adds one item, and returns nothing.",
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
