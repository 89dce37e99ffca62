import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from remake.ai import player
from remake.ayafuda import Card, Color, Draw, Keep, Match, Play, Shuffler
from remake.events import Ready, RefusedError
from remake.referee.ayafuda.commands import AskHint, Begin, Command, DrawCard, KeepCard, PlayCard
from remake.referee.ayafuda.events import SeenEvent
from remake.referee.ayafuda.referee import MatchReferee, Occupant, Pace
from remake.referee.ayafuda.view import MatchView
from remake.referee.ayafuda.watched_match import WatchedMatch
from remake.referee.messages import from_json, to_json
from remake.referee.seat import ManualClock
from tests.support import deal, draw, match_events, play


class RiggedShuffler(Shuffler):
    """A shuffler whose next draw is the card that a test has set as `next_card`."""

    next_card = None

    def event(self, round, number, move):
        if move.action == "draw" and self.next_card:
            return draw(round.turn, self.next_card)
        return super().event(round, number, move)


class Game:
    def __init__(self, *events, people=range(4), seed=1):
        self.clock, self.lines, self.luck = ManualClock(), [], RiggedShuffler(seed)
        occupants = [Occupant(f"p{s}", None if s in people else player("greedy")) for s in range(4)]
        self.referee = MatchReferee(
            occupants, self.luck, self.clock, lambda: Pace(1, 1), self.lines.append, events
        )
        self.send, self.view, self.update = (
            getattr(self.referee, verb) for verb in ("send", "view", "update")
        )

    def wait(self, seconds):
        self.clock.now += seconds
        for task in self.referee.tasks():
            task.work(float("inf"))
        self.referee.tick()

    def new_events(self, seat):
        update = self.update(seat)
        return json.loads(to_json(update.events)) if update else []

    def at(self, seat):
        return self.view(seat).moves[0].at


def test_computer_players_and_a_person_play_the_match_that_simulate_plays():
    game, greedy = Game(people=[2], seed=5), player("greedy")
    game.send(2, Begin())
    while (view := game.view(2)).phase != "ended":
        if view.offers:
            game.send(2, view.offers[next(greedy.think(game.referee.match.round.view(2)))])
        elif view.moves:
            game.send(2, Ready())
        else:
            game.wait(1)
    assert game.lines == match_events(5)


def test_views_events_and_commands_are_plain_json_and_come_back_the_same():
    game, random = Game(), Random(0)
    game.send(0, Begin())
    while game.view(0).round < 2:
        for seat in range(4):
            view, update = game.view(seat), game.update(seat)
            assert from_json(to_json(view), MatchView) == view
            if update:
                assert from_json(to_json(update.events), tuple[SeenEvent, ...]) == update.events
            if view.moves:
                command = random.choice(view.moves[:2])
                game.send(seat, from_json(to_json(command), Command))
        game.wait(1)


def test_a_view_is_spelt_as_the_protocol_has_it():
    view = json.loads(to_json(Game(deal("R1 WC")).view(0)))
    at = view["moves"][0]["at"]
    assert view["moves"][:2] == [
        {"type": "play", "card": "R1", "at": at},
        {"type": "play", "card": "WC", "color": "R", "at": at},
    ]
    assert view["moves"][-1] == {"type": "draw", "at": at}
    assert view.items() >= {"game": "ayafuda", "phase": "playing", "round": 1, "you": 0}.items()
    assert view.items() >= {"field": "R7", "color": "R", "drawn": None, "score": None}.items()
    assert (view["hand"][:2], view["hand_sizes"]) == (["R1", "WC"], [7] * 4)


def hide_other_cards(events, seat, random):
    """Return events of the same public game, with different cards wherever `seat` cannot see.

    A card that another seat has taken and never played changes places with one that nobody drew.
    """
    match = Match()
    for event in events:
        match.push(event)
    spare = random.sample(match.round.pile, len(match.round.pile))
    played = {(event.seat, event.card) for event in events if isinstance(event, Play)}

    def swapped(holder, card):
        return spare.pop() if spare and holder != seat and (holder, card) not in played else card

    opening, *moves = events
    hands = [tuple(swapped(s, card) for card in hand) for s, hand in enumerate(opening.hands)]
    twin, twins = Match(), [type(opening)(opening.dealer, tuple(hands), opening.field)]
    twin.push(twins[0])
    for event, following in zip(moves, [*moves[1:], None], strict=True):
        if isinstance(event, Keep) and event.seat != seat:
            continue
        plays_it = isinstance(following, Play) and following.seat == event.seat
        if isinstance(event, Draw) and not plays_it:
            event = Draw(event.seat, tuple(swapped(event.seat, card) for card in event.cards))
        twin.push(event)
        twins.append(event)
        if twin.round.drawn and event.seat != seat and not plays_it:
            twins.append(Keep(event.seat))  # the new card fits, whether or not the old one did
            twin.push(twins[-1])
    return twins


def everything_sent(events, seat):
    """Return every update and every distinct view that a seat gets during these events."""
    watched, given = WatchedMatch(Match()), []
    for event in events:
        watched.push(event)
        told, view = watched.told(seat), to_json(watched.view(seat, ()))
        if told or view != given[-1][1]:
            given.append((to_json(told), view))
    return given


def random_events(random, count):
    """Return a deal and random moves, stopping before the pile runs low or anybody wins."""
    match, shuffler = Match(), Shuffler(random.random())
    events = [shuffler.due(match)]
    match.push(events[0])
    round = match.round
    while round.drawn or (
        len(events) < count and len(round.pile) > 30 and min(map(len, round.hands)) > 1
    ):
        events.append(shuffler.event(round, 1, random.choice(round.legal_moves())))
        match.push(events[-1])
    return events


@settings(max_examples=150)
@given(st.integers(), st.sampled_from([0, 1, 2, 3, None]))
def test_other_hidden_cards_change_nothing_that_a_seat_is_given(seed, seat):
    random = Random(seed)
    events = random_events(random, 40)
    twins = hide_other_cards(events, seat, random)
    assert twins != events
    assert everything_sent(twins, seat) == everything_sent(events, seat)


def test_a_kept_card_looks_like_one_that_did_not_fit():
    def after_drawing(card):
        game = Game(deal())
        before, game.luck.next_card = game.view(1), card
        game.send(0, DrawCard(game.at(0)))
        if game.view(0).drawn:
            assert (game.view(1), game.update(1)) == (before, None)
            game.send(0, KeepCard(game.at(0)))
            assert game.new_events(0)[-1] == {"type": "keep", "seat": 0}
        return game.new_events(1), game.view(1), game.view(None)

    assert after_drawing("R1") == after_drawing("Y9")
    assert after_drawing("R1")[0] == [{"type": "draw", "seat": 0, "count": 1}]


def test_a_secret_draw_that_refills_the_pile_is_secret_too():
    game = Game(deal("R1", "R2"), play(0, "R1"))
    game.referee.match.round.pile.clear()
    before = game.view(0)
    game.send(1, DrawCard(game.at(1)))
    assert (game.view(1).drawn, game.view(0)) == (Card.parse("R7"), before)


@pytest.mark.parametrize("card", ["Y9", "R1"])
def test_a_computers_draw_shows_after_one_pause_whether_or_not_it_fits(card):
    game = Game(deal(dealer=1), people=[0])
    game.luck.next_card = card
    for _ in range(3):
        game.wait(0.25)
        assert game.new_events(0) == []
    game.wait(0.25)
    assert game.new_events(0)[0] == {"type": "draw", "seat": 1, "count": 1}
    assert game.view(0).turn == 2


def test_the_cards_of_a_wild_draw_four_are_drawn_automatically():
    game = Game(deal("", "", "", "WD", dealer=3), play(3, "WD", "B"))
    assert game.view(0).moves == ()
    game.wait(1)
    assert len(game.new_events(0)[0]["cards"]) == 4


def test_a_doubled_click_is_stale():
    game = Game(deal("R1"))
    game.luck.next_card = "R2"
    command = DrawCard(game.at(0))
    game.send(0, command)
    with pytest.raises(RefusedError, match="stale"):
        game.send(0, command)


@pytest.mark.parametrize(
    ("seat", "command", "why"),
    [
        (1, lambda at: DrawCard(at), "not_now"),
        (7, lambda at: DrawCard(at), "not_now"),
        (0, lambda at: DrawCard(at + 1), "stale"),
        (0, lambda at: KeepCard(at), "illegal"),
        (0, lambda at: PlayCard(card=Card.parse("R2"), at=at), "illegal"),
        (0, lambda at: PlayCard(card=Card.parse("WC"), at=at), "illegal"),
        (0, lambda at: PlayCard(card=Card.parse("R1"), color=Color.RED, at=at), "illegal"),
        (0, lambda at: Ready(), "not_now"),
        (0, lambda at: Begin(), "not_now"),
        (1, lambda at: AskHint(), "not_now"),
        (0, lambda at: "junk", "malformed"),
    ],
)
def test_a_refusal_changes_nothing(seat, command, why):
    game = Game(deal("R1 WC"))
    before = game.view(0)
    with pytest.raises(RefusedError) as refusal:
        game.send(seat, command(game.at(0)))
    assert (refusal.value.why, game.view(0), game.lines) == (why, before, [])


def test_the_next_round_waits_for_all_the_people():
    events = match_events(1)
    won = next(place for place, event in enumerate(events) if hasattr(event, "winner"))
    game = Game(*events[:won], people=[0, 1])
    assert (game.lines, game.view(0).moves) == ([events[won]], (Ready(),))
    game.send(0, Ready())
    assert (game.view(0).moves, game.view(1).round) == ((), 1)
    game.send(1, Ready())
    assert game.lines[1:] == [events[won + 1]]
