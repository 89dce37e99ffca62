"""The server: `sockets` takes connections, `dispatcher` runs commands, and `ledger` stores."""
