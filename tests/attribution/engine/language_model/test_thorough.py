import io
import shutil

import numpy as np
import pytest
from msgspec.structs import replace

from analyst_portal.refusal import Refusal
from attribution.analyses.versions import software_versions
from attribution.bundle import archive
from attribution.bundle.comparison import figures_of, replicate
from attribution.bundle.contents import Bundle, Manifest
from attribution.commands import download_model
from attribution.engine import scorers, thorough
from attribution.engine.analysis import analyse, reading_stage
from attribution.engine.caches import Caches
from attribution.engine.evidence import system
from attribution.engine.language_model import models, reading
from attribution.engine.material import Sample
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.rendering.pdf.render import findings_pdf
from tests.attribution.engine import pins
from tests.attribution.engine.invented import FRENCH, candidates, letter, writing
from tests.attribution.engine.unsigned import letters, neighbours
from tests.pdfs import text_of

pytestmark = pytest.mark.usefixtures("language_models")

PLAN = Plan(examinations=("likelihood_ratio",), alternative="candidates", thorough=True)
TEXTS = [letter("Ann"), *candidates("Ann", "Bob", "Cy", number=6)]


@pytest.fixture(scope="module")
def caches(tmp_path_factory):
    return Caches(tmp_path_factory.mktemp("thorough"))


@pytest.fixture(scope="module")
def finding(language_models, caches):
    return analyse(TEXTS, PLAN, caches=caches)[0]


def test_the_model_joins_the_scorers_and_the_author_is_found(finding):
    first = finding.result.conclusions[0].ratios[0]
    assert first.candidate == "Ann" and first.log10_lr > 0
    assert finding.figures["scorers"]["layer_6"] == ["fused"]
    assert thorough.used([finding]) == {
        "Language model": "FacebookAI/roberta-base",
        "SHA-256 of its weights": models.ENGLISH.hashes["model.safetensors"],
    }


def test_the_figures_do_not_move_under_one_version(finding):
    found = pins.digest(figures_of(finding))
    pinned = {"exact": "71390ab78665ac09", "floats": 541, "checksum": 957.1268954}
    assert finding.version == 2 and pins.agree(pinned, found), f"Raise the version, and pin {found}"


def test_a_default_plan_has_no_model_and_is_stored_as_before():
    [finding] = analyse(TEXTS, replace(PLAN, thorough=False))
    assert "layer_6" not in finding.figures["scorers"] and not thorough.used([finding])
    assert "thorough" not in Plan().as_stored()


def test_each_layer_alone_finds_the_author_and_its_shares_sum_to_its_scores(finding, caches):
    case = PreparedCase(TEXTS, caches)
    chosen = system.choose(case, PLAN, system.FUSED, compare=False)
    known, text = [one.units for one in case.candidates], case.disputed[0].whole
    for name in chosen.fused[-3:]:
        scorer = scorers.available()[name].make(chosen.options)
        scorer.fit(known, ())
        assert case.candidates[scorer.score([text]).argmax()].name == "Ann"
        for sample in (text, text.cut(7, 60)):
            assert scorer.explain(sample).sum(axis=1) == pytest.approx(scorer.score([sample])[:, 0])


def test_another_disputed_text_is_all_that_a_second_run_reads(finding, caches):
    assert reading_stage(TEXTS, PLAN, caches).unread == 0
    more = [*TEXTS, letter("", "note", writing("Bob", "note", 2))]
    assert reading_stage(more, PLAN, caches).unread == 1
    [again] = analyse(more, PLAN, caches=caches)
    assert again.result.conclusions[0] == finding.result.conclusions[0]


def test_a_run_that_was_stopped_goes_on_where_it_was(finding, tmp_path, monkeypatch):
    def stop(stage, done):
        if stage == thorough.STAGE and done > 0:
            raise KeyboardInterrupt

    monkeypatch.setattr(reading, "_IN_A_FILE", 4)
    caches = Caches(tmp_path)
    windows = reading_stage(TEXTS, PLAN, caches).unread
    with pytest.raises(KeyboardInterrupt):
        analyse(TEXTS, PLAN, caches=caches, progress=stop)
    unread = reading_stage(TEXTS, PLAN, caches).unread
    assert 0 < unread < windows
    next(tmp_path.glob("activations/*")).write_bytes(b"damaged")
    assert reading_stage(TEXTS, PLAN, caches).unread == unread + 4
    assert figures_of(analyse(TEXTS, PLAN, caches=caches)[0]) == figures_of(finding)


def test_a_library_corpus_keeps_its_own_activations_and_nothing_of_the_case(tmp_path):
    corpus = [replace(text, role="reference", exhibit="c") for text in candidates("Di", number=2)]
    first, second = (Caches(tmp_path / case, {"c": tmp_path / "corpus"}) for case in "12")
    texts = [letter("Ann"), *candidates("Ann", "Bob", number=1)]
    reading_stage([*texts, *corpus], PLAN, first).read(lambda done: None)
    own = reading_stage(texts, PLAN, second).unread
    assert reading_stage([*texts, *corpus], PLAN, second).unread == own > 0
    assert reading_stage(texts, PLAN, Caches(tmp_path / "corpus")).unread == own


def test_the_bundle_has_the_hash_and_replicates(finding):
    manifest = Manifest(title="The letter", versions=software_versions(thorough=True))
    bundle = archive.read(io.BytesIO(archive.write(Bundle(manifest, TEXTS, PLAN, [finding]))))
    assert thorough.used(bundle.findings) == thorough.used([finding])
    assert "onnxruntime" in bundle.manifest.versions
    comparison = replicate(bundle, lambda stage, done: None)
    assert comparison.numbers > 100 and not comparison.figures and not comparison.wording


def test_the_report_explains_the_model_and_gives_its_hash(finding):
    printed = " ".join(text_of(findings_pdf(TEXTS, PLAN, [finding], title="A").main).split())
    assert "It was not asked who wrote anything" in printed
    assert models.ENGLISH.hashes["model.safetensors"] in printed.replace(" ", "")


def test_another_language_is_read_by_the_multilingual_model():
    body = writing("Bob", "lettre", choices=FRENCH)
    texts = [letter("", body=body), *candidates("Ann", "Bob", number=4, choices=FRENCH)]
    [finding] = analyse(texts, PLAN)
    assert finding.settings["Language model"] == "FacebookAI/xlm-roberta-base"
    assert finding.result.conclusions[0].ratios[0].candidate == "Bob"


@pytest.mark.parametrize(("writers", "used"), [(0, False), (15, True)])
def test_linking_uses_the_model_only_where_it_has_ratios(writers, used):
    plan = Plan(examinations=("linking",), questions=("linked",), thorough=True)
    [finding] = analyse([*letters("Ann Ann Bob"), *neighbours(writers)], plan)
    assert bool(thorough.used([finding])) == ("layer_6" in finding.figures["scorers"]) == used
    same = finding.figures["ratios"][0]
    assert same > 0 if used else same is None


def test_wording_that_linking_takes_out_of_a_text_leaves_no_trace(tmp_path):
    def roots(slogan):
        body = f"{writing('Ann', 'a', 3)} {slogan} {writing('Ann', 'b', 9)}"
        case = PreparedCase([letter("", body=body)])
        activations = reading.Reading(case, "uncased_plain").activations(for_pairs=True)
        whole, start = (
            case.disputed[0].whole,
            len(PreparedCase([letter("", body=writing("Ann", "a", 3))]).tokens.ids),
        )
        return activations.roots(
            Sample(case.tokens, np.delete(whole.positions, range(start, start + 5)))
        )

    one, other = roots("We are all here."), roots("But not for you!")
    assert one.any() and np.array_equal(one, other)


def test_a_lone_candidate_with_no_corpus_is_not_said_to_have_been_read():
    [finding] = analyse(
        [letter("Ann"), *candidates("Ann")], replace(PLAN, alternative="population")
    )
    assert finding.result and not thorough.used([finding])


def test_a_single_scorer_cannot_be_thorough():
    with pytest.raises(Refusal, match="fused scorers"):
        analyse(TEXTS, replace(PLAN, settings={"likelihood_ratio": {"scorer": "tracing"}}))


def test_too_much_text_is_refused_before_any_is_read(monkeypatch):
    monkeypatch.setattr(thorough, "MOST_CHARACTERS", 1_000)
    with pytest.raises(Refusal, match="at most 1,000 characters"):
        analyse(TEXTS, PLAN)


def test_without_the_model_nothing_is_downloaded_and_the_remedy_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("WHILST_DATA", str(tmp_path))
    with pytest.raises(Refusal, match="whilst download_model"):
        analyse(TEXTS, PLAN)
    assert not any(tmp_path.iterdir())


def test_a_model_is_copied_from_a_folder_and_an_altered_one_is_never_run(
    language_models, tmp_path, monkeypatch, capsys
):
    monkeypatch.setenv("WHILST_DATA", str(tmp_path / "data"))
    monkeypatch.setattr("os.umask", lambda mask: 0)
    download_model.main(["--english", "--from", str(language_models)])
    assert models.ENGLISH.present and not models.MULTILINGUAL.present
    assert models.ENGLISH.hashes["model.safetensors"] in capsys.readouterr().out

    (models.ENGLISH.folder / "tokenizer.json").write_text("{}")
    with pytest.raises(Refusal, match="not the published file"):
        analyse(TEXTS, PLAN)
    with pytest.raises(Refusal, match="its hash differs"):
        download_model.main(["--from", str(models.ENGLISH.folder.parent)])
    shutil.rmtree(tmp_path / "data")
