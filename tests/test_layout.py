"""Rules of the layout that import-linter cannot see."""

import ast
import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCES = {
    file.relative_to(ROOT).as_posix(): file.read_text(encoding="utf-8")
    for pattern in ("aggviz/**/*.py", "aggviz/**/*.js", "aggviz/**/*.css", "pages/*.py", "app.py")
    for file in ROOT.glob(pattern)
}


def top_level_names(source):
    for node in ast.parse(source).body:
        match node:
            case ast.ClassDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(ast.Name(id=name)):
                yield name.lstrip("_")


def test_no_type_name_is_defined_twice():
    names = [name for file, source in SOURCES.items() if file.endswith(".py") for name in top_level_names(source)]
    types = Counter(name for name in names if re.match("[A-Z][a-z]", name))
    assert "Scene" in types
    assert [name for name, count in types.items() if count > 1] == []


def test_one_module_holds_streamlits_private_interface_and_markup():
    private = re.compile(r"(from|import) streamlit\.|data-testid|\.st-key-|\.st[A-Z]|\bst\._")
    assert [file for file, source in SOURCES.items() if private.search(source)] == ["aggviz/app/streamlit_internals.py"]
