"""This shell runs the app in a browser, together with the JavaScript in `resources/web`."""
