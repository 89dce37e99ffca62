"""This shell runs the app in a browser, together with the JavaScript in `remake/web/static`."""
