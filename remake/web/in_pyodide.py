"""The build runs this script under Pyodide, so that the bytecode suits the browser's Python.

It compiles everything under /site. Given the paths of the program's sources as arguments, it also
prints the files that Python imports to start the page, and those that the program can ever import.
"""

import sys

BOOTED = set(sys.modules)
LIBRARY = "lib/python{}.{}".format(*sys.version_info)
# Libraries import these when they are first used, so no import statement of ours names them.
IMPORTED_ON_USE = "numpy.random", "zipfile", "_strptime", "encodings.cp437"


def compile_sources() -> set[str]:
    """Replace each .py with a .pyc. Return the libraries that the files in `sys.argv` import."""
    import ast
    import py_compile
    from pathlib import Path

    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    named: set[str] = set()
    for path in sorted(Path("/site").rglob("*.py")):
        name = str(path).removeprefix("/site")
        py_compile.compile(str(path), f"{path}c", name, True, 2, unchecked)
        if name.partition("site-packages/")[2] in sys.argv:
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Import):
                    named.update(alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and node.module:
                    named.add(node.module)
        path.unlink()
    return {name for name in named if not name.startswith("remake")}


def print_imported() -> None:
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    origins = (spec.origin for spec in specs if spec and spec.has_location)
    zipped = "/lib/python{}{}.zip".format(*sys.version_info)
    paths = (origin.replace(zipped, LIBRARY).removeprefix("/site/") for origin in origins)
    print(*(f"{path}c" if path.endswith(".py") else path for path in paths))


def main() -> None:
    libraries = compile_sources()
    if not sys.argv[1:]:
        return
    for name in set(sys.modules) - BOOTED:
        del sys.modules[name]
    sys.path.append(f"/site/{LIBRARY}/site-packages")
    for name in "late_files", "page":
        __import__(f"remake.shells.page.{name}")
    __import__("encodings.utf_8_sig")  # stored files are read with it before the title is drawn
    print_imported()
    for name in *sorted(libraries), *IMPORTED_ON_USE:
        try:  # noqa: SIM105  `contextlib` would count as imported
            __import__(name)
        except ImportError:
            pass  # the page never runs that import
    print_imported()


if __name__ == "__main__":
    main()
