"""What releases promise to keep: the engine's names, the commands' flags, and the wheel that carries them."""

import json
import os
import re
import subprocess
import sys
import urllib.request

import pytest

import engine
from engine.forecast.tally import Forecast, play_batch
from engine.formats import backups
from engine.records import Record
from engine.samples import sample
from tests.support import FIXTURES, ROOT
from tools.installed.command import parser


def interface():
    modules = {"": engine, "mage_wars.": engine.mage_wars, "entwined.": engine.entwined}
    things = {prefix + name: getattr(module, name) for prefix, module in modules.items() for name in module.__all__}
    return {
        name: " ".join(thing.FIELDS) if isinstance(thing, type) and issubclass(thing, Record) else ""
        for name, thing in things.items()
    }


def test_the_public_names_and_their_fields_are_pinned_and_documented():
    assert interface() == json.loads((FIXTURES / "public.json").read_text())
    manual = (ROOT / "docs/engine.md").read_text("utf-8")
    assert [name for name in interface() if not re.search(rf"`{name.rpartition('.')[2]}\b", manual)] == []


def test_the_commands_flags_are_pinned():
    given = parser().parse_args(["--port", "1", "forecast", "f", "--fights", "2", "--seed", "3", "--json"])
    assert {key: str(value) for key, value in vars(given).items()} == {
        "port": "1",
        "command": "forecast",
        "file": "f",
        "fights": "2",
        "seed": "3",
        "json": "True",
    }
    helped = subprocess.run([sys.executable, "run.py", "--help"], cwd=ROOT, capture_output=True, text=True).stdout
    assert "{build,test,bench,smoke,screenshots,soak}" in helped and "--port" in helped


def test_the_manuals_links_lead_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")):
        for link in re.findall(r'(?:\]\(|src=")([^)#"]+)', page.read_text("utf-8")):
            assert (page.parent / link).exists(), (page.name, link)


def test_the_wheel_works_outside_the_checkout(tmp_path):
    def run(*command, **options):
        return subprocess.run(
            command, **{"cwd": tmp_path, "capture_output": True, "text": True, "check": True} | options
        )

    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    run(sys.executable, "-m", "venv", "--without-pip", "clean")
    scripts = tmp_path / "clean" / ("Scripts" if os.name == "nt" else "bin")
    python, inchmat = scripts / "python", scripts / "inchmat"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-index", *tmp_path.glob("*.whl"))
    assert "Test passed" in run(python, "-m", "doctest", "-v", ROOT / "README.md").stdout

    run(inchmat, "build", "site")
    assert next(tmp_path.glob("site/runtime-*/pyodide/*.wasm")).stat().st_size > 1_000_000
    with subprocess.Popen([inchmat, "--port", "0"], cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            with urllib.request.urlopen(re.search(r"http://127\S+", server.stdout.readline())[0]) as page:
                assert page.read() == (tmp_path / "site/index.html").read_bytes()
        finally:
            server.terminate()

    fight = sample("entwined")
    (tmp_path / "fen.json").write_bytes(backups.write([engine.save(fight)]))
    alone = Forecast(fight.state, 7)
    alone.add(0, play_batch(fight.state, 7, 0, 45))
    done = run(inchmat, "forecast", "fen.json", "--fights", "45", "--seed", "7", "--json")
    assert json.loads(done.stdout) == alone.report() and "45 of 45" in done.stderr
    assert "Mudmaw" in run(inchmat, "forecast", "fen.json", "--fights", "5").stdout
    for name, cause in (("nothing.json", "No such file"), ("site/index.html", "not a kind of file")):
        with pytest.raises(subprocess.CalledProcessError) as failed:
            run(inchmat, "forecast", name)
        assert cause in failed.value.stderr and "Traceback" not in failed.value.stderr
