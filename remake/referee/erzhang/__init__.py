"""The referee of an Erzhang room, with the commands, events and views that its players use."""
