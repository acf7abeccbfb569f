"""Imports point one way, and a game starts light."""

import ast
import re
import subprocess
import sys
from pathlib import Path
from typing import get_origin

import pytest

import slide2048

SOURCE = Path(__file__).parents[1] / "src"
MAY_IMPORT = {
    "_util": set(),
    "notation": set(),
    "core": {"notation"},
    "arrays": {"core"},
    "gym": {"core", "notation"},
    "numba": {"core"},
    "save": {"core", "notation"},
    "solver": {"core"},
    "coach": {"core", "save", "solver"},
    "simulation": {"core", "notation", "solver"},
    "session": {"coach", "core", "save", "solver"},
    "frontends": {
        "coach",
        "core",
        "notation",
        "save",
        "session",
        "simulation",
        "solver",
        "__version__",
    },
}
FOR_ALL = {"_util", "errors"}


def layers_imported_by(path):
    package = path.relative_to(SOURCE).parent.parts
    pattern = r"^\s*from (\.+|slide2048\.?)([\w.]*) c?import (\w*)"
    for dots, module, name in re.findall(pattern, path.read_text("utf-8"), re.MULTILINE):
        base = package[: len(package) + 1 - len(dots)] if dots[0] == "." else ()
        yield (*base, *(module or name).split("."))[0]


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_point_one_way(layer):
    paths = {*SOURCE.glob(f"{layer}.py"), *SOURCE.glob(f"{layer}/**/*.p[xy]*")}
    found = {name for path in paths if path.suffix != ".pyc" for name in layers_imported_by(path)}
    assert found
    assert found - {layer} - FOR_ALL <= MAY_IMPORT[layer]


def test_every_layer_is_listed():
    names = {path.stem for path in SOURCE.iterdir() if path.is_dir() or path.suffix == ".py"}
    assert {name for name in names if "__" not in name} - {"errors"} == set(MAY_IMPORT)


def trespasses(module, source):
    """What a module under `frontends`, like "plain.text", imports that it should leave alone."""
    own = module.split(".")
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        level, start = getattr(node, "level", 0), getattr(node, "module", None)
        package = ["slide2048", "frontends", *own][:-level] if level else []
        for alias in node.names:
            parts = ".".join(filter(None, [*package, start, alias.name])).split(".")
            if parts[:2] != ["slide2048", "frontends"] or len(parts) < 3:
                continue
            # The command line picks a frontend, and nothing imports a command.
            allowed = own[0] in (parts[2], "cli")
            if parts[2:4] == ["cli", "commands"] or (
                parts[2] in ("cli", "plain", "terminal") and not allowed
            ):
                yield ".".join(parts[2:])


def test_frontends_keep_to_themselves():
    folder = SOURCE / "frontends"
    modules = {
        ".".join(path.relative_to(folder).with_suffix("").parts): path.read_text("utf-8")
        for path in folder.rglob("*.py")
    }
    assert {"plain.text", "terminal.loop", "cli.commands.play"} <= set(modules)
    found = {(name, each) for name, source in modules.items() for each in trespasses(name, source)}
    assert found == set()


@pytest.mark.parametrize(
    ("module", "source"),
    [
        ("plain.text", "from ..terminal.keyboard import decode"),
        ("terminal.screens.game", "def f():\n from ... import notices, plain"),
        ("cli.commands.replay", "from .play import run"),
        ("wording.hint", "import slide2048.frontends.plain.words"),
        ("terminal.loop", "from ..cli import launcher"),
        ("settings", "from slide2048.frontends import terminal"),
    ],
)
def test_a_trespass_is_seen_however_it_is_written(module, source):
    assert len(list(trespasses(module, source))) == 1


def test_a_game_loads_neither_numpy_nor_the_solver():
    program = "import sys, slide2048; str(slide2048.Game()); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "slide2048.core.game" in loaded
    assert not {"numpy", "slide2048.solver", "sqlite3"} & set(loaded)


@pytest.mark.parametrize("module", ["", ".arrays", ".save", ".gym"])
def test_every_public_name_has_a_docstring(module):
    module = pytest.importorskip(slide2048.__name__ + module)
    for name in module.__all__:
        public = getattr(module, name)
        if get_origin(public):
            continue  # The alias of a type cannot carry one.
        members = vars(public).items() if isinstance(public, type) else ()
        for label, thing in (name, public), *members:
            is_field = label in getattr(public, "__dataclass_fields__", ())  # Only its default.
            assert label.startswith("_") or is_field or thing.__doc__, f"{name}: {label}"
