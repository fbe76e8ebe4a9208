"""Runs the quick test of tests/devices, in a network namespace of its own."""

import subprocess

import pytest

from tests.support import ROOT
from tools import isolation


def test_devices_connect():
    if reason := isolation.why_impossible():
        pytest.skip(reason)
    command = isolation.python("-m", "pytest", "-q", "-p", "no:cacheprovider", "tests/devices/test_connecting.py")
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert not done.returncode and "[100%]" in done.stdout, done.stdout + done.stderr
