"""Ships in the site's standard library, and runs as its Python starts."""

from zipimport import zipimporter


def _filename(self: zipimporter, fullname: str) -> str:
    """The stock method loads a whole module to learn its file's name, which doubles the cost of every import."""
    ending = "/__init__.pyc" if self.is_package(fullname) else ".pyc"
    return f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}{ending}"


zipimporter.get_filename = _filename  # type: ignore[method-assign]
