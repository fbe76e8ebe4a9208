"""Runs inside Pyodide, by in-pyodide.mjs: writes the app, and the modules that it uses, as bytecode.

What the first screen needs goes in python_stdlib.zip and app.zip. All else goes in rest.zip.
"""

import ast
import dis
import gc
import importlib
import marshal
import re
import sys
import textwrap
import zipfile
from collections.abc import Iterable, Iterator
from functools import cache
from html.entities import html5, name2codepoint
from importlib.util import MAGIC_NUMBER, resolve_name
from inspect import getsource
from pathlib import Path
from types import CodeType

from compression import zstd  # type: ignore[import-not-found]

PROJECT, OUT = Path("/project"), Path("/out")

# The first screen needs these, and all that they import outside their functions. Drawing cannot wait for a
# download, so this has whatever the first samples may come to draw.
FIRST = """
encodings.utf_8 encodings.utf_16_le sitecustomize _pyodide _pyodide._future_helper _pyodide.jsbind _pyodide.docstring
pyodide pyodide.code pyodide._package_loader pyscript codeop traceback linecache _colorize annotationlib
ui.main ui.wiring engine.samples ui.features.welcome.card ui.mat.gm_scenes
ui.features.palette.dialog ui.shell.menu engine.board.sight engine.board.cover
"""
# What PyScript and the standard library import only when it is needed.
ALSO = """
asyncio base64 html inspect json warnings pyodide.code pyodide.ffi.wrappers pyodide.webloop traceback linecache
encodings.ascii encodings.latin_1 encodings.utf_8_sig
encodings.utf_16 encodings.utf_16_le encodings.utf_16_be encodings.utf_32 encodings.utf_32_le encodings.utf_32_be
encodings.unicode_escape _colorize copy tokenize annotationlib
"""
# Tracebacks go to the console, which shows no colours. The real themes are slow to make.
NO_COLOURS = """
class Plain:
    def __getattr__(self, name): return self if name == "traceback" else ""
def get_theme(**how): return Plain()
def can_colorize(**how): return False
"""
# The entities of HTML 4, which pasted stat blocks may have. HTML 5 has nine times as many.
ENTITIES = {f"{name};": html5[f"{name};"] for name in ("apos", *name2codepoint)}
# The site has no packages for Pyodide to install.
NO_PACKAGES = """
SITE_PACKAGES = DSO_DIR = object()
def init_loaded_packages(): pass
"""
# Python needs these before it has our importer, so they are ordinary members of python_stdlib.zip.
UNPACKED = ("encodings/__init__.py", "encodings/aliases.py", "encodings/utf_8.py", "sitecustomize.py")
# Pyodide imports these as it starts, and neither it nor the app needs their work. Each is replaced by the little that
# is read from it.
UNUSED = {
    **dict.fromkeys(("ssl.py", "bz2.py", "lzma.py", "compression/zstd/__init__.py"), "raise ImportError"),
    **dict.fromkeys(("asyncio/base_events.py", "asyncio/streams.py", "asyncio/subprocess.py"), "__all__ = ()"),
    **dict.fromkeys(("asyncio/graph.py", "asyncio/taskgroups.py", "asyncio/threads.py"), "__all__ = ()"),
    "asyncio/unix_events.py": "__all__ = (); from .events import _AbstractEventLoopPolicy as _DefaultEventLoopPolicy",
    "_colorize.py": NO_COLOURS,
    "_pyodide/docstring.py": "def get_cmeth_docstring(function): return ''",
    "concurrent/futures/__init__.py": "FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED = range(3)\nclass Future: pass",
    "dis.py": f"COMPILER_FLAG_NAMES = {dis.COMPILER_FLAG_NAMES}",
    "html/entities.py": f"html5 = {ENTITIES}",
    "logging/__init__.py": "DEBUG = 10",
    "pyodide/_package_loader.py": NO_PACKAGES,
    "signal.py": "",
    "socket.py": "from _socket import AF_UNSPEC, AI_PASSIVE",
    "subprocess.py": "PIPE = -1",
    "tempfile.py": "NamedTemporaryFile = None",
    "textwrap.py": getsource(textwrap.dedent) + getsource(textwrap.indent),
    "threading.py": "from _thread import RLock, _local as local, allocate_lock as Lock",
}
# PyScript's own package, as far as it starts with it. The build takes its sources out of PyScript's core.
PYSCRIPT = "__init__ context display events fetch ffi flatted storage util websocket workers"
PYSCRIPT_SOURCE = Path("/node_modules/@pyscript/core/src/stdlib/pyscript")


def sources() -> list[Path]:
    return sorted(path for package in ("engine", "ui") for path in (PROJECT / package).rglob("*.py"))


def statements(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the statements at any depth. Skipping expressions makes this several times quicker than `ast.walk`."""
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


def module_of(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def imported_at_once(node: ast.AST, package: str) -> Iterator[str]:
    """Yield the modules imported at load time, and each `from` import's names, since those may be modules too."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        source = resolve_name("." * node.level + (node.module or ""), package)
        yield from (source, *(f"{source}.{alias.name}" for alias in node.names))
    elif not isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
        never = isinstance(node, ast.If) and re.search("TYPE_CHECKING|__main__", ast.unparse(node.test))
        for block in ("orelse",) if never else ("body", "orelse", "finalbody", "handlers"):
            for inner in getattr(node, block, ()):
                yield from imported_at_once(inner, package)


def needed_by(roots: Iterable[str], sources: dict[str, bytes]) -> set[str]:
    """Return the files that importing these modules runs."""
    files, needed, waiting = {module_of(file): file for file in sources}, set[str](), list(roots)
    while waiting:
        name = waiting.pop()
        if name in files and files[name] not in needed:
            needed.add(file := files[name])
            waiting.append(name.rpartition(".")[0])
            waiting += imported_at_once(parsed(sources[file]), file.rpartition("/")[0].replace("/", "."))
    return needed


def as_namedtuple(node: ast.ClassDef) -> None:
    """Write out a `NamedTuple`'s constructor, which would otherwise be compiled at each start with its annotations."""
    fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
    names = tuple(ast.unparse(field.target) for field in fields)
    given = (f"{ast.unparse(field.target)}{f'={ast.unparse(field.value)}' if field.value else ''}" for field in fields)
    written = f"""
__slots__ = ()
_fields = __match_args__ = {names}
def __new__(_cls, {", ".join(given)}): return tuple.__new__(_cls, ({", ".join(names)},))
"""
    node.bases = [ast.parse("__import__('sitecustomize').NamedTuple", mode="eval").body]
    node.body = [*ast.parse(written).body, *(each for each in node.body if each not in fields)]


def unannotated(source: bytes) -> ast.Module:
    """Parse source and strip its function annotations, which only slow loading. Records need those of their fields."""
    for node in statements(parsed(source)):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            node.returns, given = None, node.args
            for argument in filter(
                None, (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg)
            ):
                argument.annotation = None
        elif isinstance(node, ast.ClassDef) and [*map(ast.unparse, node.bases)] == ["NamedTuple"]:
            as_namedtuple(node)
    return parsed(source)


def without_lines(code: CodeType) -> CodeType:
    """Strip line numbers, so that a traceback gives each function's first line.

    One entry of the new line table says "same line" for 8 instructions.
    """
    inner = tuple(without_lines(each) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.replace(co_consts=inner, co_linetable=b"\xef\0" * (len(code.co_code) // 16 + 1))


def compiled(source: bytes, name: str) -> bytes:
    is_ours = name.startswith(("engine/", "ui/"))
    code = compile(unannotated(source) if is_ours else source, name, "exec", dont_inherit=True, optimize=2)
    return marshal.dumps(code if is_ours else without_lines(code))


def write(name: str, files: dict[str, bytes], level: int = 9) -> None:
    """Write an archive in the form that sitecustomize.py reads. A higher `level` is smaller, and slower to write."""
    packed = {path: compiled(data, path) if path.endswith(".py") else data for path, data in sorted(files.items())}
    with zipfile.ZipFile(OUT / name, "w") as archive:
        for path in filter(packed.__contains__, UNPACKED):
            archive.writestr(zipfile.ZipInfo(f"{path}c"), MAGIC_NUMBER + bytes(12) + packed.pop(path))
        archive.writestr(zipfile.ZipInfo("packed"), zstd.compress(marshal.dumps(packed), level=level))


def loaded_from(archive: str) -> dict[str, bytes]:
    """Return the archive's sources for the modules that have been imported so far."""
    # Modules that are frozen into the interpreter have no file as their origin, and are left out.
    origins = (
        getattr(getattr(module, "__spec__", None), "origin", None) or "" for module in list(sys.modules.values())
    )
    used = {origin.removeprefix(f"{archive}/") for origin in origins}
    with zipfile.ZipFile(archive) as files:
        return {name: files.read(name) for name in files.namelist() if name in used}


def write_library(name: str, modules: Iterable[str], library: str, shipped: Iterable[str]) -> None:
    """Write an archive of these modules, with all that they import and that is not `shipped` in another."""
    wheels = sorted(map(str, OUT.glob("*.whl")))
    before, packages = set(sys.modules), dict[str, bytes]()
    sys.path += wheels
    for module in modules:
        importlib.import_module(module)
    for archive in (library, *wheels):
        packages |= loaded_from(archive)
    write(name, {file: packages[file] for file in packages.keys() - set(shipped)})
    # The next archive must stand alone, so it imports afresh whatever it shares with this one.
    for module in sys.modules.keys() - before:
        del sys.modules[module]


def main() -> None:
    # The syntax trees are many objects and none becomes garbage, so collecting would only cost time.
    gc.disable()
    for module in {name for path in sources() for name in imported(path)} | set(ALSO.split()):
        if module.partition(".")[0] not in ("engine", "ui", "js", "pyscript", "ftfy", "openpyxl"):
            importlib.import_module(module)
    library = next(path for path in sys.path if path.endswith(".zip"))
    standard = loaded_from(library)
    own = {f"pyscript/{name}.py": (PYSCRIPT_SOURCE / f"{name}.py").read_bytes() for name in PYSCRIPT.split()}
    own["sitecustomize.py"] = (PROJECT / "tools/sitecustomize.py").read_bytes()
    app = {path.relative_to(PROJECT).as_posix(): path.read_bytes() for path in sources()}
    everything = standard | {file: source.encode() for file, source in UNUSED.items()} | own | app
    first = needed_by(FIRST.split(), everything)
    rest = {file: source for file, source in everything.items() if file not in first}
    write("python_stdlib.zip", {file: everything[file] for file in first - app.keys()}, level=19)
    listed = {
        "ui/icons.svg": (OUT / "icons.svg").read_bytes(),
        "ui/rest.txt": " ".join(sorted(map(module_of, rest))).encode(),
    }
    write("app.zip", {file: app[file] for file in first & app.keys()} | listed, level=19)
    write("rest.zip", rest | {"ui/rulebook.json": (OUT / "rulebook.json").read_bytes()})
    codecs = (f"encodings.{name}" for name in importlib.import_module("engine.formats.text").ENCODINGS)
    write_library(
        "decoder.zip", ("ftfy", "ftfy.bad_codecs.sloppy", "ftfy.bad_codecs.utf8_variants", *codecs), library, standard
    )
    write_library("workbook.zip", ("openpyxl", "encodings.cp437"), library, standard)


main()
