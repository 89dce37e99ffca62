"""Chooses which stored token identifies a client to a server, and whether to send it encrypted."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from remake.net.messages import MOST_HINTS, Challenge, Hello, Welcome
from remake.net.sealing import Exchange, hint, new_nonce, token_hash


class Key(NamedTuple):
    """A token, which is a person's secret identity on a server, and facts about that server."""

    token: str
    issued_here: bool = True  # True if it came from the address being connected to
    seals: bool = False  # True if the server is known to accept the token encrypted


class Keyring:
    def __init__(
        self,
        keys: Sequence[Key] = (),
        server: str | None = None,
        in_use: Callable[[str], bool] = lambda token: False,
    ) -> None:
        """Hold the login tokens that `server` may have issued. `keys` has the likeliest first.

        `in_use` says whether this program already has a connection that uses a given token.
        """
        self.key: Key | None = None  # the one that the server knows, once it has said so
        self.in_use = in_use
        self._keys, self._server, self._nonce = list(keys[:MOST_HINTS]), server, ""

    def first_hello(self, hello: Hello) -> Hello:
        self._nonce = new_nonce()
        best = self._keys[0] if self._keys else None
        if best and best.issued_here and not best.seals:
            return replace(hello, nonce=self._nonce, token=best.token)
        return replace(hello, nonce=self._nonce, hints=tuple(hint(key.token) for key in self._keys))

    def second_hello(self, hello: Hello, challenge: Challenge, peer: str | None) -> Hello:
        """Return the hello that answers the server's challenge, with the token encrypted.

        If the server's proof is wrong or came through a relay, the hello has no token.
        """
        hello = replace(hello, nonce=self._nonce)
        for key in self._keys:
            exchange = Exchange(
                token_hash(key.token), self._nonce, challenge.nonce, challenge.address
            )
            direct = key.issued_here or challenge.address in (peer, self._server)
            if direct and challenge.proof == exchange.proof:
                self.key = key
                return replace(hello, sealed=exchange.seal(key.token))
        return hello

    def accept(self, welcome: Welcome) -> None:
        """Keep only the token that the server has accepted or issued, for use when reconnecting."""
        if welcome.token:
            self.key = Key(welcome.token, seals=welcome.seals)
        elif self.key:
            self.key = self.key._replace(seals=True)
        self._keys = [self.key] if self.key else []

    def discard_best(self) -> bool:
        """Drop the first token, which the server has refused. Return False if there was none."""
        had_one, self.key, self._keys = bool(self._keys), None, self._keys[1:]
        return had_one
