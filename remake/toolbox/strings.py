"""Sentences, without a font. A language is one folder in `resources/strings`."""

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
        if values.get("n") == 1 and f"{key}_one" in self.strings:
            key += "_one"
        return self.strings[key].format(**values)
