"""Ships in the site's standard library, and runs as its Python starts: a quick importer for the site's archives.

An archive is a zip file whose member `packed` holds all its files, compressed together with Zstandard. That is a
quarter smaller than the gzip of a web host, and quicker to import from than a zip file of many members.
"""

import _frozen_importlib
import gc
import marshal
import sys
from _collections import _tuplegetter  # type: ignore[import-not-found]
from _frozen_importlib import ModuleSpec
from zipimport import zipimporter

from _zstd import ZstdDecompressor  # type: ignore[import-not-found]

_unpacked: dict[str, dict[str, bytes]] = {}


def files_in(archive: str) -> dict[str, bytes]:
    """Return an archive's files by path. A module's is its marshalled code, under the name of its source."""
    if archive not in _unpacked:
        _unpacked[archive] = marshal.loads(ZstdDecompressor().decompress(zipimporter(archive).get_data("packed")))
    return _unpacked[archive]


class Archives:
    """An importer for the archives on `sys.path`."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        module, package = f"{stem}.py", f"{stem}/__init__.py"
        for archive in sys.path:
            if archive.endswith(".zip") and (module in (files := files_in(archive)) or package in files):
                file = module if module in files else package
                spec = ModuleSpec(name, self, origin=f"{archive}/{file}")  # type: ignore[arg-type]
                spec.loader_state = files[file]
                spec.submodule_search_locations = None if file == module else []
                return spec
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """Return None, so that Python creates an ordinary module."""

    def exec_module(self, module: object) -> None:
        names = vars(module)
        names["__file__"] = names["__spec__"].origin
        exec(marshal.loads(names["__spec__"].loader_state), names)


class NamedTuple(tuple[object, ...]):
    """The base of the app's named tuples in the site. tools/bytecode.py writes their `_fields` and `__new__`."""

    __slots__ = ()
    _fields: tuple[str, ...]

    def __init_subclass__(cls) -> None:
        for index, name in enumerate(vars(cls).get("_fields", ())):
            setattr(cls, name, _tuplegetter(index, None))

    @classmethod
    def _make(cls, values: "list[object]") -> object:
        return cls(*values)  # type: ignore[arg-type]

    def _replace(self, /, **changes: object) -> object:
        copy = tuple.__new__(type(self), map(changes.pop, self._fields, self))
        if changes:
            raise TypeError(f"{type(self).__name__} has no field {set(changes)}")
        return copy

    def _asdict(self) -> dict[str, object]:
        return dict(zip(self._fields, self, strict=True))

    def __getnewargs__(self) -> tuple[object, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self._asdict().items())})"


class NoLock:
    """A stand-in for the lock on each import, as Pyodide has only one thread."""

    def __init__(self, *_: object) -> None: ...

    __enter__ = __exit__ = __init__


vars(_frozen_importlib).update(_ModuleLockManager=NoLock, _lock_unlock_module=NoLock)
sys.meta_path.insert(0, Archives())
# Start-up makes many objects and almost no garbage. The page and the worker re-enable collection once they are ready.
gc.disable()
