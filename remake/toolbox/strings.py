"""Loads the translated strings. Each language is one folder in `resources/strings`."""

import tomllib

from remake import RESOURCES

LANGUAGES = tuple(sorted(path.name for path in (RESOURCES / "strings").glob("[a-z]*")))


class Strings:
    def __init__(self, language: str) -> None:
        self.language = language
        self.strings: dict[str, str] = {
            f"{section}.{key}": string
            for path in (RESOURCES / "strings" / language).glob("*.toml")
            for section, table in tomllib.loads(path.read_text("utf-8")).items()
            for key, string in table.items()
        }

    def __call__(self, key: str, **values: object) -> str:
        """Return a string with its values filled in, using the key's `_one` form if n is 1."""
        if values.get("n") == 1 and f"{key}_one" in self.strings:
            key += "_one"
        return self.strings[key].format(**values)
