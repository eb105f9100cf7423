"""The libraries that a plain install leaves out, and how to get each."""

_EXTRAS = {
    "train": ("lightgbm", "sklearn", "scipy"),
    "spacy": ("spacy", "thinc", "rattler"),
    "research": ("ir_measures", "matplotlib", "rdflib", "thriftpy2"),
    "encoder": ("onnxruntime", "tokenizers", "huggingface_hub"),
    "dask": ("dask", "distributed"),
    "pyterrier": ("pyterrier", "pandas"),
}
"""The modules that each extra of ``pyproject.toml`` brings."""


def install_hint(error: ModuleNotFoundError) -> str | None:
    """What to tell a user whose command lacks a library of an extra. None if the module is in no extra."""
    module = (error.name or "").partition(".")[0]
    extra = next((extra for extra, modules in _EXTRAS.items() if module in modules), None)
    return extra and f'this needs {module}; install it with: pip install "notables[{extra}]" (or [all] for every extra)'
