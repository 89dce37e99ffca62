"""`ServerSession` keeps a connection to one server, saves its token and fetches records."""

import math
import time
from collections.abc import Callable, Generator, Iterator
from pathlib import Path

from msgspec.structs import replace

from remake.events import Message
from remake.net.client import PATIENCE, Connection, Request, Transport
from remake.net.keyring import Key, Keyring
from remake.net.links import is_local
from remake.net.protocol import (
    AskCoins,
    CreateTable,
    JoinTable,
    LeaveTable,
    ListRecords,
    Ok,
    RefusedAnswer,
)
from remake.nicknames import fits
from remake.scenes.amounts import signed
from remake.scenes.services import Services
from remake.storage.server_tokens import Identity, ServerTokens

OWN = "own"  # stands for the address of the server that this window starts
COINS_EVERY = 1  # seconds between requests for the result of a bet that the person left open

# An attempt is stepped once a tick. It returns the key of why it failed, or None if it succeeded.
Attempt = Generator[None, None, str | None]


class ServerSession:
    def __init__(
        self,
        services: Services,
        tokens: ServerTokens,
        server: str,
        dial: Callable[[], Transport],
        in_use: Callable[[str], bool],
        tell: Callable[..., None],
    ) -> None:
        """Connect to `server`.

        `in_use(token)` says whether another session is using a token. `tell` is as in `Services`.
        """
        settings = services.settings
        self.server = server
        offered = (
            each for each in tokens.identities(server, settings.name) if self._may_know(each)
        )
        self._stored = {each.token: each for each in offered if each.token}
        last = tokens.identity_for(server, settings.name)
        self._newcomer = Identity(server, settings.name or (last.name if last else ""))
        self.identity = self._newcomer  # until the server has said who the person is
        keys = [Key(token, each.server == server) for token, each in self._stored.items()]
        self.connection = Connection(
            dial, self.identity.name, settings.portrait, keyring=Keyring(keys, server, in_use)
        )
        self.records: dict[str, Path] = {}  # those that `fetch_record` got, by the table's code
        self.refusal: RefusedAnswer | None = None  # why the last request was refused
        self.known_again = False  # True once the host has recognised the person
        self.returned_to: str | None = None  # the table at which they still sat on connecting
        self._services, self._tokens, self._tell = services, tokens, tell
        self._errands = self._run_errands()
        self._wanted: list[str] = []  # the tables whose latest records are to be fetched
        self._lacking: list[int] = []  # the numbers of the finished records that are to be fetched
        self._may_lack_more = self._busy = False
        self._asks_coins_at = math.inf
        self._welcomes = 0
        self._leaving: Request | None = None
        self._closes_at = math.inf

    @property
    def closed(self) -> bool:
        return self.connection.state == "failed"

    @property
    def fetching(self) -> bool:
        to_do = self._busy or self._wanted or self._lacking or self._may_lack_more
        return bool(to_do) and not self.closed

    def tick(self) -> None:
        connection = self.connection
        connection.poll()
        if connection.state == "connected":
            self._follow_connection()
        next(self._errands)
        if self._closes_at < math.inf:
            done = self._has_left and not self.fetching and self._asks_coins_at == math.inf
            if done or connection.clock() > self._closes_at:
                connection.close()

    def wait_for_welcome(self) -> Attempt:
        """Wait until connected and, if the person still has a seat, until its view arrives."""
        connection = self.connection
        while connection.state != "connected" or (connection.table and not connection.view):
            if self.closed:
                return connection.why
            yield
        return None

    def try_seat(self, command: JoinTable | CreateTable) -> Attempt:
        """Ask whether the person could have this seat, without giving up the one that they have."""
        return self._ask(replace(self._named(command), trial=True))

    def sit(self, command: JoinTable | CreateTable) -> Attempt:
        """Join or create a table, after leaving any other where the person still sits."""
        if self.connection.table:
            if why := (yield from self.try_seat(command)):
                return why
            yield from self._ask(LeaveTable())
            self.catch_up()
        why = yield from self._ask(self._named(command))
        return why or (yield from self.wait_for_welcome())

    def leave(self) -> None:
        """Give up the seat, and close the connection once its record and result have arrived."""
        self._leaving = self.connection.send(LeaveTable())
        self._closes_at = self.connection.clock() + PATIENCE
        self.catch_up()
        if not self.closed:  # otherwise the seat is kept, for another window or another day
            self.store(table=None)

    def finish(self) -> None:
        """Close the connection once the person's records have arrived. Any seat is kept."""
        if self.connection.state == "connected":
            self._closes_at = self.connection.clock() + PATIENCE
        else:
            self.connection.close()

    def make_way(self) -> Iterator[None]:
        """Close the connection once the seat is given up. The next session fetches the records."""
        while not (self._has_left or self.closed):
            yield
        self.connection.close()

    def catch_up(self) -> None:
        """Fetch the finished matches and visits that have not been fetched yet."""
        self._may_lack_more = True

    def fetch_record(self, table: str) -> None:
        """Fetch a table's latest record, which in a room is still growing."""
        if table not in self._wanted:
            self._wanted.append(table)

    def await_result(self, coins: int | None) -> None:
        """Store the coins of a person who leaves with a bet open, to report its result later.

        None means that there is no result to report.
        """
        self.store(coins_before_stake=coins)
        self._asks_coins_at = 0 if self._leaving and coins is not None else math.inf

    def store(self, **changes: object) -> None:
        """Change fields of the person's identity at this server, and write it to `tables.json`."""
        new = replace(self.identity, **changes)
        if new != self.identity and new.token:
            self.identity = replace(new, seen=time.time())
            self._tokens.keep(self.identity)

    @property
    def _has_left(self) -> bool:
        return self._leaving is None or self._leaving.done

    def _may_know(self, identity: Identity) -> bool:
        """Return True if this server may be sent the start of this identity's token hash.

        Two hosts could use it to tell that they had the same guest, so only the server that issued
        the token gets it. But addresses on a home network change, so every local server gets those
        of the local tokens.
        """
        nearby = is_local(self.server) or self.server == OWN
        was_nearby = any(is_local(each) or each == OWN for each in identity.addresses)
        return self.server in identity.addresses or (nearby and was_nearby)

    def _follow_connection(self) -> None:
        connection, key = self.connection, self.connection.keyring.key
        if key is None:
            return
        if connection.known_as and (connection.view or not connection.table):
            self._become_known(connection.known_as)
        name = self._services.settings.name
        if key.token != self.identity.token:
            known = self._stored.get(key.token)
            self.identity = known or replace(self._newcomer, token=key.token)
            if not known or name not in (None, known.name):
                self.identity = replace(self.identity, flag=self._tokens.flag)
            others = self.identity.addresses - {self.identity.server, self.server}
            self.returned_to = connection.table
            self.store(seen=time.time(), reached_at=self.server, also_at=tuple(sorted(others)))
        self.store(
            name=name or self.identity.name, table=None if self._leaving else connection.table
        )
        if self._welcomes != connection.welcomes:
            self._welcomes = connection.welcomes
            self.catch_up()
            if self.identity.coins_before_stake is not None:
                self._asks_coins_at = 0

    def _become_known(self, name: str) -> None:
        self.connection.known_as, self.known_again = None, True
        if fits(name):
            self._services.choose(name=name)
        self.await_result(None)
        self.catch_up()
        self._tell("together.known_again")

    def _named(self, command: JoinTable | CreateTable) -> JoinTable | CreateTable:
        settings = self._services.settings
        return replace(
            command, name=settings.name or self.identity.name, portrait=settings.portrait
        )

    def _ask(self, command: Message) -> Attempt:
        request = self.connection.send(command)
        while not request.done:
            yield
        self.refusal = request.answer if isinstance(request.answer, RefusedAnswer) else None
        return request.why

    def _run_errands(self) -> Iterator[None]:
        """Fetch one thing at a time. What fails is asked for again on the next connection."""
        connection = self.connection
        while True:
            if connection.clock() >= self._asks_coins_at:
                yield from self._ask_for_result()
            elif self._wanted:
                table = self._wanted.pop(0)
                request = connection.fetch_record(table)
                if (yield from self._answer(request)):
                    self._save(request, table)
            elif self._lacking:
                yield from self._fetch_next()
            elif self._may_lack_more:
                self._may_lack_more, after = False, self.identity.fetched
                if ok := (yield from self._answer(connection.send(ListRecords(after)))):
                    self._lacking = [number for number in ok.numbers or () if number > after]
            else:
                yield

    def _answer(self, request: Request) -> Generator[None, None, Ok | None]:
        """Wait for a request's answer, and return it unless it is a refusal."""
        self._busy = True
        while not request.done:
            yield
        self._busy = False
        if self._closes_at < math.inf:
            self._closes_at = self.connection.clock() + PATIENCE
        return request.answer if isinstance(request.answer, Ok) and not request.why else None

    def _fetch_next(self) -> Iterator[None]:
        number = self._lacking.pop(0)
        request = self.connection.fetch_record(number=number)
        ok = yield from self._answer(request)
        if self._save(request) if ok else request.why == "no_table":  # the server has removed it
            self.store(fetched=number)
            self.catch_up()  # a long list comes in parts
        else:
            self._lacking, self._may_lack_more = [], False

    def _ask_for_result(self) -> Iterator[None]:
        self._asks_coins_at, request = math.inf, self.connection.send(AskCoins())
        ok = yield from self._answer(request)
        before = self.identity.coins_before_stake
        if before is not None and ok and ok.coins is not None:
            result, coins = signed(ok.coins - before), f"{ok.coins:,}"
            self._tell("together.result", result=result, coins=coins)
            self.await_result(None)
            self.catch_up()
        elif before is not None and request.why == "staked":
            self._asks_coins_at = self.connection.clock() + COINS_EVERY

    def _save(self, request: Request, table: str | None = None) -> bool:
        try:
            path = self._services.library.save_shared(request.record, self.identity.name)
        except OSError as error:
            self._services.report_save_failure(error)
            return False
        if path and table:
            self.records[table] = path
        return True
