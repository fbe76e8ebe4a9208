"""Writes the static site. Folders are named by their contents, so no cache can mix two releases."""

from __future__ import annotations

import hashlib
import json
import re
import shutil
import subprocess
import tomllib
import zipfile
from pathlib import Path

from . import guide, icons, rulebook, srd
from .installed.site import replace_site
from .setup import MODULES, ROOT, call, npm_packages, site_wheels

Files = dict[str, bytes]

_TRIMMED = ("pyodide.asm.mjs", "pyodide.asm.wasm")
_PYSCRIPT = ("core*.js", "toml-*.js", "error-*.js", "deprecations-manager-*.js", "donkey-*.js", "py-*.js")
_LICENSED = ("@pyscript/core", "idiomorph", "lucide-static", "@trystero-p2p/core", "@noble/secp256k1", "uqr")
_STYLES = (
    "base",
    "layout",
    "mat",
    "light",
    "secrets",
    "miniatures",
    "themes",
    "panels",
    "dialogs",
    "editor",
    "turn",
    "screens",
    "rosters",
    "monsters",
    "heroes",
    "help",
    "show",
    "players",
    "seats",
    "journal",
    "paper",
)
# Archives of other people's packages, which the page fetches when it first needs them.
_LIBRARIES = ("decoder.zip", "workbook.zip")
_COMPILED = ROOT / "build" / "bytecode"
_COMPILED_FROM = ("engine/**/*.py", "ui/**/*.py", "tools/*.py", "tools/*.mjs", "package-lock.json")


def _static(name: str) -> str:
    return (ROOT / "static" / name).read_text(encoding="utf-8")


def _compiled() -> Files:
    """Return the bytecode archives and the trimmed Pyodide. They are most of a build, so are cached."""
    made = {"rulebook.json": rulebook.as_json().encode(), "icons.svg": icons.sprite().encode()}
    made |= {wheel.name: wheel.read_bytes() for wheel in site_wheels()}
    paths = (path for pattern in _COMPILED_FROM for path in ROOT.glob(pattern))
    kept = _COMPILED / _folder("from", made | {str(path.relative_to(ROOT)): path.read_bytes() for path in paths})
    if not kept.exists():
        shutil.rmtree(_COMPILED, ignore_errors=True)
        # Renamed once it is whole, in case the build is stopped.
        out = _COMPILED / "unfinished"
        out.mkdir(parents=True)
        for name, data in made.items():
            (out / name).write_bytes(data)
        call("node", "tools/in-pyodide.mjs", "tools/bytecode.py", ROOT, out)
        call("node", "tools/trim-pyodide.mjs", out)
        out.rename(kept)
    return {path.name: path.read_bytes() for name in ("*.zip", *_TRIMMED) for path in kept.glob(name)}


def _lightened(core: Path) -> bytes:
    """Return PyScript's core without two costs.

    It would write its Python sources to files at every start, and they are in python_stdlib.zip as bytecode. And it
    would search every change to the page for more Python. Now it finds only scripts added to the head or the body.
    """
    text = core.read_text(encoding="utf-8")
    for pattern, replacement in (
        (r'\{pyscript:\{"__init__\.py":.*?return await workers\[name\]"\}\}', "{}"),
        ("from pathlib import Path as _Path", "_Path = None"),
        (
            r"(\w)\.observe\((\w),\{childList:!0,subtree:!0,attributes:!0\}\)",
            r"[\2.head,\2.body].forEach(part=>part&&\1.observe(part,{childList:!0}))",
        ),
    ):
        text, count = re.subn(pattern, replacement, text, flags=re.DOTALL)
        if count != 1:
            raise SystemExit(f"PyScript's {core.name} has changed: tools/build.py cannot find {pattern}")
    return f"// Changed by Inchmat: its Python sources are left out, and it watches less of the page.\n{text}".encode()


def _runtime(compiled: Files) -> Files:
    files = {f"pyodide/{name}": compiled[name] for name in (*_TRIMMED, "python_stdlib.zip")}
    files["pyodide/pyodide.mjs"] = (MODULES / "pyodide" / "pyodide.mjs").read_bytes()
    lock = json.loads((MODULES / "pyodide" / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    files["pyodide/pyodide-lock.json"] = json.dumps(lock).encode()
    for path in (path for pattern in _PYSCRIPT for path in (MODULES / "@pyscript/core/dist").glob(pattern)):
        files[f"pyscript/{path.name}"] = _lightened(path) if path.match("core-*") else path.read_bytes()
    return files | {"idiomorph.min.js": (MODULES / "idiomorph/dist/idiomorph.min.js").read_bytes()}


def _connection() -> Files:
    """Return the files of the WebRTC frame. Their names never change, as a page of the last release may load them."""
    bundle = subprocess.run(["node", "tools/bundle.mjs"], stdout=subprocess.PIPE, check=True, cwd=ROOT).stdout
    return {"connection.html": _static("connection.html").encode(), "connection.js": bundle}


def _licences() -> bytes:
    own = [(ROOT / name).read_text(encoding="utf-8") for name in ("LICENSE", "docs/credits.md")]
    bundled = [f"{name}\n\n{next((MODULES / name).glob('LICEN*')).read_text(encoding='utf-8')}" for name in _LICENSED]
    for path in site_wheels():
        with zipfile.ZipFile(path) as wheel:
            texts = (wheel.read(name).decode() for name in wheel.namelist() if re.search(r"/LICEN[CS]E[.\w]*$", name))
            bundled.append("\n\n".join((path.name.partition("-")[0], *texts)))
    return f"\n\n{'-' * 78}\n\n".join(own + bundled).encode()


def _folder(kind: str, files: Files, *more: str) -> str:
    digest = hashlib.sha256("".join(more).encode())
    for name in sorted(files):
        digest.update(name.encode() + files[name])
    return f"{kind}-{digest.hexdigest()[:10]}"


def site() -> Files:
    npm_packages()
    archives = _compiled()
    runtime = _runtime(archives) | {name: archives[name] for name in _LIBRARIES}
    runtime_folder = _folder("runtime", runtime)
    app = {name: _static(name).encode() for name in ("boot.js", "icon.svg")}
    app["forecast-worker.js"] = _static("forecast-worker.js").replace("RUNTIME", runtime_folder).encode()
    app |= {"guide.json": guide.as_json().encode(), "bestiary.json": srd.bestiary()}
    app["creatures.svg"] = icons.late_sprite().encode()
    app |= {name: archives[name] for name in ("app.zip", "rest.zip")}
    app |= {f"icon-{size}.png": icons.app_icon(size) for size in (192, 512)}

    config = json.dumps(tomllib.loads((ROOT / "pyscript.toml").read_text(encoding="utf-8")))
    fetched = len(runtime["pyodide/pyodide.asm.wasm"]) + len(archives["python_stdlib.zip"]) + len(archives["app.zip"])
    page = (ROOT / "index.html").read_text(encoding="utf-8").replace("CONFIG", config).replace("BYTES", str(fetched))
    styles = "".join(_static(f"css/{name}.css") for name in _STYLES)
    worker, manifest = _static("service-worker.js"), _static("manifest.webmanifest")
    app_folder = _folder("app", app, page, styles, worker, manifest)

    def filled(text: str) -> str:
        return re.sub(r"\bAPP\b", app_folder, text).replace("RUNTIME", runtime_folder)

    files = {f"{runtime_folder}/{name}": data for name, data in runtime.items()}
    files |= {f"{app_folder}/{name}": data for name, data in app.items()}
    files |= {"manifest.webmanifest": filled(manifest).encode(), "licences.txt": _licences()}
    files["service-worker.js"] = filled(worker).replace("[/*FILES*/]", json.dumps(sorted(files))).encode()
    files["index.html"] = filled(page).replace("/*STYLES*/", styles).encode()
    # The service worker does not keep these, as they are fetched only on inviting or joining.
    return files | _connection()


def build(folder: Path) -> None:
    replace_site(folder, site())
