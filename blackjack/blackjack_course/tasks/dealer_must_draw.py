"""The dealer's rule."""

from blackjack.assignment import part1
from blackjack.tutor.mistake import Mistake
from blackjack.words import Text

mistakes = [
    *(
        Mistake(
            "the wrong way round",
            "True means that the dealer draws, and that is for the low totals.",
            like=lambda total, border=border: total >= border,
            id="wrong-way-round",
        )
        for border in (17, 18)
    ),
    Mistake(
        "off by one",
        "The dealer draws on 16 and stands on 17. `<` leaves its number out, `<=` takes it in.",
        when=lambda total, got: total in (16, 17),
        id="off-by-one",
    ),
]

right = part1.dealer_must_draw
inputs = [*range(2, 33), 0]
hints = [
    Text("The answer depends on one comparison of `total` with a number."),
    Text("A comparison such as `age < 18` is already True or False, so you can return it."),
    Text("On 16 the dealer draws. On exactly 17 the dealer stands."),
]
