"""Lets a client and a server show each other that they know a token, without sending it.

`docs/contributor/protocol.md` gives the exchange and the reasons for it.
"""

import hashlib
import secrets
from typing import NamedTuple

HINT_BYTES = 8


def token_hash(token: str) -> bytes:
    """Return the hash of a token, which is all that the server stores of it."""
    return hashlib.sha256(token.encode()).digest()


def hint(token: str) -> str:
    """Return the start of a token's hash, by which the server that issued it can look it up."""
    return token_hash(token)[:HINT_BYTES].hex()


def new_nonce() -> str:
    return secrets.token_hex(16)


class Exchange(NamedTuple):
    """The values from which client and server derive the proof and encrypt the client's token."""

    key: bytes  # the token's hash
    client_nonce: str
    server_nonce: str
    address: str  # the server's own address on this connection

    @property
    def proof(self) -> str:
        """The server's evidence that it knows the token, and that it has this address."""
        return self._derive("proof", 32).hex()

    def seal(self, token: str) -> str:
        return self._masked(token.encode()).hex()

    def unseal(self, sealed: str) -> str:
        """Decrypt and return a token that `seal` encrypted, or raise `ValueError`."""
        return self._masked(bytes.fromhex(sealed)).decode()

    def _masked(self, data: bytes) -> bytes:
        return bytes(a ^ b for a, b in zip(data, self._derive("seal", len(data)), strict=True))

    def _derive(self, purpose: str, size: int) -> bytes:
        text = " ".join((purpose, self.client_nonce, self.server_nonce, self.address))
        return hashlib.shake_256(self.key + text.encode()).digest(size)
