"""Tables in Arrow, and in Parquet files."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from shangyou._errors import needing
from shangyou._runs.extras import Table
from shangyou._stored.files import RESULTS_HEADER, FilePath, parquet, replacing
from shangyou._version import __version__

_VERSION = 1


def library() -> Any:
    with needing("arrow"):
        import pyarrow
        import pyarrow.parquet
    return pyarrow


def table(columns: Mapping[str, Any]) -> Table:
    """From NumPy's or Arrow's arrays. One of objects holds text or None."""
    arrow = library()
    return arrow.table(
        {
            name: arrow.array(cells, arrow.string()) if _holds_objects(cells) else cells
            for name, cells in columns.items()
        }
    )


def _holds_objects(cells: Any) -> bool:
    return getattr(getattr(cells, "dtype", None), "kind", None) == "O"


@contextmanager
def writing(path: FilePath, kind: str, like: Table, run: Mapping[str, Any]) -> Iterator[Any]:
    """A Parquet writer for tables with the columns of `like`. The file is whole or absent."""
    header = {"version": _VERSION, "kind": kind, "release": __version__, "run": run}
    schema = like.schema.with_metadata({RESULTS_HEADER: json.dumps(header)})
    # Statistics let a reader skip the deals that it does not want. Others would only cost time.
    ordered = like.column_names[:1]
    with (
        replacing(path, parquet(kind)) as file,
        library().parquet.ParquetWriter(file, schema, write_statistics=ordered) as writer,
    ):
        yield writer


def is_of_run(path: FilePath, run: Mapping[str, Any]) -> bool:
    """Whether `writing` was told of this run."""
    try:
        header = json.loads(library().parquet.read_schema(path).metadata[RESULTS_HEADER.encode()])
        return bool(header["run"] == json.loads(json.dumps(run)))
    except (ValueError, OSError, LookupError, TypeError):  # damaged, or another program's
        return False
