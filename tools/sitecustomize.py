"""Ships in the site's standard library, and runs as its Python starts: a quick importer for the site's archives.

An archive is a zip file whose member `packed` holds all its files, compressed together with Zstandard. That is a
quarter smaller than the gzip of a web host, and quicker to import from than a zip file of many members.
"""

import gc
import marshal
import sys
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


sys.meta_path.insert(0, Archives())
# Start-up makes many objects and almost no garbage. The page and the worker re-enable collection once they are ready.
gc.disable()
