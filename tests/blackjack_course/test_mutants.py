"""Small mechanical changes to each solution: if one behaves differently, it must fail its check.

Whether a mutant that passes behaves differently is decided without the checker, by running it
and the solution side by side on the same random numbers and the same typed answers.
"""

import ast
import copy
import random

import pytest
from students import COURSE, EXERCISES, sheet_with, solution

from blackjack import exact_odds
from blackjack.assignment.table import Card, Suit

OPERATORS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.Eq: [ast.NotEq],
    ast.In: [ast.NotIn],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}

# These behave differently, and the task allows it.
ALLOWED = {
    "player_total < 21": "a round need not ask on 21",
    "player_total <= 20": "a round need not ask on 21",
    "self.total(hand) < 21": "a round need not ask on 21",
    "self.total(hand) <= 20": "a round need not ask on 21",
    "range(len(cards) - 1, -1, -1)": "one more swap, of the first card with itself",
}


def variants(node):
    """(field, new value) for each way to change this node."""
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield "value", not node.value
    elif isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield from (("value", node.value + step) for step in (-1, 1))
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield "value", "other"
    elif isinstance(node, ast.Compare):
        for place, operator in enumerate(node.ops):
            for other in OPERATORS.get(type(operator), []):
                yield "ops", [*node.ops[:place], other(), *node.ops[place + 1 :]]
    elif isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        yield from (("op", other()) for other in OPERATORS.get(type(node.op), []))
    for field in ("body", "orelse"):
        if not isinstance(node, ast.Module) and isinstance(body := getattr(node, field, 0), list):
            yield from ((field, [*body[:n], ast.Pass(), *body[n + 1 :]]) for n in range(len(body)))


def mutants(source):
    tree = ast.parse(source)
    for node in list(ast.walk(tree)):
        for field, value in list(variants(node)):
            original = getattr(node, field)
            setattr(node, field, value)
            yield ast.unparse(tree)
            setattr(node, field, original)


def arguments_for(name, chance):
    deck = [chance.choice([0, 0, 1, 2, 3, 4]) for _ in range(12)]
    card = chance.randint(2, 13)
    some = [*deck[: card - 2], max(deck[card - 2], 1), *deck[card - 1 :]]
    low = [int(chance.random() < 0.1) for _ in range(12)]
    totals = [chance.randint(15, 24), chance.randint(15, 24)]
    pile = [Card(rank, suit) for rank in range(2, 15) for suit in Suit]
    return {
        "card_value": [card],
        "dealer_must_draw": totals[:1],
        "is_in_deck": [deck, card],
        "update_deck": [some, card],
        "draw_card": [some],
        "play_deck_round": [[4] * 12],
        "play_game": [low, chance.randint(0, 3)],
        "hand_total": [chance.choices([*range(2, 15), 14, 14], k=chance.randint(1, 5))],
        "play_ace_round": [[4] * 13],
        "Card": [chance.randint(2, 14), chance.choice(list(Suit))],
        "shuffle": [list(range(chance.randint(0, 6)))],
        "Table": [list("ABC")[: chance.randint(1, 3)], chance.sample(pile, 52)],
        **dict.fromkeys(["winner", "announce_winner", "table_result"], totals),
        **dict.fromkeys(["cards_left", "cards_played", "may_draw", "draw_or_refill"], [low]),
    }.get(name, [])


def behaviour(name, source, monkeypatch, capsys):
    """All that a caller can see, apart from wording, which the tasks leave free."""
    names, seen = sheet_with(name, source), []
    for seed in range(300):
        chance, typed = random.Random(seed), []

        def type_something(prompt="", chance=chance, typed=typed):
            typed.append(chance.choice(["y", "y", " N", "n", "x", "1", "11", "0", "7", "8"]))
            return typed[-1]

        monkeypatch.setattr("builtins.input", type_something)
        arguments = copy.deepcopy(arguments_for(name, chance))
        random.seed(seed)
        result = names[name](*arguments)
        if name in ("Card", "make_deck"):
            result = list(map(str, result)) if name == "make_deck" else str(result)
        result = result.play() if name == "Table" else result
        printed = capsys.readouterr().out
        verdicts = [printed.count(words) for words in ("You win", "Dealer wins", "Tie")]
        seen.append((result, arguments, typed, verdicts))
    return seen


@pytest.mark.slow
@pytest.mark.parametrize("name", EXERCISES)
def test_mutants_that_behave_differently_fail(name, monkeypatch, capsys):
    source, failed = solution(name), 0
    for mutant in mutants(source):
        answer = sheet_with(name, mutant)[name]
        if not COURSE.verdict(name, answer):
            failed += 1
        elif name == "should_hit":
            assert exact_odds("aces", strategy=answer).edge > exact_odds("aces", stand_on=17).edge
        elif name == "my_blackjack":
            continue  # its task leaves much free, such as asking on after a bust
        elif not any(change in mutant for change in ALLOWED):
            same = behaviour(name, mutant, monkeypatch, capsys) == behaviour(
                name, source, monkeypatch, capsys
            )
            assert same, f"This mutant passes its check:\n{mutant}"
    assert failed > 0
