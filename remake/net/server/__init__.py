"""The server: sockets in `sockets`, commands in `hall`, and the disk in `ledger`."""
