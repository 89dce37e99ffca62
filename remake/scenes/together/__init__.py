"""The windows that lead to a shared table, and its lobby."""
