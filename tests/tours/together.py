from msgspec.structs import replace

from remake.net.links import Link
from remake.referee.ayafuda.view import MatchView
from remake.referee.messages import Player
from remake.scenes.nickname_dialog import NicknameDialog
from remake.scenes.together.lobby import Lobby
from remake.scenes.together.new_table import NewTable
from remake.scenes.together.waiting import Waiting
from remake.scenes.together.wording import failure
from remake.storage.passes import Recent

LINKS = [Link(f"http://{host}:1994/", "KQ7M2X") for host in ("192.168.100.200", "10.0.0.7")]
PEOPLE = (
    Player(player=0, name="Zoë", computer=False, portrait="fox"),
    Player(player=1, name="江心屿上的老茶客", computer=False, portrait="owl"),
    Player(player=2, name="Kenji", computer=False, away=True, portrait="frog"),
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
    app.show_title()
    person.choose("menu.host")
    yield "host"
    person.key("escape")
    services.open(NewTable(services, bool, True, bool))
    person.key("down")
    yield "host-again"
    person.key("escape")
    for link, game in zip(LINKS, ("ayafuda", "erzhang"), strict=True):
        app.together.passes.note_visit(Recent(str(link), game))
    person.choose("menu.join")
    yield "join"
    services.alert(failure(services.words, "protocol", "3.0.0"))
    yield "another-version"
    person.key("return", "escape")
    services.open(NicknameDialog(services, bool, "nickname.name_taken_again", "Guest 42"))
    yield "name-taken"
    person.key("escape")
    services.open(Waiting(services.words, "together.connecting"))
    yield "calling"


def lobby(person):
    services = person.app.services
    person.app.enter_room()
    room = person.app.room.view
    views = {
        "lobby": (GATHERING, Unbuilt()),
        "lobby-guest": (replace(GATHERING, you=1, phase="playing"), None),
        "lobby-room": (replace(room, host=room.you, regulars=6), None),
    }
    for name, (view, browser) in views.items():
        services.open(Lobby(services, lambda view=view: view, LINKS, bool, bool, browser))
        person.wait(30)
        yield name


WALKS = on_the_way, lobby
