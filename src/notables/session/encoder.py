"""A sentence encoder on ONNX Runtime, which turns texts into vectors. Needs the ``encoder`` extra."""

from collections import OrderedDict
from collections.abc import Sequence
from pathlib import Path
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from notables.errors import ModelError
from notables.files import Source
from notables.session.terms import OPENING_CHARACTERS

Vectors = NDArray[np.float32]

TOKENS_READ = 128
VECTORS_KEPT = 50_000
BATCH = 8
_MODEL, _TOKENIZER = "onnx/model.onnx", "tokenizer.json"


class Encoder:
    """A model of the Hugging Face Hub, by name, or a folder with ``tokenizer.json`` and ``model.onnx``.

    A text's vector is the mean of its tokens' vectors, unless the model pools them itself. Raises `ModelError` if the
    model cannot be had or is no text encoder. Sessions and threads may share one encoder.
    """

    def __init__(self, name_or_folder: Source) -> None:
        import onnxruntime
        from tokenizers import Padding, Tokenizer, Truncation

        self.name = str(name_or_folder)
        model, tokenizer = _files_in(Path(self.name)) if Path(self.name).exists() else _downloaded(self.name)
        self._known: OrderedDict[str, Vectors] = OrderedDict()
        self._lock = Lock()
        try:
            rules = Tokenizer.from_file(str(tokenizer))
            rules.truncation, rules.padding = Truncation(max_length=TOKENS_READ), Padding()
            self._tokenizer = rules.compile()
            options = onnxruntime.SessionOptions()
            options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # Or idle threads burn CPU.
            self._model = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
            trial = self._run(["a trial"])
        except Exception as error:  # The errors of both libraries have no narrower base class.
            raise ModelError(f"{self.name}: not a text encoder that ONNX Runtime can run ({error})") from None
        if trial.shape[1] < 2:
            raise ModelError(f"{self.name}: gives a score for a text and not a vector; name a sentence encoder")

    def vectors(self, texts: Sequence[str]) -> Vectors:
        """A row of length 1 for each text. Recent texts are remembered, since a session meets its documents again."""
        texts = [text[:OPENING_CHARACTERS].encode(errors="replace").decode() for text in texts]
        with self._lock:
            new = sorted({text for text in texts if text not in self._known}, key=lambda text: (len(text), text))
            for start in range(0, len(new), BATCH):  # Texts of like length need little padding.
                batch = new[start : start + BATCH]
                self._known.update(zip(batch, self._run(batch), strict=True))
            found = np.array([self._known[text] for text in texts])
            while len(self._known) > VECTORS_KEPT:
                self._known.popitem(last=False)
        return found

    def _run(self, texts: list[str]) -> Vectors:
        encoded = self._tokenizer.encode_batch(texts)
        mask = np.array([text.attention_mask for text in encoded], dtype=np.int64)
        ids = np.array([text.ids for text in encoded], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        outputs = [output.name for output in self._model.get_outputs()]
        wanted = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]
        [found] = self._model.run([wanted], {given.name: inputs[given.name] for given in self._model.get_inputs()})
        pooled: Vectors = found if found.ndim == 2 else np.einsum("bt,btd->bd", mask.astype(np.float32), found)
        return np.asarray(pooled / np.maximum(np.linalg.norm(pooled, axis=1, keepdims=True), 1e-12), dtype=np.float32)


def _files_in(folder: Path) -> tuple[Path, Path]:
    model = next((path for path in (folder / "model.onnx", folder / _MODEL) if path.is_file()), None)
    if model is None or not (folder / _TOKENIZER).is_file():
        raise ModelError(f"{folder}: an encoder is a folder with {_TOKENIZER}, and model.onnx or {_MODEL}")
    return model, folder / _TOKENIZER


def _downloaded(name: str) -> tuple[Path, Path]:
    """The Hub is asked only for what its local cache lacks."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if name.startswith(".") or Path(name).is_absolute():
        raise ModelError(f"{name}: no such folder")

    def fetched(file: str) -> Path:
        kept = try_to_load_from_cache(name, file)
        return Path(kept if isinstance(kept, str) else hf_hub_download(name, file))

    try:
        return fetched(_MODEL), fetched(_TOKENIZER)
    except Exception as error:  # Its errors derive from those of whichever HTTP library it uses.
        reason = str(error).strip().partition("\n")[0]
        raise ModelError(
            f"{name}: no such folder, and the Hugging Face Hub gave no {_MODEL} and {_TOKENIZER} for it ({reason})"
        ) from None
