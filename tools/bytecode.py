"""Runs inside Pyodide, by in-pyodide.mjs: writes the app, and the modules that it uses, as bytecode."""

import ast
import gc
import importlib
import marshal
import sys
import zipfile
from collections.abc import Iterator
from functools import cache
from importlib.util import MAGIC_NUMBER
from pathlib import Path

PROJECT, OUT = Path("/project"), Path("/out")

# What PyScript imports, and what the standard library itself imports only when it is needed.
ALSO = """
asyncio base64 html inspect json warnings pyodide.code pyodide.ffi.wrappers pyodide.webloop traceback linecache
encodings.ascii encodings.latin_1 encodings.utf_8_sig
encodings.utf_16 encodings.utf_16_le encodings.utf_16_be encodings.utf_32 encodings.utf_32_le encodings.utf_32_be
encodings.unicode_escape _colorize copy tokenize annotationlib
"""
# PyScript's own package, as far as it starts with it. Otherwise it is compiled from source at every start.
PYSCRIPT = "__init__ context display events fetch ffi flatted storage util websocket workers"
PYSCRIPT_SOURCE = PROJECT / "node_modules/@pyscript/core/src/stdlib/pyscript"


def sources() -> list[Path]:
    return sorted(path for package in ("engine", "ui") for path in (PROJECT / package).rglob("*.py"))


def statements(node: ast.AST) -> Iterator[ast.AST]:
    """At any depth. Leaving out expressions makes it several times quicker than `ast.walk`."""
    for block in ("body", "orelse", "finalbody", "handlers", "cases"):
        for inner in getattr(node, block, ()):
            yield inner
            yield from statements(inner)


@cache
def parsed(source: bytes) -> ast.Module:
    return ast.parse(source)


def imported(path: Path) -> Iterator[str]:
    for node in statements(parsed(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module


def unannotated(source: bytes) -> ast.Module:
    """Records read their fields' annotations. Nothing reads those of the app's functions, which take time to load."""
    for node in statements(parsed(source)):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            node.returns, given = None, node.args
            for argument in filter(
                None, (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg)
            ):
                argument.annotation = None
    return parsed(source)


def compiled(source: bytes, name: str) -> bytes:
    is_ours = name.startswith(("engine/", "ui/"))
    code = compile(unannotated(source) if is_ours else source, name, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def write(name: str, files: dict[str, bytes]) -> None:
    # Stored, not deflated: the host's gzip does better on the whole, and nothing is inflated at start-up.
    with zipfile.ZipFile(OUT / name, "w") as archive:
        for path, data in sorted(files.items()):
            if path.endswith(".py"):
                archive.writestr(zipfile.ZipInfo(f"{path}c"), compiled(data, path))
            else:
                archive.writestr(zipfile.ZipInfo(path), data)


def loaded_from(archive: str) -> dict[str, bytes]:
    """The sources in it of the modules that have been imported so far."""
    # Modules that are frozen into the interpreter have no file as their origin, and are left out.
    origins = (
        getattr(getattr(module, "__spec__", None), "origin", None) or "" for module in list(sys.modules.values())
    )
    used = {origin.removeprefix(f"{archive}/") for origin in origins}
    with zipfile.ZipFile(archive) as files:
        return {name: files.read(name) for name in files.namelist() if name in used}


def write_decoder(library: str, shipped: dict[str, bytes]) -> None:
    """charset-normalizer, with the standard modules that only it needs. The page fetches it for a roster."""
    wheel = str(OUT / "decoder.whl")
    sys.path.append(wheel)
    for module in ("charset_normalizer", "encodings.cp1252", "encodings.mac_roman"):
        importlib.import_module(module)
    more = {name: source for name, source in loaded_from(library).items() if name not in shipped}
    write("decoder.zip", loaded_from(wheel) | more)


def main() -> None:
    # The trees are many objects, and all are kept.
    gc.disable()
    for module in {name for path in sources() for name in imported(path)} | set(ALSO.split()):
        if module.partition(".")[0] not in ("engine", "ui", "js", "pyscript", "charset_normalizer"):
            importlib.import_module(module)
    library = next(path for path in sys.path if path.endswith(".zip"))
    standard = loaded_from(library)
    own = {f"pyscript/{name}.py": (PYSCRIPT_SOURCE / f"{name}.py").read_bytes() for name in PYSCRIPT.split()}
    own["sitecustomize.py"] = (PROJECT / "tools/sitecustomize.py").read_bytes()
    write("python_stdlib.zip", standard | own)
    app = {path.relative_to(PROJECT).as_posix(): path.read_bytes() for path in sources()}
    write("app.zip", app | {f"ui/{name}": (OUT / name).read_bytes() for name in ("rulebook.json", "icons.svg")})
    write_decoder(library, standard)


main()
