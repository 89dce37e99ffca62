"""These modules host, join and play at tables that are shared through a server."""
