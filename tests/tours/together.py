from types import SimpleNamespace

from msgspec.structs import replace

from remake.net.links import Link
from remake.net.protocol import RefusedAnswer
from remake.referee.ayafuda.view import MatchView
from remake.referee.messages import NameHolder, Participant, Said
from remake.scenes.ayafuda.scene import MatchScene
from remake.scenes.together.lobby import Lobby
from remake.scenes.together.new_table import NewTableDialog
from remake.scenes.together.notices import (
    HostQuit,
    MatchBegan,
    SameFriend,
    WaitingDialog,
    ask_other_name,
    failure_message,
)
from remake.storage.server_tokens import RecentTable
from tests.scenes.ayafuda.sharing import Sharing

LINKS = [Link(f"http://{host}:1994/", "KQ7M2X") for host in ("192.168.100.200", "10.0.0.7")]
PEOPLE = (
    Participant(player=0, name="Zoë", computer=False, portrait="fox"),
    Participant(player=1, name="江心屿上的老茶客", computer=False, portrait="owl"),
    Participant(player=2, name="Kenji", computer=False, away=True, portrait="frog"),
)
GATHERING = MatchView(
    round=0,
    you=0,
    host=0,
    phase="gathering",
    players=PEOPLE,
    totals=(0,) * 4,
    level="greedy",
    turn_seconds=45,
)


class Unbuilt:
    site, build_site = ("unbuilt", 0), bool


def on_the_way(person):
    app, services = person.app, person.app.services
    app.navigator.show_title()
    person.choose("menu.host")
    yield "host"
    person.key("escape")
    services.open(NewTableDialog(services, bool, True, bool))
    person.key("down")
    yield "host-again"
    person.key("escape")
    for link, game in zip(LINKS, ("ayafuda", "erzhang"), strict=True):
        app.together.tokens.note_visit(RecentTable(str(link), game))
    person.choose("menu.join")
    yield "join"
    services.alert(failure_message(services.words, "protocol", "3.0.0"))
    yield "another-version"
    person.key("return")
    services.alert(failure_message(services.words, "local_network"))
    yield "local-network"
    person.key("return", "escape")
    taken = RefusedAnswer(why="name_taken", holder=NameHolder("Kenji", away=True), free="Kenji 2")
    ask_other_name(services, taken.why, taken, bool)
    yield "name-taken"
    person.key("escape")
    services.open(WaitingDialog(services.words, "together.connecting"))
    yield "calling"


def lobby(person):
    services = person.app.services

    def over_the_table(view, browser=None):
        services.open(Lobby(services, lambda: view, LINKS, bool, bool, browser))
        person.wait(30)

    seat = SimpleNamespace(first_view=GATHERING, now=0, can_wait=True)
    person.show(MatchScene(services, seat, bool))
    over_the_table(GATHERING, Unbuilt())
    yield "lobby"
    for said in Said(1, "hurry"), Said(0, "wait"):
        person.desktop.front.hear(said)
    person.wait(1)
    yield "lobby-phrases"
    over_the_table(replace(GATHERING, you=1, phase="playing"))
    yield "lobby-guest"
    person.app.games.erzhang.start()
    room = person.room_table.view
    over_the_table(replace(room, host=room.you, regulars=6))
    yield "lobby-room"


def back_at_the_table(person):
    sharing = Sharing(person, turn_seconds=180)
    person.until(lambda: sharing.table.controls.to_move)
    sharing.now += 180
    sharing.others_play = False
    person.wait(1)
    person.until(lambda: sharing.table.animation.at_rest)
    yield "stood-in"
    services = person.app.services
    for name, notice in {
        "same-friend": SameFriend(services.words, "江心屿上的老茶客", 1_250_600, bool),
        "match-began": MatchBegan(services.words, bool),
        "host-quit": HostQuit(services.words, bool),
    }.items():
        services.open(notice)
        person.wait(60)
        yield name
        notice.close()


WALKS = on_the_way, lobby, back_at_the_table
