"""Finding one function in a student's file or notebook, without running their experiments.

A finished handout trains nets, draws plots and opens windows. Only the statements that the
function depends on are kept: its imports, helpers and constants.
"""

import __future__

import ast
import json
import linecache
import re
import symtable
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from types import CodeType

from alvinn.errors import AlvinnError

CELL_MARK = re.compile(r"^(?=# ?%%)", re.MULTILINE)
MAGIC = re.compile(r"^([ \t]*)(?:[%!?].*|[\w.]+\?+)$", re.MULTILINE)  # IPython's, not Python's
SLIPS = (
    "ArithmeticError, AttributeError, LookupError, NameError, RuntimeError, TypeError, ValueError"
)
MAX_FILE_MB = 100


@dataclass(frozen=True)
class Statement:
    node: ast.stmt
    place: str  # the file's name, and in a notebook the cell's number
    binds: set[str]
    uses: set[str]

    @property
    def defines(self) -> bool:
        """Whether it only gives a name to a function, a class or a module."""
        if isinstance(self.node, ast.Assign) and isinstance(self.node.targets[0], ast.Name):
            return isinstance(self.node.value, ast.Name | ast.Attribute | ast.Lambda)
        return isinstance(self.node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)


def code_for(
    name: str, path: Path, scripts_whole: bool = False, forgiving: bool = False
) -> list[CodeType]:
    """What must be run, in order, to define `name`. A broken cell matters only if it is needed.

    With `scripts_whole`, a .py file that is not divided into cells is kept entire.
    With `forgiving`, the function goes on past any statement of its own that raises an error.
    """
    cells = list(_cells(path))
    if scripts_whole and len(cells) == 1 and cells[0][0] == str(path.absolute()):
        return [compile(cells[0][1], cells[0][0], "exec")]
    statements, broken = list[Statement](), list[tuple[str, SyntaxError]]()
    for place, text in cells:
        try:
            statements += [_statement(node, place) for node in _parsed(text, place).body]
        except SyntaxError as error:
            broken.append((text, error))
    for later in [statement for statement in statements if name in statement.binds][1:]:
        if _is_stub(later.node):  # they wrote theirs above it
            statements.remove(later)
    kept, undefined = _needed(name, statements)
    for text, trouble in broken:
        if any(re.search(rf"def\s+{missing}\b", text) for missing in undefined):
            raise trouble
    if broken and name in undefined:
        raise broken[0][1]
    for statement in kept:
        if forgiving and isinstance(node := statement.node, ast.FunctionDef) and node.name == name:
            node.body = [_forgiven(line) for line in node.body]
    lazy = __future__.annotations.compiler_flag  # they may name what only a type checker imports
    return [compile(ast.Module([s.node], []), s.place, "exec", lazy) for s in kept]


def _forgiven(line: ast.stmt) -> ast.stmt:
    guard = ast.parse(f"try: pass\nexcept ({SLIPS}): pass").body[0]
    assert isinstance(guard, ast.Try)
    guard.body = [line]
    return guard


def text_of(path: Path) -> str:
    """Up to the limit. PowerShell saves UTF-16, which `json` knows how to tell from UTF-8."""
    with path.open("rb") as file:
        encoding = json.detect_encoding(file.read(4))
    with path.open(encoding=encoding, errors="replace") as text:
        return text.read(MAX_FILE_MB * 1_000_000)


def _is_stub(node: ast.stmt) -> bool:
    """Whether it is the starter's function, untouched."""
    starter = text_of(Path(__file__).with_name("starter.py"))
    return ast.dump(node) == ast.dump(ast.parse(starter).body[-1])


def _cells(path: Path) -> Iterator[tuple[str, str]]:
    """(place, code) for each. Blank lines are put first, so that line numbers are the file's."""
    if path.stat().st_size > MAX_FILE_MB * 1e6:
        raise AlvinnError(f"{path.name} is over {MAX_FILE_MB} MB. Clear its outputs.")
    whole, lines = text_of(path), 0
    if path.suffix.lower() == ".ipynb" or whole.startswith("{"):
        try:
            cells = json.loads(whole)["cells"]
            texts = ["".join(c["source"]) for c in cells if c["cell_type"] == "code"]
        except (ValueError, KeyError, TypeError) as error:
            raise AlvinnError(f"{path.name} is not a whole notebook. Save it again.") from error
        for number, text in enumerate(texts, 1):
            yield _remembered(f"{path.absolute()}, code cell {number}", text), text
        return
    place = _remembered(str(path.absolute()), whole)
    for text in CELL_MARK.split(whole):
        yield place, "\n" * lines + text
        lines += text.count("\n")


def _remembered(place: str, text: str) -> str:
    """So that an error can quote its line."""
    linecache.cache[place] = len(text), None, text.splitlines(keepends=True), place
    return place


def _parsed(text: str, place: str) -> ast.Module:
    try:
        return ast.parse(text, place)
    except SyntaxError:
        return ast.parse(MAGIC.sub(r"\1pass", text), place)


def _statement(node: ast.stmt, place: str) -> Statement:
    padding = "\n" * (node.lineno - 1)
    top = symtable.symtable(padding + ast.unparse(node), place, "exec")
    binds = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    uses, tables = {s.get_name() for s in top.get_symbols() if s.is_referenced()}, [top]
    for table in tables:
        tables += table.get_children()
        if table is not top:
            uses |= {s.get_name() for s in table.get_symbols() if s.is_global()}
    if isinstance(node, ast.Assign) and not binds:  # such as cache["ones"] = ...
        binds = {n.id for n in ast.walk(node.targets[0]) if isinstance(n, ast.Name)}
    return Statement(node, place, binds, uses)


def _needed(name: str, statements: list[Statement]) -> tuple[list[Statement], set[str]]:
    """The statements that `name` rests on, and the names that none of them defines."""
    where: dict[str, list[int]] = {}
    for number, statement in enumerate(statements):
        for bound in statement.binds:
            where.setdefault(bound, []).append(number)
    last = where.get(name, [0])[-1]
    kept = {number for number, s in enumerate(statements) if _changes_imports(s.node)}
    wanted = [name, "__author__", *(used for number in kept for used in statements[number].uses)]
    for wish in wanted:
        # An experiment further down may use a helper's or a constant's name for something else.
        places = where.get(wish, [])
        chosen = [n for n in places if statements[n].defines] or [n for n in places if n <= last]
        for number in set(chosen or places) - kept:
            kept.add(number)
            wanted += statements[number].uses.difference(wanted)
    return [statements[number] for number in sorted(kept)], set(wanted) - where.keys()


def _changes_imports(node: ast.stmt) -> bool:
    if isinstance(node, ast.ImportFrom):
        return node.names[0].name == "*"
    return isinstance(node, ast.Expr) and ast.unparse(node).startswith("sys.path.")
