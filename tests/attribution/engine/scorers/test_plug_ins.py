import tomllib
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from attribution.engine import catalogue, scorers
from attribution.engine.analysis import analyse
from attribution.engine.caches import Caches
from attribution.engine.plan import Plan
from tests.attribution.engine.findings import run
from tests.attribution.engine.texts import disputed
from tests.attribution.engine.two_writers import prose, two_writers

EXAMPLE = Path(__file__).parents[4] / "docs" / "examples" / "word-lengths"
LETTER = disputed("letter", prose("Ann", 30, "q"))
# With the same lengths of words but in another order, so that it is no copy of a known text.
OWN_WORDS = disputed("letter", " ".join(reversed(LETTER.body.split())))


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    """The documented example, with the metadata that pip would write for it."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    metadata = tmp_path / "whilst_word_lengths-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    ((group, entries),) = project["entry-points"].items()
    lines = [f"[{group}]", *(f"{name} = {target}" for name, target in entries.items())]
    (metadata / "entry_points.txt").write_text("\n".join(lines))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.syspath_prepend(EXAMPLE)
    scorers.available.cache_clear()
    yield import_module("whilst_word_lengths").WordLengths
    scorers.available.cache_clear()


def test_a_plug_in_appears_in_the_plan_and_runs_in_the_harness(plug_in):
    assert catalogue.load("toccata").settings[0].choices()["word_lengths"] == "Word lengths"
    finding = run("toccata", [*two_writers(), LETTER], scorer="word_lengths")
    assert finding.settings["Classifier"] == "Word lengths"
    assert "subject matter" in finding.result.sections[0].blocks[-1].text
    assert finding.result.figures["letter"]["toccata"]["candidate"] == "Ann"


def finding_by_plug_in(name, cache=None):
    settings = {name: {"scorer": "word_lengths"}}
    plan = Plan(
        examinations=(name,), settings=settings, vocabulary="open", alternative="candidates"
    )
    return analyse([*two_writers(8), OWN_WORDS], plan, caches=cache and Caches(cache))[0]


def test_a_plug_in_can_give_the_ratio(plug_in):
    first = finding_by_plug_in("likelihood_ratio").result.conclusions[0].ratios[0]
    assert first.candidate == "Ann"
    assert first.log10_lr > 0


def test_a_changed_plug_in_is_validated_again(plug_in, monkeypatch, tmp_path):
    finding_by_plug_in("likelihood_ratio", tmp_path / "cache")
    monkeypatch.setattr(plug_in, "score", lambda self, texts: np.zeros((2, len(texts))))
    rerun = finding_by_plug_in("likelihood_ratio", tmp_path / "cache")
    assert "no better than saying nothing" in rerun.result.conclusions[0].ratios[0].withheld_because


@pytest.mark.parametrize("name", ["toccata", "rolling", "likelihood_ratio"])
@pytest.mark.parametrize(
    ("score", "said"),
    [
        (lambda self, texts: np.full((2, len(texts)), np.nan), "not a finite number"),
        (lambda self, texts: np.zeros(len(texts)), "one score for each candidate and text"),
        (lambda self, texts: 1 / 0, "failed with ZeroDivisionError"),
    ],
)
def test_a_broken_plug_in_stops_only_its_own_examination(plug_in, monkeypatch, name, score, said):
    monkeypatch.setattr(plug_in, "score", score)
    reason = finding_by_plug_in(name).not_run_because
    assert reason.startswith("Word lengths cannot be used")
    assert said in reason
