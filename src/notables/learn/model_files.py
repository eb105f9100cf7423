"""The file that holds a trained model: JSON, with the model's kind and format version."""

import gzip
from collections.abc import Mapping
from typing import Any

import orjson

from notables import files
from notables.errors import ModelError
from notables.files import Source


def save_model(path: Source, kind: str, version: int, content: Mapping[str, Any]) -> None:
    """Write a model as JSON, compressed if the name ends in ``.gz``."""
    data = orjson.dumps({"kind": kind, "format": version, **content}, option=orjson.OPT_SERIALIZE_NUMPY)
    with files.whole_file(path) as draft:
        draft.write_bytes(gzip.compress(data, mtime=0) if str(path).lower().endswith(".gz") else data)


def load_model(path: Source, kind: str, version: int) -> dict[str, Any]:
    """Read what `save_model` wrote, in this ``version`` or an earlier one, which its "format" then tells.

    Raises `ModelError` for another kind of model, a later format, or a file that is no model.
    """
    return parse_model(model_json(path), path, kind, version)


def model_json(path: Source) -> bytes:
    """The content of a model's file, decompressed."""
    with files.open_bytes(path) as stream:
        return stream.read(4 * files.MAX_TEXT_BYTES)


def parse_model(json: bytes, name: Source, kind: str, version: int) -> dict[str, Any]:
    """`load_model` for content that is already at hand. ``name`` is for messages."""
    try:
        content = orjson.loads(json)
        found = content["kind"], content["format"]
    except (orjson.JSONDecodeError, KeyError, TypeError):
        raise ModelError(f"{name}: not a notables model") from None
    if found[0] != kind or found[1] not in range(1, version + 1):
        raise ModelError(f"{name}: a {found[0]} model of format {found[1]}, not a {kind} model of format {version}")
    return dict(content)
