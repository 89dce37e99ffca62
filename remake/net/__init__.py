"""Shared tables: it carries commands and updates, and knows no rule.

See docs/contributor/protocol.md.
"""
