"""The models of thorough mode, which `make test-models` downloads."""

import pytest

from analyst_portal.environment import data_path
from attribution.engine.language_model import models
from tests.installation import ROOT

FOLDER = ROOT / "build" / "thorough" / "models"


def models_for_tests():
    wanted = (FOLDER / model.short_name / file for model in models.MODELS for file in model.hashes)
    if not all(file.is_file() for file in wanted):
        pytest.skip("needs the language models: make test-models")
    if not (link := data_path() / "models").exists():
        link.symlink_to(FOLDER)
    return FOLDER
