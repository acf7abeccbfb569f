"""Imports point one way, and a game starts light."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import slide2048

SOURCE = Path(__file__).parents[1] / "src"
MAY_IMPORT = {
    "core": set(),
    "arrays": {"core"},
    "gym": {"core"},
    "numba": {"core"},
    "save": {"core"},
    "output": {"core"},
    "solver": {"core", "output"},
    "coach": {"core", "solver"},
    "simulation": {"core", "solver"},
    "session": {"coach", "core", "save", "solver"},
    "frontends": {
        "coach",
        "core",
        "output",
        "save",
        "session",
        "simulation",
        "solver",
        "__version__",
    },
}
# Pickles name these modules, so they stay and point to where the classes are now.
FORWARDERS = {SOURCE / "solver" / "habits.py", SOURCE / "solver" / "review.py"}


def layers_imported_by(path):
    package = path.relative_to(SOURCE).parent.parts
    pattern = r"^\s*from (\.+|slide2048\.?)([\w.]*) c?import (\w*)"
    for dots, module, name in re.findall(pattern, path.read_text("utf-8"), re.MULTILINE):
        base = package[: len(package) + 1 - len(dots)] if dots[0] == "." else ()
        yield (*base, *(module or name).split("."))[0]


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_point_one_way(layer):
    paths = {*SOURCE.glob(f"{layer}.py"), *SOURCE.glob(f"{layer}/**/*.p[xy]*")} - FORWARDERS
    found = {name for path in paths if path.suffix != ".pyc" for name in layers_imported_by(path)}
    assert found
    assert found - {layer} <= MAY_IMPORT[layer]


def test_every_layer_is_listed():
    names = {path.stem for path in SOURCE.iterdir() if path.is_dir() or path.suffix == ".py"}
    assert {name for name in names if name.isalpha()} - {"slide2048"} == set(MAY_IMPORT)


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
        members = vars(public).items() if isinstance(public, type) else ()
        for label, thing in (name, public), *members:
            assert label.startswith("_") or thing.__doc__, f"{name}: {label}"


def test_the_first_frame_loads_nothing_that_only_later_keys_need():
    modules = "cli", "commands.play", "terminal.screens.game"
    imports = ", ".join(f"slide2048.frontends.{module}" for module in modules)
    program = (
        f"import sys; old = set(sys.modules); import {imports}; print(*sys.modules.keys() - old)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "slide2048.session" in loaded
    assert not {"json", "numpy", "slide2048.solver", "threading", "tqdm"} & set(loaded)
