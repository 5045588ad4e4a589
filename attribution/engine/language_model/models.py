"""The published models that thorough mode uses, and where an installation keeps them."""

import hashlib
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from analyst_portal.refusal import Refusal

WEIGHTS, TOKENISER = "model.safetensors", "tokenizer.json"
_LIBRARIES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")


class Model(NamedTuple):
    name: str  # on the Hugging Face hub
    revision: str
    hashes: Mapping[str, str]  # file -> SHA-256

    @property
    def folder(self) -> Path:
        from analyst_portal.environment import data_path

        return data_path() / "models" / self.short_name

    @property
    def short_name(self) -> str:
        return self.name.partition("/")[2]

    @property
    def present(self) -> bool:
        return all((self.folder / file).is_file() for file in self.hashes)

    def is_published(self, file: Path) -> bool:
        with file.open("rb") as opened:
            return hashlib.file_digest(opened, "sha256").hexdigest() == self.hashes[file.name]

    def checked(self, file: str) -> Path:
        """The record gives the published hash, so nothing else may be run."""
        if not self.is_published(path := self.folder / file):
            raise Refusal(
                f"{file} of {self.name} is damaged, or is not the published file. "
                "Run `whilst download_model` again."
            )
        return path


ENGLISH = Model(
    "FacebookAI/roberta-base",
    "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    {
        WEIGHTS: "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
        TOKENISER: "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
    },
)
MULTILINGUAL = Model(
    "FacebookAI/xlm-roberta-base",
    "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    {
        WEIGHTS: "6fd4797bc397c3b8b55d6bb5740366b57e6a3ce91c04c77f22aafc0c128e6feb",
        TOKENISER: "a898ea75433890f6610f4e470b8ebeb0c21dce5c8dd61f892eb09eb5919d2e2c",
    },
)
MODELS = (ENGLISH, MULTILINGUAL)


def model_for(english: bool) -> Model:
    return ENGLISH if english else MULTILINGUAL


def require_libraries() -> None:
    if not all(map(find_spec, _LIBRARIES)):
        raise Refusal(
            "Thorough mode is not installed. In Whilst's folder, run "
            '`pip install ".[thorough]"`, and then `whilst download_model`.'
        )


def require(model: Model | None = None) -> None:
    """Refuse unless this model can be run, or any model if the language is not yet known."""
    require_libraries()
    if not any(one.present for one in ([model] if model else MODELS)):
        which = f"the model {model.name} for this language" if model else "its language model"
        raise Refusal(f"Thorough mode needs {which}. Run `whilst download_model`.")
