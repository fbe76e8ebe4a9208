"""Ships in the site's standard library, and runs as its Python starts: a quick importer for the site's archives.

The stock one makes a finder for each package, opens the archive again for each module, and loads every module twice.
"""

import marshal
import sys
import zipimport
from _frozen_importlib import ModuleSpec

# By an archive's path: its bytes, and where each of its files lies in them.
_archives: dict[str, tuple[bytes, dict[str, tuple[str, int, int, int, int]]]] = {}
_PYC_HEADER = 16


def _files(archive: str) -> dict[str, tuple[str, int, int, int, int]]:
    if archive not in _archives:
        listed = vars(zipimport)["_zip_directory_cache"].get(archive) or vars(zipimport)["_read_directory"](archive)
        with open(archive, "rb") as file:
            _archives[archive] = file.read(), listed
    return _archives[archive][1]


class Archives:
    """It serves the zip files on `sys.path`. The build writes those as bytecode, and does not compress them."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        for archive in sys.path:
            for file in (f"{stem}.pyc", f"{stem}/__init__.pyc") if archive.endswith(".zip") else ():
                if file in _files(archive):
                    spec = ModuleSpec(name, self, origin=f"{archive}/{file}")  # type: ignore[arg-type]
                    spec.submodule_search_locations = None if file == f"{stem}.pyc" else [f"{archive}/{stem}"]
                    return spec
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """The usual kind will do."""

    def exec_module(self, module: object) -> None:
        names = vars(module)
        names["__file__"] = names["__spec__"].origin
        exec(marshal.loads(self.get_data(names["__file__"])[_PYC_HEADER:]), names)

    def get_data(self, path: str) -> bytes:
        archive, _, file = path.rpartition(".zip/")
        whole, files = _archives[f"{archive}.zip"]
        _, _, size, _, header = files[file][:5]
        # A file's header is 30 bytes, then its name and its extra field.
        start = header + 30 + sum(int.from_bytes(whole[at : at + 2], "little") for at in (header + 26, header + 28))
        return whole[start : start + size]


sys.meta_path.insert(0, Archives())
