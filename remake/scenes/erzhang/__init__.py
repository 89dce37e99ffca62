"""The screens of Wenzhou Erzhang: the room, its dialogs and its replay."""
