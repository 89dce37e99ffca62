"""The client and the server that carry a shared table's commands and updates over WebSockets.

The protocol in docs/contributor/protocol.md names both games' commands, events and views, so this
package imports their types. Whether a move is legal is left to the referees.
"""
