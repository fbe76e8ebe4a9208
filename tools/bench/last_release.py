"""The last release, built from its commit, as the benchmark's baseline."""

from __future__ import annotations

import io
import subprocess
import sys
import tarfile
from pathlib import Path

from ..setup import ROOT

COMMIT = "464ff172dced726b9c3c9d08325860bb92d8c0c2"


def built() -> Path:
    """Return the folder of the last release's site, building it on first use."""
    source = ROOT / "build" / f"release-{COMMIT[:7]}"
    site = source / "build" / "site"
    if not site.exists():
        archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(source)
        subprocess.run([sys.executable, "run.py", "build", str(site)], cwd=source, check=True)
    return site


def output_of(script: str, *arguments: str, given: bytes = b"") -> bytes:
    """Run a Python script with the last release's engine, and return what it writes. It can read `given`."""
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.check_output(command, cwd=built().parents[1], input=given)
