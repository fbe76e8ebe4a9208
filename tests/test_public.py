"""What releases promise to keep: the engine's names, the commands' flags, and the wheel that carries them."""

import doctest
import inspect
import json
import os
import re
import subprocess
import sys
import urllib.request

import pytest

import engine
from engine.analysis.tally import Forecast, play_batch
from engine.formats import backups
from engine.records import Record
from engine.samples import sample
from tests.support import FIXTURES, ROOT
from tools.build import site
from tools.installed.command import parser
from tools.installed.site import greeting
from tools.setup import site_wheels


def parameters(thing):
    """Names in order, with their defaults: moving or changing one breaks a caller."""
    if isinstance(thing, type) and issubclass(thing, Record):
        return ", ".join(
            name + (f"={thing.DEFAULTS[name]!r}" if name in thing.DEFAULTS else "") for name in thing.FIELDS
        )
    if not inspect.isroutine(thing):
        return ""
    given = inspect.signature(thing).parameters.values()
    return ", ".join(str(each.replace(annotation=each.empty)) for each in given if each.name != "self")


def interface():
    modules = {"": engine, "mage_wars.": engine.mage_wars, "entwined.": engine.entwined, "powers.": engine.powers}
    modules |= {"any_game.": engine.any_game, "exploring.": engine.exploring}
    things = {prefix + name: getattr(module, name) for prefix, module in modules.items() for name in module.__all__}
    things |= {f"Fight.{name}": getattr(engine.Fight, name) for name in ("of", "plan", "do", "undo", "redo")}
    return {name: parameters(thing) for name, thing in things.items()}


def test_the_public_names_and_their_parameters_are_pinned_and_documented():
    assert interface() == json.loads((FIXTURES / "public.json").read_text("utf-8"))
    manual = (ROOT / "docs/engine.md").read_text("utf-8")
    assert [name for name in interface() if not re.search(rf"[`.]{name.rpartition('.')[2]}\b", manual)] == []


@pytest.mark.parametrize("page", ["README.md", "docs/engine.md", "CHANGELOG.md"])
def test_the_manuals_examples_run(page):
    text = (ROOT / page).read_text("utf-8").replace("inchmat.engine", "engine")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert results.attempted and not results.failed


def test_what_the_manual_says_can_be_read_is_there():
    fight = sample("mage-wars")
    state, view, plan = fight.state, engine.players_view(fight), fight.plan(engine.EndTurn("u2"))
    with pytest.raises(engine.RollNeeded) as needed:
        fight.do(engine.Configure(real_dice=True)).do(engine.Seat("u1"))
    examples = {
        "a plan": plan,
        "a refusal": plan.refusal,
        "a request": needed.value.request,
        "an event": fight.log[0],
        "a state": state,
        "a slot": state.order[0],
        "a unit": state.units["u1"],
        "the players' view": view,
        "a roster": (roster := engine.read_roster("name,size\nOrc,?!", state)),
        "a mark": roster.marks[0],
        "a figure": view.figures[0],
        "a Mage Wars turn": state.turns["u1"],
        "a Mage Wars status": state.units["u1"].status,
        "an Any game turn": sample("any-game").state.turns["u1"],
        "an Any game status": sample("any-game").state.units["u1"].status,
        "an Entwined turn": sample("entwined").state.turns["u1"],
        "an Entwined status": sample("entwined").state.units["u1"].status,
    }
    manual = (ROOT / "docs/engine.md").read_text("utf-8")
    for what, example in examples.items():
        names = re.findall(r"`(\w+)", re.search(rf"^\| {what} \|(.*)", manual, re.MULTILINE)[1])
        assert names and [name for name in names if not hasattr(example, name)] == []


@pytest.mark.parametrize(
    "make", [lambda: engine.Move(bye="a"), lambda: engine.Move("a", by="b"), lambda: engine.EndTurn("a", "b")]
)
def test_a_misspelt_or_doubled_field_is_refused(make):
    with pytest.raises(TypeError, match="takes by"):
        make()


@pytest.mark.parametrize(("rows", "cause"), [("", "0×0"), ("..x", "not “x”"), ("." * 501, "limit")])
def test_a_board_that_is_badly_drawn_is_refused(rows, cause):
    with pytest.raises(engine.BadInput, match=cause):
        engine.Board.drawn(rows)


def test_the_commands_flags_are_pinned():
    given = parser().parse_args(
        ["--port", "1", "--host", "::1", "forecast", "f", "--fights", "2", "--seed", "3", "--json"]
    )
    assert {key: str(value) for key, value in vars(given).items()} == {
        "port": "1",
        "host": "::1",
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


def test_an_installed_copy_works_outside_the_checkout(tmp_path, pytestconfig):
    def run(*command, **options):
        return subprocess.run(
            command, **{"cwd": tmp_path, "capture_output": True, "text": True, "check": True} | options
        )

    if pytestconfig.getoption("--from-git"):
        # A build from nothing takes a minute, and needs the package registries.
        source = (f"git+{ROOT.as_uri()}",)
    else:
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
        source = ("--no-index", "--find-links", site_wheels()[0].parent, *tmp_path.glob("*.whl"))
    run(sys.executable, "-m", "venv", "--without-pip", "clean")
    scripts = tmp_path / "clean" / ("Scripts" if os.name == "nt" else "bin")
    python, inchmat = scripts / "python", scripts / "inchmat"
    run(sys.executable, "-m", "pip", "--python", python, "install", *source)
    decode = "from inchmat.engine.formats.text import read_text; print(ascii(read_text(open('a.csv', 'rb').read())))"
    roster = "name,side,hp\nZoë,party,41\nGoblin,foes,9\n"
    (tmp_path / "a.csv").write_bytes(roster.encode("cp1252"))
    assert run(python, "-c", decode).stdout.strip() == ascii(roster)
    for page in ("README.md", "docs/engine.md"):
        assert "Test passed" in run(python, "-m", "doctest", "-v", ROOT / page).stdout

    run(inchmat, "build", "site")
    assert next(tmp_path.glob("site/runtime-*/pyodide/*.wasm")).stat().st_size > 1_000_000
    with subprocess.Popen([inchmat, "--port", "0"], cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address, files = re.search(r"http://127\S+", server.stdout.readline())[0], site()
            assert any(name.endswith("/bestiary.json") for name in files)
            # It is the very site that the tests in Chromium play.
            for name, data in files.items():
                with urllib.request.urlopen(address + name.removesuffix("index.html")) as served:
                    assert served.read() == (tmp_path / "site" / name).read_bytes() == data, name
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

    (tmp_path / "łódź.json").write_bytes(engine.save(sample("fifth-edition").renamed("Łódź")))
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "Łódź" in run(inchmat, "forecast", "łódź.json", "--fights", "1", env=windows, encoding="utf-8").stdout


def test_it_serves_this_computer_alone_unless_told_and_then_says_what_plain_http_cannot_do():
    assert parser().parse_args([]).host == "127.0.0.1"
    assert "plain-HTTP" not in greeting("127.0.0.1", 80) + greeting("::1", 80)
    assert greeting("192.168.1.5", 80).startswith("Inchmat is at http://192.168.1.5:80/")
    assert all("cannot work offline" in greeting(host, 80) for host in ("0.0.0.0", "192.168.1.5", "::"))
