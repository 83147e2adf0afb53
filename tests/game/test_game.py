import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack import Rules
from blackjack.game.events import Drawn, NewDeck, Notice
from blackjack.game.game import Game
from blackjack.game.rules import RULE_NAMES

KEEP_ONE = Rules.named("part3", running_out="keep_one")
ASK = Rules.named("aces", ace_value="ask")
ALL_RULES = [
    *map(Rules.named, RULE_NAMES),
    *(Rules.named(name, drawing="shuffled") for name in ("part1", "part2", "part3", "aces")),
    Rules.named("table", drawing="regenerate", ace_value="ask"),
    Rules.named("table", drawing="endless"),
    Rules.named("aces", running_out="keep_one", ace_value="ask"),
    KEEP_ONE,
    ASK,
]


def deck_of(*cards, slots=12):
    return [cards.count(card) for card in range(2, 2 + slots)]


def dealt(rules, *cards, **options):
    game = Game(rules, first_cards=cards, seed=1, **options)
    game.new_round()
    return game


def winners(game):
    return [result.winner for result in game.round.results]


def make_move(game, move, chooser):
    getattr(game, move)(*([chooser.choice([1, 11])] if move == "choose_ace" else []))


@given(st.sampled_from(ALL_RULES), st.integers(0, 10**6), st.integers(1, 7), st.data())
def test_cards_are_conserved_and_every_round_ends(rules, seed, seats, data):
    slots = len(rules.full_deck())
    decks = st.none() | st.lists(st.sampled_from([0, 0, 1, 4]), min_size=slots, max_size=slots)
    start = None if rules.is_endless else data.draw(decks)
    game = Game(rules, seed=seed, players=min(seats, rules.most_players), deck=start)
    chooser, moves_in_round = random.Random(seed), 0
    for _ in range(120):
        move = chooser.choice(game.moves())
        make_move(game, move, chooser)
        moves_in_round = 0 if game.round.turn is None else moves_in_round + 1
        assert moves_in_round < 70
        assert min(game.pile.counts) >= 0
    expected = start or rules.full_deck()
    for event in game.events:
        if isinstance(event, NewDeck):
            expected = rules.full_deck()
        elif isinstance(event, Drawn) and not rules.is_endless:
            assert all(expected[card - 2] == 0 for card in event.rejected)
            expected = [n - (i + 2 == event.card.rank) for i, n in enumerate(expected)]
    assert game.pile.counts == expected
    assert game.pile.left + game.pile.played == 4 * slots


@given(st.integers(0, 10**6))
def test_no_card_comes_twice_at_the_table(seed):
    game = Game("table", seed=seed, players=7)
    for _ in range(2):
        game.new_round()
        while "hit" in game.moves():
            game.hit()
        cards = [card for hand in (game.round.dealer, *game.round.hands) for card in hand.cards]
        assert len(set(cards)) == len(cards) == 52 - game.pile.left


def test_a_seed_repeats_the_game_and_leaves_the_global_generator_alone():
    state = random.getstate()
    first, second, other = (Game("table", seed=seed, players=3) for seed in (5, 5, 6))
    for game in (first, second, other):
        game.new_round()
    assert first.events == second.events != other.events
    assert random.getstate() == state


@pytest.mark.parametrize(("drawing", "share"), [("regenerate", 1 / 2), ("shuffled", 1 / 5)])
def test_one_jack_and_four_kings(drawing, share):
    rules, deck = Rules.named("part2", drawing=drawing), deck_of(11, 13, 13, 13, 13)
    seen = Counter(Game(rules, seed=seed, deck=deck).pile.draw(None).rank for seed in range(3000))
    assert seen[11] / 3000 == pytest.approx(share, abs=0.03)


def test_a_player_on_21_is_still_asked():
    assert dealt("aces", 9, 14, 13).moves() == ["hit", "stand"]


@pytest.mark.parametrize(
    ("rules", "cards", "result"),
    [("part1", (10, 10, 10, 5, 6, 10), "dealer"), ("table", (10, 6, 10, 10, 5, 11), "tie")],
)
def test_the_dealer_plays_against_a_bust(rules, cards, result):
    game = dealt(rules, *cards)
    game.hit()
    assert (game.round.dealer.total, winners(game)) == (26, [result])


def test_the_dealer_stands_on_soft_17_and_revises_an_ace():
    soft, revised = dealt("aces", 14, 10, 8, 6), dealt("aces", 14, 10, 8, 5, 10, 3)
    soft.stand()
    revised.stand()
    assert (soft.round.dealer.total, soft.round.dealer.soft) == (17, True)
    assert (revised.round.dealer.total, revised.round.dealer.soft) == (19, False)


def test_opening_aces_are_chosen_after_the_deal_and_the_choice_stands():
    game = dealt(ASK, 9, 14, 14, 10)
    assert game.round.hands[0].ranks == [14, 14]
    game.choose_ace(11)
    game.choose_ace(1)
    game.hit()
    assert game.round.hands[0].total == 22 and winners(game) == ["dealer"]


def test_part2_stops_when_the_deck_is_empty():
    game = dealt("part2", deck=deck_of(2, 3, 4))
    game.stand()
    assert game.round.is_void and game.events[-1] == Notice("void")
    assert not game.score[0] and game.moves() == ["new_deck"]
    game.new_deck()
    assert game.deck == [4] * 12 and game.moves() == ["new_round"]


def test_part3_opens_a_deck_in_the_middle_of_a_round_but_only_when_needed():
    game = dealt("part3", deck=deck_of(2, 3, 4))
    assert NewDeck() not in game.events
    game.hit()
    assert NewDeck() in game.events and (game.pile.left, game.pile.played) == (47, 1)


def test_keeping_one_back_goes_past_21_and_the_dealer_runs_dry():
    game = dealt(KEEP_ONE, 2, 10, 11, 12, 13, deck=deck_of(2, 10, 11, 12, 13, 3))
    game.hit()
    game.hit()
    assert (game.round.hands[0].total, game.round.dealer.total) == (40, 5)
    assert Notice("kept_back") in game.events and Notice("dealer_dry") in game.events
    assert winners(game) == ["dealer"]


@pytest.mark.parametrize(("cards", "fresh"), [((2, 3, 4), True), ((2, 3, 4, 5), False)])
def test_keeping_one_back_needs_a_card_to_spare(cards, fresh):
    assert (NewDeck() in dealt(KEEP_ONE, deck=deck_of(*cards)).events) == fresh


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Game("Part1"), "not a rule set"),
        (lambda: Rules.named("aces", colour="red"), "not a switch"),
        (lambda: Rules.named("aces", drawing="fair"), "regenerate, shuffled, endless"),
        (lambda: Rules.named("part2", ace_value="ask"), "no aces"),
        (lambda: Rules.named("part1", running_out="keep_one"), "runs low"),
        (lambda: Game("part1", deck=[4] * 12), "no deck"),
        (lambda: Game("aces", deck=[4] * 12), "needs 13"),
        (lambda: Game("part2", first_cards=[14]), "14 is not a card"),
        (lambda: Game("part2", first_cards=[11] * 5), "more often than the deck holds"),
        (lambda: Game("part2", first_cards=11), "must be a list"),
        (lambda: Game("part2", players=2), "one player"),
        (lambda: Game("table", players=8), "1 to 7"),
        (lambda: Game(seed="x"), "whole number"),
        (lambda: Game().hit(), "cannot hit now"),
        (lambda: dealt("part1").new_round(), "What you can do: hit, stand"),
        (lambda: dealt(ASK, 9, 14, 5).choose_ace(10), "1 or 11"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_the_given_deck_is_not_changed():
    deck = [4] * 12
    dealt("part2", deck=deck)
    assert deck == [4] * 12
