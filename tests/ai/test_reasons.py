"""Checks each of the coach's reasons by making both moves in the real round."""

from collections import Counter
from functools import cache
from itertools import permutations
from random import Random

import msgspec
import pytest

from remake.ai import decide, player
from remake.ai.coach.reasons import Reason, Why, hint_reason, reason, sentence
from remake.ai.expert.evaluator import SKILLED, Evaluator
from remake.ayafuda import DRAW, KEEP, Color, Glyph, Move, Play, Round, Shuffler
from remake.toolbox.strings import LANGUAGES, Strings
from tests.support import START, after, cards, draw, play, position


@cache
def positions():
    """Return the positions with a choice in 90 rounds between `greedy` and `random` players."""
    found, shuffler = [], Shuffler("reasons")
    for number in range(1, 91):
        round, players = Round(shuffler.deal(number)), [player("greedy"), player("random", number)]
        while round.winner is None:
            view = round.view(round.turn)
            if len(view.moves) > 1:
                found.append(round.copy())
            round.push(shuffler.event(round, number, decide(players[round.turn % 2], view)))
    return found


def made(round, move):
    """Return a copy of the round after the move. A draw only ends the turn, and brings no card."""
    round = round.copy()
    if move.card:
        round.push(Play(round.turn, move.card, move.color))
    else:
        round.turn, round.owed = (round.turn + round.direction) % 4, 0
    return round


def holds(why, round, better, worse):
    """Return True if all that the reason says is true of the better move, and not of the worse."""
    me, them, n, color = round.turn, why.seat, why.n, why.color
    good, bad = made(round, better), made(round, worse)
    kept, other = good.hands[me], bad.hands[me]
    if them is not None and (them == me or len(round.hands[them]) != n):
        return False
    theirs = [seen for seen in round.history if seen.seat == them]
    unseen = round.pile + [c for seat in range(4) if seat != me for c in round.hands[seat]]
    shed = sum(card.worth for card in other) - sum(card.worth for card in kept)

    def both(test):
        return [sum(map(test, hand)) for hand in (kept, other)]

    numbers, four_colors = both(lambda c: c.is_number), both(lambda c: c.color is None)
    match why.why:
        case Why.GO_OUT:
            return good.winner == me != bad.winner
        case Why.ADD_GIFT:
            return round.owed == n < good.owed and worse == DRAW
        case Why.STOP_WITH_GIFT:
            return n <= 2 and good.turn == them and good.owed and not bad.owed
        case Why.KEEP_TURN_AWAY:
            return n <= 2 and bad.turn == them != good.turn and not bad.owed
        case Why.STAY_ON_LACK | Why.SWITCH_TO_LACK:
            drew = [seen.color for seen in theirs if seen.card is None][-1:] == [color]
            lacks = all(card.color is not color or not card.is_number for card in round.hands[them])
            stays = (color is round.color) == (why.why is Why.STAY_ON_LACK)
            return drew and lacks and stays and good.color is color is not bad.color
        case Why.AVOID_NAMED:
            named = theirs[-1].card.color is None and theirs[-1].color is color
            return named and bad.color is color is not good.color
        case Why.KEEP_NUMBER:
            return numbers == [1, 0] and bad.winner is None
        case Why.NUMBERS_LAST:
            return numbers[0] > numbers[1] and not better.card.is_number
        case Why.CASH_FOUR_COLOR:
            return n <= 2 and four_colors[0] < four_colors[1] and why.points == better.card.worth
        case Why.SHED | Why.SHED_DOUBLED:
            good.winner = them
            doubled = (good.stake(me) == 2) == (why.why is Why.SHED_DOUBLED)
            return n <= 2 and doubled and worse.card and shed == why.points > 5
        case Why.SAVE_FOUR_COLOR:
            return four_colors[0] > four_colors[1]
        case Why.SAVE_GIFT:
            return n > 2 and bad.turn == them and bad.owed and not good.owed
        case Why.SAVE_ACTION:
            delays = both(lambda card: card.glyph in (Glyph.SKIP, Glyph.REVERSE))
            return n > 2 and good.turn == them and better.card.is_number and delays[0] > delays[1]
        case Why.NEEDLESS_DRAW:
            return worse == DRAW and not round.owed
        case Why.NEEDLESS_KEEP:
            return worse == KEEP and better.card is round.drawn
        case Why.STAY_IN_LONG | Why.SWITCH_TO_LONG:
            stays = (color is round.color) == (why.why is Why.STAY_IN_LONG)
            ours, rival = ([c.color for c in r.hands[me]].count(r.color) for r in (good, bad))
            return stays and good.color is color is not bad.color and n == ours > rival
        case Why.DEAR_FIRST:
            return shed == why.points > 5
        case Why.KEEP_LIKELY_GLYPH:
            glyphs = [card.glyph for card in unseen]
            likelier = n == glyphs.count(worse.card.glyph) > glyphs.count(better.card.glyph)
            return likelier and worse.card.is_number
        case Why.SCARCE_COLOR:
            colors = [card.color for card in unseen]
            return good.color is color and colors.count(color) < colors.count(bad.color)
    return why == Reason(Why.NONE)


def test_every_reason_is_true_and_tells_the_two_moves_apart():
    random, met = Random(1), set()
    assert len(positions()) > 3000
    for round in positions():
        view = round.view(round.turn)
        for better, worse in random.sample(list(permutations(view.moves, 2)), 2):
            why = reason(view, better, worse)
            assert holds(why, round, better, worse), (why, view, better, worse)
            met.add(why.why)
    assert met == set(Why) - {Why.ONLY_MOVE, Why.CLOSE_CALL}


@pytest.mark.parametrize("level", ["greedy", "random"])
def test_fewer_than_one_mistake_in_five_has_no_reason(level):
    whys, erring = Counter(), player(level, 1)
    for round in positions()[::2]:
        view = round.view(round.turn)
        worths, played = Evaluator.load().rate(view)[:, SKILLED], decide(erring, view)
        if worths.max() - worths[view.moves.index(played)] > 14:
            whys[reason(view, view.moves[worths.argmax()], played).why] += 1
    assert whys.total() > 80
    assert whys[Why.NONE] < whys.total() / 5


def test_a_hint_has_a_reason_against_some_other_move():
    whys, coach = Counter(), player("expert", playouts=0)
    for round in positions()[::8]:
        view = round.view(round.turn)
        why = hint_reason(view, hint := decide(coach, view))
        whys[why.why] += 1
        if why.why is not Why.CLOSE_CALL:
            assert any(holds(why, round, hint, move) for move in view.moves if move != hint)
    assert 0 < whys[Why.CLOSE_CALL] + whys[Why.NONE] < whys.total() / 5
    assert hint_reason(position("G1 G2").view(0), DRAW) == Reason(Why.ONLY_MOVE)


def said(round, better, worse):
    moves = (Move.play(cards(code)[0]) for code in (better, worse))
    return sentence(reason(round.view(round.turn), *moves), Strings("en"), START.players)


def test_the_most_important_reason_is_given():
    round = position("B2 Y5 Y6 Y8", "G1", "G2 G3 G4", "B5 G5 G6 G8", field="B7", dealer=1)
    round.hands[1].clear()
    after(round, draw(1, "Y9"), draw(2, "R9"), play(3, "B5"))
    assert said(round, "B2", "Y5") == "Matsu has one card and drew on blue, so stay on blue."
    assert said(position("R1 Y7 G2", "G1 G3"), "Y7", "R1") == (
        "Matsu has only 2 cards and you would pay double, so play the card worth 27 points more."
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reason_is_one_sentence_with_nothing_missing(language):
    examples = {}
    for round in positions()[::2]:
        view = round.view(round.turn)
        for why in reason(view, *view.moves[:2]), reason(view, *view.moves[:-3:-1]):
            examples[why.why, why.n == 1] = why
    strings = Strings(language)
    for why in *examples.values(), Reason(Why.ONLY_MOVE), Reason(Why.CLOSE_CALL):
        text = sentence(why, strings, ["{n}"] * 4)
        assert "None" not in text and "1 cards" not in text
        assert text[-1] in ".。" and text.count(text[-1]) == 1
    assert {f"why.{why}" for why in Why} <= strings.strings.keys()


def test_a_reason_is_encoded_as_json_without_its_empty_fields():
    why = Reason(Why.STAY_ON_LACK, 3, 1, Color.BLUE)
    assert msgspec.json.encode(why) == b'{"why":"stay_on_lack","seat":3,"n":1,"color":"B"}'
