"""These modules draw the betting game Wenzhou Erzhang: its room, its dialogs and its replay."""
