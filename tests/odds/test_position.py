"""The odds of a position, against a brute force, the engine and outside figures."""

import random
from itertools import permutations, product

import odds_brute_force as brute
import pytest

from blackjack import Rules
from blackjack.game.game import Game
from blackjack.game.rules import SWITCHES
from blackjack.odds import deck_position_odds, position_odds

LOW_DECK_RULES = [
    Rules.named(name, drawing=drawing, running_out=running_out, ace_value=ace_value)
    for name, drawing, running_out, ace_value in product(
        ("part3", "aces", "table"),
        ("regenerate", "shuffled"),
        SWITCHES["running_out"],
        SWITCHES["ace_value"],
    )
    if (name, running_out) != ("table", "keep_one") and (name, ace_value) != ("part3", "ask")
]


@pytest.fixture(autouse=True)
def _free_the_brute_forces_memory():
    yield
    brute.forget()


def label(rules):
    return "-".join(vars(rules).values())


def dealt(rules, first_cards, **options):
    game = Game(rules, first_cards=first_cards, seed=1, **options)
    game.new_round()
    return game


def deck_of(cards, ranks=12):
    return [cards.count(card) for card in range(2, 2 + ranks)]


def assert_matches_brute_force(game, first_deck):
    rules, hand = game.rules, game.round.hand
    worlds = brute.deal(rules, first_deck, game.round.dealer.ranks[0], hand.ranks)
    worlds = {world: chance / sum(worlds.values()) for world, chance in worlds.items()}
    cards = (hand.total,) if rules.ace_value == "ask" else tuple(hand.ranks)
    ends = brute.all_dealer_ends(rules, worlds)
    odds = position_odds(game)
    assert odds.exact
    assert odds.void == pytest.approx(ends.pop(None, 0), abs=1e-12)
    assert odds.dealer_totals == pytest.approx(dict(ends), abs=1e-12)
    assert odds.bust == pytest.approx(brute.busting(rules, cards, worlds), abs=1e-12)
    assert odds.stand == pytest.approx(brute.standing(rules, cards, worlds), abs=1e-12)
    assert odds.hit == pytest.approx(brute.hitting(rules, cards, worlds), abs=1e-12)


@pytest.mark.parametrize("rules", LOW_DECK_RULES, ids=label)
@pytest.mark.slow
def test_low_decks_match_the_brute_force(rules):
    chance, ranks = random.Random(label(rules)), len(rules.full_deck())
    # After a refill, the brute force takes too long over a low hand.
    lowest_total = 17 if rules.running_out == "new_deck" else 0
    checked = 0
    while checked < (6 if lowest_total else 25):
        few_ranks = chance.sample(range(2, 2 + ranks - 1), 4) + [ranks + 1]
        deck = deck_of(chance.sample(few_ranks * 4, chance.randint(4, 9)), ranks)
        game = Game(rules, deck=deck, seed=chance.randrange(10**6))
        game.new_round()
        while game.round.turn is not None:
            if game.moves() == ["choose_ace"]:
                game.choose_ace(chance.choice([1, 11]))
                continue
            if game.round.hand.total - 10 * game.round.hand.soft >= lowest_total:
                assert_matches_brute_force(game, deck)
                checked += 1
            game.hit()


@pytest.mark.parametrize("drawing", SWITCHES["drawing"])
@pytest.mark.parametrize(
    ("name", "cards"),
    [("part2", [7, 13, 4]), ("aces", [14, 10, 8]), ("table", [5, 13, 13, 4])],
)
@pytest.mark.slow
def test_full_decks_match_the_brute_force(name, cards, drawing):
    rules = Rules.named(name, drawing=drawing)
    assert_matches_brute_force(dealt(rules, cards), rules.full_deck())


def test_under_regeneration_the_order_of_the_cards_says_something_about_the_hidden_one():
    rules, worths = Rules.named("table", drawing="regenerate"), []
    for hand in ([3, 3, 3, 8], [8, 3, 3, 3]):
        game = dealt(rules, [9, 10, *hand])
        game.hit()
        game.hit()
        assert_matches_brute_force(game, rules.full_deck())
        assert deck_position_odds(rules, game.deck, hand, 10) == position_odds(game)
        worths.append(position_odds(game).stand)
    assert abs(worths[0] - worths[1]) > 1e-4


@pytest.mark.parametrize("drawing", SWITCHES["drawing"])
def test_the_hidden_card_changes_nothing(drawing):
    rules = Rules.named("table", drawing=drawing)
    seen = [position_odds(dealt(rules, [hidden, 10, 9, 7])) for hidden in (2, 9, 10, 13, 14)]
    assert all(odds == seen[0] for odds in seen)


@pytest.mark.parametrize("running_out", ["stop", "keep_one"])
def test_standing_is_worth_what_the_engine_pays_over_every_order_of_the_deck(running_out):
    rules = Rules.named("aces", drawing="shuffled", running_out=running_out)
    opening, rest = [2, 10, 4], [2, 3, 4, 14, 3]
    deck, scores = deck_of(opening + rest, 13), []
    for order in permutations(rest):
        game = dealt(rules, [*opening, *order], deck=deck)
        game.stand()
        scores.append(game.score[0]["player"] - game.score[0]["dealer"])
    odds = position_odds(dealt(rules, opening, deck=deck))
    assert odds.stand == pytest.approx(sum(scores) / len(scores))
    assert odds.void > 0 if running_out == "stop" else min(odds.dealer_totals) < 17


@pytest.mark.parametrize(
    ("card", "chance", "digits"), [(14, 0.11654, 5), (2, 0.352973, 6), (6, 0.420823, 6)]
)
def test_the_dealers_bust_chance_matches_the_wizard_of_odds(card, chance, digits):
    deck = [4 - (each == card) for each in range(2, 15)]
    # The published figures take only the open card out of the deck, so the player's stay in.
    odds = deck_position_odds(Rules.named("aces", drawing="shuffled"), deck, [10, 10], card)
    assert round(odds.dealer_totals[22], digits) == chance


def test_regeneration_makes_every_rank_that_is_left_equally_likely():
    deck = deck_of([5, 13, 13, 13, 13])
    assert deck_position_odds("part2", deck, [10, 6], 7).bust == pytest.approx(1 / 2)
    shuffled = Rules.named("part2", drawing="shuffled")
    assert deck_position_odds(shuffled, deck, [10, 6], 7).bust == pytest.approx(4 / 5)


@pytest.mark.parametrize(
    ("drawing", "first_is_exact"), [("shuffled", True), ("endless", True), ("regenerate", False)]
)
def test_later_seats_make_an_approximation_only_under_regeneration(drawing, first_is_exact):
    game, flags = dealt(Rules.named("table", drawing=drawing), [], players=7), []
    while game.round.turn is not None:
        flags.append(position_odds(game).exact)
        game.stand()
    assert flags == [first_is_exact] * 6 + [True]


def test_later_seats_that_may_empty_the_deck_make_an_approximation():
    assert not position_odds(dealt("table", [], players=2, deck=[1] * 13)).exact


def test_a_students_broken_function_gives_an_approximation_and_no_crash():
    def update_deck(deck, card):
        deck[card - 2] -= 5

    for name in ("part2", "table"):
        odds = position_odds(dealt(name, [], using={"update_deck": update_deck}))
        assert not odds.exact
        assert sum(odds.dealer_totals.values()) == pytest.approx(1)


def test_a_position_needs_somebody_to_move():
    with pytest.raises(ValueError, match="Nobody has to hit or stand now.*new round"):
        position_odds(Game("part2"))
    with pytest.raises(ValueError, match="not a game"):
        position_odds("part2")


@pytest.mark.parametrize(
    ("rules", "deck", "cards", "dealer_card", "message"),
    [
        ("part2", [4] * 13, [10, 6], 7, "needs 12"),
        ("part2", [5] * 12, [10, 6], 7, "from 0 to 4"),
        ("part2", [3] * 12, 16, 7, "list of two cards"),
        ("part2", [3] * 12, [10, 6], 14, "14 is not a card"),
        ("part2", [3] * 12, [10, 6, 9], 7, "is bust"),
        ("table", [0] * 13, [10, 6], 7, "hidden card"),
        (Rules.named("part3", running_out="keep_one"), deck_of([2]), [10, 6], 7, "last card"),
    ],
)
def test_impossible_positions_are_explained(rules, deck, cards, dealer_card, message):
    with pytest.raises(ValueError, match=message):
        deck_position_odds(rules, deck, cards, dealer_card)
