"""Opens a real window on an app that prints its input. Its argument is a data folder."""

import json
import sys
from pathlib import Path

from remake.app.app import App
from remake.shells.window.window import WindowShell, require_display
from remake.toolbox.desktop import Desktop

Desktop.typing = False


def say(*things):
    print(json.dumps(things), flush=True)


class Echo(App):
    """F10 goes in and out of a make-believe text field; ⌘ and a digit beeps at that volume."""

    ready = False

    def update(self, input):
        if not self.ready:
            self.ready = True
            say("ready")
        if input.key == "f10":
            Desktop.typing = not Desktop.typing
        if input.command and input.key.isdigit():
            self.services.choose(volume=int(input.key))
            self.services.sound("beep")
        if input.key or input.text:
            say("⌘" * input.command + input.key, input.text)

    def close(self):
        say("closed")


if __name__ == "__main__":
    require_display()
    app = Echo(Path(sys.argv[1]), {})
    WindowShell().run(app)
