"""The browser page's shell. Its other half is the JavaScript in `resources/web`."""
