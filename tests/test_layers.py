"""Imports run one way."""

import ast
from pathlib import Path

import notables

SOURCE = Path(notables.__file__).parent
LAYERS = [
    {"names", "store"},
    {"pages"},
    {"people"},
    {"knowledge"},
    {"pipeline"},
    {"features"},
    {"ranking"},
    {"timeline", "index", "stream", "session", "explore"},
    {"api"},
    {"__init__"},
    {"web"},
    {"cli"},
    {"__main__"},
]


def layer(package):
    """Whatever is not listed is the foundation."""
    return next((number for number, packages in enumerate(LAYERS, 1) if package in packages), 0)


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def package_of(module):
    name = [*module.split("."), ""][1]
    return name if name in {path.stem for path in SOURCE.iterdir()} else "__init__"


def test_a_package_imports_only_from_the_layers_below():
    used = {
        (path.relative_to(SOURCE).parts[0].removesuffix(".py"), package_of(module))
        for path in SOURCE.rglob("*.py")
        for module in imports(path)
        if module.split(".")[0] == "notables"
    }
    assert ("pipeline", "store") in used
    assert {(user, other) for user, other in used if user != other and layer(other) >= max(layer(user), 1)} == set()


def test_only_the_store_knows_the_engines():
    users = {
        p.relative_to(SOURCE).parts[0]
        for p in SOURCE.rglob("*.py")
        for m in imports(p)
        if m.startswith(("neo4j", "ladybug"))
    }
    assert users == {"store"}


def test_every_public_name_can_be_imported():
    assert all(getattr(notables, name) for name in notables.__all__)
