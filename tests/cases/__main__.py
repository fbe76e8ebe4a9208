import sys
import tomllib
from pathlib import Path

from .runner import failure_of


def main(paths):
    passed = failed = 0
    for path in paths:
        try:
            document = tomllib.loads(Path(path).read_text(encoding="utf-8-sig"))
            if set(document) - {"case"}:
                raise ValueError(f"unknown keys {sorted(set(document) - {'case'})}")
        except (OSError, ValueError) as error:
            print(f"{path}: {error}")
            failed += 1
            continue
        for case in document.get("case", []):
            if failure := failure_of(case):
                print(f"{path}: {case.get('name')}: {failure}")
                failed += 1
            else:
                passed += 1
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not paths else 0


sys.exit(main(sys.argv[1:]))
