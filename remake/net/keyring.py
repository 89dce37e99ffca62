"""Chooses which stored token identifies a client to a server, and sends it encrypted."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from remake.net.protocol import MOST_HINTS, Challenge, Hello, Welcome
from remake.net.sealing import Exchange, hint, new_nonce, token_hash


class Key(NamedTuple):
    """A token, which is a person's secret identity on a server, and where it came from."""

    token: str
    issued_here: bool = True  # True if it came from the address being connected to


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
        self.key: Key | None = None  # set once the server has shown that it knows this one
        self.in_use = in_use
        self._keys, self._server, self._nonce = list(keys[:MOST_HINTS]), server, ""

    def first_hello(self, hello: Hello) -> Hello:
        self._nonce = new_nonce()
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
            self.key = Key(welcome.token)
        self._keys = [self.key] if self.key else []
