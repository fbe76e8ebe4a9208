"""Ships in the site's standard library, and runs as its Python starts."""

import zipimport
from zipimport import zipimporter

_archives: dict[str, bytes] = {}
_stock_data = vars(zipimport)["_get_data"]


def _filename(self: zipimporter, fullname: str) -> str:
    """The stock method loads a whole module to learn its file's name, which doubles the cost of every import."""
    ending = "/__init__.pyc" if self.is_package(fullname) else ".pyc"
    return f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}{ending}"


def _data(archive: str, entry: tuple[str, int, int, int, int]) -> bytes:
    """The stock function opens the archive again for each module, which is a fifth of the cost of an import."""
    _, compressed, size, _, header = entry[:5]
    if compressed:
        return bytes(_stock_data(archive, entry))
    if archive not in _archives:
        with open(archive, "rb") as file:
            _archives[archive] = file.read()
    whole = _archives[archive]
    # A file's header is 30 bytes, then its name and its extra field.
    start = header + 30 + sum(int.from_bytes(whole[at : at + 2], "little") for at in (header + 26, header + 28))
    return whole[start : start + size]


vars(zipimport)["_get_data"] = _data
zipimporter.get_filename = _filename  # type: ignore[method-assign]
