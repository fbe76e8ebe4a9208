"""Remakes the fixtures of the interface, and of a format that is not released: `.venv/bin/python -m tests.freeze`."""

import json

import engine
from engine.formats import backups
from engine.formats.migrations import current_version
from tests.support import FIXTURES

# The latest format that users may have stored. Its fixtures are never written again.
RELEASED = 3


def _write_json(name, data, **options):
    (FIXTURES / name).write_text(json.dumps(data, indent=1, **options) + "\n", "utf-8")


def _freeze_format():
    for name in ("", ".any-game", ".evening"):
        old = backups.read((FIXTURES / f"format-{current_version() - 1}{name}.inchmat.json").read_bytes())
        export = backups.write(map(engine.save, old.fights), old.sheets, old.images, old.powers, old.presets)
        (FIXTURES / f"format-{current_version()}{name}.inchmat.json").write_bytes(export)
    (FIXTURES / f"format-{current_version()}.fields.json").touch()
    # This reads the fixtures as it is imported.
    from tests.engine.test_saves import stored_fields

    _write_json(f"format-{current_version()}.fields.json", stored_fields(), sort_keys=True)


def main():
    if current_version() > RELEASED:
        _freeze_format()
    else:
        print(f"Format {RELEASED} is released, and stays as it is. A change to it needs a new version.")
    from tests.test_public import interface

    _write_json("public.json", interface(), ensure_ascii=False)


if __name__ == "__main__":
    main()
