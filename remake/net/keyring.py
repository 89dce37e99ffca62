"""Decides which token a client shows to the server at one address, and in what form."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from remake.net.messages import MOST_HINTS, Challenge, Hello, Welcome
from remake.net.sealing import Exchange, hint, new_nonce, token_hash


class Key(NamedTuple):
    """A token, and what is known of the server that issued it."""

    token: str
    issued_here: bool = True  # at the address that is being dialled
    seals: bool = False  # False for a server that may need the token itself


class Keyring:
    def __init__(
        self,
        keys: Sequence[Key] = (),
        server: str | None = None,
        in_use: Callable[[str], bool] = lambda token: False,
    ) -> None:
        """Hold keys, the best first, for the address `server`.

        `in_use` says whether this program has another connection with a token.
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
        """Answer with the sealed token, or as a newcomer if the challenge is false or relayed."""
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
        """Keep only the key that the server has welcomed, for reconnecting."""
        if welcome.token:
            self.key = Key(welcome.token, seals=welcome.seals)
        elif self.key:
            self.key = self.key._replace(seals=True)
        self._keys = [self.key] if self.key else []

    def discard_best(self) -> bool:
        """Stop offering the key that the server has refused. Return False if there was none."""
        had_one, self.key, self._keys = bool(self._keys), None, self._keys[1:]
        return had_one
