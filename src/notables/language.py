"""spaCy pipelines: an installed one, a folder, or an English one fetched once into the user's cache."""

import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock
from platformdirs import user_cache_path

from notables.errors import ModelError, ServiceError
from notables.files import Source

if TYPE_CHECKING:
    from spacy.language import Language

DEFAULT_PIPELINE = "en_core_web_sm"
FETCHABLE = (DEFAULT_PIPELINE, "en_core_web_md", "en_core_web_lg")
VERSION = "3.8.0"
CHANNEL = "conda-forge"


def load_pipeline(name: Source | None = None, exclude: Sequence[str] = ()) -> "Language":
    """A spaCy pipeline by package name or folder, without the components in ``exclude``; loaded once a process.

    spaCy's own English pipelines are not on PyPI, so one that is not installed is fetched on first use.
    """
    return _load(str(name or DEFAULT_PIPELINE), tuple(exclude))


@cache
def _load(name: str, exclude: tuple[str, ...]) -> "Language":
    import spacy
    from thinc.api import NumpyOps, set_current_ops

    set_current_ops(NumpyOps(use_blis=False))  # numpy's own BLAS takes half the time of the one in thinc.
    fetch = name in FETCHABLE and not spacy.util.is_package(name) and not Path(name).is_dir()
    place = fetched(name) if fetch else name
    try:
        return spacy.load(place, exclude=exclude)
    except (OSError, ValueError, AttributeError):
        raise ModelError(f"{name}: not an installed spaCy pipeline, nor a folder that holds one") from None


def fetched(name: str) -> Path:
    """The pipeline's folder in the cache. It appears only once the download is whole and its checksum right."""
    home = user_cache_path("notables", ensure_exists=True)
    folder = home / f"{name}-{VERSION}"
    with FileLock(home / f"{name}.lock"):
        if not folder.is_dir():
            with tempfile.TemporaryDirectory(dir=home) as draft:
                _download(name, Path(draft))
                next(Path(draft).glob(f"*/{name}/{folder.name}")).rename(folder)
    return folder


def _download(name: str, folder: Path) -> None:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    async def download() -> None:
        found = await Gateway().query([CHANNEL], ["noarch"], [f"spacy-model-{name} =={VERSION}"], recursive=False)
        records = [record for channel in found for record in channel]
        if not records:
            raise LookupError(f"it has no version {VERSION}")
        await download_and_extract(Client(), records[0].url, folder, records[0].sha256)

    try:
        with ThreadPoolExecutor(1) as thread:  # A notebook's own thread already runs an event loop.
            thread.submit(asyncio.run, download()).result()
    except Exception as error:  # rattler's errors share no base class.
        cause = str(error).partition("\n")[0]
        advice = f"install it with `python -m spacy download {name}`, or name its folder"
        raise ServiceError(f"cannot fetch {name} from {CHANNEL} ({cause}); {advice}") from None
