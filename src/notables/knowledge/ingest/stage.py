"""The scratch database of one load.

A dump scatters an entity over millions of lines, and more of them than fit in memory. So a load gathers its facts
in DuckDB, which spills to disk, works out there what the graph should hold, and only then writes the difference.
"""

import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from itertools import islice
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
from duckdb.func import FunctionNullHandling, PythonUDFType

from notables.errors import InputError, NotablesError, StoreError
from notables.knowledge import Fact, Facts, Says
from notables.knowledge.kinds import IdKind, NameKind
from notables.report import Report
from notables.text import fold

MAX_STRING_BYTES = 1000
"""For an id, a name or an anchor."""
MAX_DESCRIPTION = 250
MEMORY = "500MB"
_FACTS_AT_ONCE = 50_000
_TRIMMED = f"SELECT * REPLACE (if(says = 'description', left(value, {MAX_DESCRIPTION}), value) AS value) FROM batch"
_FITS = f"strlen(subject) <= {MAX_STRING_BYTES} AND strlen(value) <= {MAX_STRING_BYTES}"
_COMPLETE = "subject <> '' AND (value <> '' OR says IN ('person', 'born', 'died', 'sitelinks'))"
_TYPES = {"VARCHAR": pa.string(), "BIGINT": pa.int64(), "BOOLEAN": pa.bool_(), "BLOB": pa.binary()}
_KINDS: dict[str, type[IntEnum]] = {"IdKind": IdKind, "NameKind": NameKind}
_KIND = re.compile(r"\b(IdKind|NameKind)\.([A-Z_]+)")


def stored_name(column: str) -> str:
    """The property of the graph that holds a column of the stage."""
    return "standing" if column in ("id_kind", "name_kind") else column


class Rank(IntEnum):
    """Where sources differ on a year or a description, the lower rank is believed."""

    TABLE = 0
    DUMP = 1
    PAGE = 2


class Stage:
    """The tables are those of ``sql/tables.sql``, and of the other scripts there as they are run."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, folder: Path, report: Report) -> None:
        self.sql, self.folder, self.report = connection.execute, folder, report
        self.partly_read: set[str] = set()
        """The paths of the tables of which a row was skipped."""
        self._connection = connection
        self._parts: dict[tuple[str, Rank, str], int] = {}
        self.sql(f"CREATE TYPE says AS ENUM {tuple(map(str, Says))}")
        self.define("fold", fold, "VARCHAR")
        self.run("tables")

    def run(self, script: str) -> None:
        """Run a file of ``sql``. It may name a kind, as in ``IdKind.REDIRECT``, for its number."""
        text = (Path(__file__).parent / "sql" / f"{script}.sql").read_text("utf-8")
        self.sql(_KIND.sub(lambda kind: f"{_KINDS[kind[1]][kind[2]]:d}", text))

    @contextmanager
    def whole_or_not_at_all(self) -> Iterator[None]:
        """For reading one source. If that fails, the report is told and what was read of it is dropped."""
        parts, pages = self.count("FROM parts"), self.count("FROM pages")
        self._parts.clear()
        try:
            yield
        except NotablesError as problem:
            self.sql(f"DELETE FROM facts WHERE part >= {parts}; DELETE FROM parts WHERE part >= {parts}")
            self.sql(f"DELETE FROM pages WHERE number >= {pages}")
            self._parts.clear()
            self.report.fail(problem)

    def part(self, source: str, rank: Rank, path: str) -> int:
        """The number under which the source's facts are kept."""
        if (source, rank, path) not in self._parts:
            number = self._parts[source, rank, path] = self.count("FROM parts")
            self.insert("parts", [(number, source, f"{rank:d}{source}", int(rank), path, False)])
        return self._parts[source, rank, path]

    def add_facts(self, facts: Iterable[Fact], source: str, rank: Rank, path: str = "") -> None:
        """``path`` is the file's, if they are from one."""
        facts = iter(facts)
        while (batch := Facts.of(islice(facts, _FACTS_AT_ONCE))).subject:
            self.add_columns(batch, source, rank, path)

    def add_columns(self, facts: Facts, source: str, rank: Rank, path: str) -> None:
        """A fact with a string that is too long is refused by name."""
        part = self.part(source, rank, path)
        self._connection.register("batch", _table(facts, [pa.string()] * 3 + [pa.int64()], Facts._fields))
        self.sql(f"INSERT INTO facts SELECT *, {part} FROM ({_TRIMMED}) WHERE {_FITS} AND {_COMPLETE}")
        for subject, says, value, _ in self.rows(f"FROM ({_TRIMMED}) WHERE NOT ({_FITS})"):
            problem = f"the {says} {value[:40]!r} of {subject[:40]!r}: more than {MAX_STRING_BYTES:,} bytes"
            self.report.skip(InputError(source, problem), "strings too long")

    def insert(self, table: str, rows: Sequence[Iterable[Any]]) -> None:
        if rows:
            names, types, *_ = zip(*self.sql(f"FROM {table} LIMIT 0").description, strict=True)
            columns = list(zip(*rows, strict=True))
            self.add_table(table, _table(columns, [_TYPES[str(kind)] for kind in types], names))

    def add_table(self, table: str, rows: pa.Table) -> None:
        self._connection.register("batch", rows)
        self.sql(f"INSERT INTO {table} FROM batch")

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        return self.sql(query).fetchall()

    def count(self, query: str) -> int:
        return int(self.rows(f"SELECT count(*) FROM ({query})")[0][0])

    def batches(self, query: str, size: int) -> Iterator[pa.Table]:
        """The rows of a query in pieces of about this size. Other statements may run meanwhile."""
        with self._connection.cursor() as cursor:
            # DuckDB may cut a batch short, and each bulk write has a cost of its own.
            gathered = []
            for batch in cursor.sql(query).to_arrow_reader(size):
                gathered.append(batch)
                if sum(map(len, gathered)) >= size:
                    yield pa.Table.from_batches(gathered)
                    gathered = []
            if gathered:
                yield pa.Table.from_batches(gathered)

    def define(self, name: str, function: Callable[[str], Any], returns: str) -> None:
        """Make a Python function of one string known to SQL."""

        def on_column(column: pa.ChunkedArray) -> pa.Array:
            return pa.array([text and function(text) for text in column.to_pylist()], _TYPES[returns])

        text, answer = map(self._connection.sqltype, ("VARCHAR", returns))
        nulls = FunctionNullHandling.SPECIAL  # The function may answer None.
        self._connection.create_function(name, on_column, [text], answer, type=PythonUDFType.ARROW, null_handling=nulls)


@contextmanager
def staging(report: Report) -> Iterator[Stage]:
    with tempfile.TemporaryDirectory(prefix="notables-") as folder:
        # Its memory grows with its threads, and the order of rows never matters here.
        settings: dict[str, Any] = {
            "autoinstall_known_extensions": False,
            "memory_limit": MEMORY,
            "threads": 2,
            "temp_directory": folder,
            "preserve_insertion_order": False,
        }
        try:
            with duckdb.connect(config=settings) as connection:
                connection.execute("SET enable_progress_bar = false")
                yield Stage(connection, Path(folder), report)
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            problem = str(error).splitlines()[0]
            raise StoreError(f"no room to sort the knowledge in {folder}; set TMPDIR ({problem})") from None
        except (RuntimeError, duckdb.Error) as error:
            # How DuckDB passes on a Ctrl-C that came during a query, or during one of our functions in it.
            if str(error) == "Query interrupted" or "KeyboardInterrupt" in str(error):
                raise KeyboardInterrupt from None
            raise


def _table(columns: Sequence[Sequence[Any]], types: Sequence[pa.DataType], names: Sequence[str]) -> pa.Table:
    return pa.table([pa.array(column, kind) for column, kind in zip(columns, types, strict=True)], names=list(names))
