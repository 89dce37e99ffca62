"""The navigator parks and closes live games by their layer, and knows nothing else about them."""

import errno

import pytest

from remake.app.live_game import Layer, LeavingCost, LiveGame
from remake.scenes.services import Scene
from remake.storage.wallet import Wallet


class Game(LiveGame):
    def __init__(self, layer, cost=None):
        super().__init__(Scene())
        self.layer, self.cost, self.closed, self.ticks = layer, cost, 0, 0

    def leaving_cost(self):
        return self.cost

    def tick(self):
        self.ticks += 1

    def close(self):
        self.closed += 1


def one_in_each_layer(person):
    games = [Game(layer) for layer in Layer]
    for game in games:
        person.app.navigator.play(game)
    return games


@pytest.mark.parametrize("layer", Layer)
def test_a_new_game_parks_the_lower_layers_and_closes_the_rest(person, layer):
    games, new = one_in_each_layer(person), Game(layer)
    person.app.navigator.play(new)
    person.wait(3)
    assert person.desktop.backdrop is new.scene
    for game in games:
        assert (game.closed, game.ticks) == ((0, 3) if game.layer < layer else (1, 0))


def test_going_back_uncovers_each_parked_game_and_then_the_title(person):
    navigator = person.app.navigator
    for game in reversed(one_in_each_layer(person)):
        assert (person.desktop.backdrop, game.closed) == (game.scene, 0)
        navigator.go_back()
    assert navigator.at_title


@pytest.mark.parametrize(("layer", "asks"), [(Layer.MATCH, True), (Layer.PLACE, False)])
def test_the_person_is_asked_only_about_a_game_that_would_be_closed(person, layer, asks):
    navigator, gone = person.app.navigator, []
    navigator.play(Game(Layer.MATCH, LeavingCost("leave.match")))
    navigator.ask_then(lambda: gone.append(True), layer, "button.leave")
    assert (bool(person.dialog), bool(gone)) == (asks, not asks)


def test_only_a_failure_of_the_wallet_is_blamed_on_the_wallet(person):
    with person.app.navigator.reporting_errors():
        raise OSError(errno.EIO, "Input/output error")
    person.wait(1)
    assert person.dialog.text == "A file could not be read or written: input/output error."
    person.key("return")
    in_another_window = Wallet(person.folder, pytest.fail)
    person.app.games.erzhang.start()
    person.wait(1)
    in_another_window.close()
    assert ("wallet" in person.dialog.text, person.own_room) == (True, None)
