"""What each release stored must open whole in every later one. Never remake a release's folder."""

import io
import re

import pytest

from analyst_portal.accounts.models import User
from attribution.analyses.models import Analysis
from attribution.bundle import archive
from attribution.bundle.binding import bind
from attribution.bundle.contents import fingerprint
from attribution.reports import exports
from attribution.reports.models import Report
from tests.installation import ROOT
from tests.pdfs import text_of
from tests.visitor import Visitor

RELEASES = ["0.1.0", "0.2.0"]
RELEASED = ROOT / "tests" / "released"


@pytest.mark.parametrize("release", RELEASES)
def test_a_released_installation_restores_and_its_case_opens(release, install):
    whilst = install()
    whilst.serve()
    assert "1 check passed" in whilst.run("restore", RELEASED / release / "backup.zip").stdout
    visitor = Visitor(whilst, User.objects.get(username="analyst"))
    analysis, report = Analysis.objects.get(), Report.objects.get()
    assert len(analysis.texts()) == 44
    [conclusions] = [f.result.conclusions for f in analysis.findings() if f.result.conclusions]
    case, summary, issued = (one.get_absolute_url() for one in (analysis.case, analysis, report))

    assert [one.ratios[0].candidate for one in conclusions] == ["Marian Pryce", "Callum Reeve"]
    assert conclusions[0].ratios[0].statement in visitor.get(summary).text
    linked = {
        link
        for page in (case, summary, issued)
        for link in re.findall(rf'href="({case}[^"#?]*)"', visitor.get(page).text)
    }
    assert len(linked) > 15
    assert {visitor.get(link).status for link in linked} <= {200, 302}
    downloaded = visitor.get(f"{issued}download/").content
    assert downloaded == (RELEASED / release / "report.pdf").read_bytes()

    manifest = archive.read(io.BytesIO(archive.write(exports.bundle_of(analysis)))).manifest
    assert fingerprint(manifest.files) in text_of(downloaded)
    assert bind(downloaded, manifest).report.name == "report 1, version 1"


def test_the_bundle_of_0_1_0_is_whole_and_cannot_be_rerun(install):
    files = RELEASED / "0.1.0" / "report.pdf", RELEASED / "0.1.0" / "bundle.zip"
    said = install().run("verify", *files, check=False)
    assert (said.returncode, said.stderr) == (3, "")
    assert said.stdout.splitlines() == [
        "All 48 files of the bundle match its manifest.",
        "Fingerprint of the analysis: "
        "d7af5db1a5cf0bdfcb94c6aa1e984fbc268bbafa7ea6e37d9d021ad408326287",
        "The PDF prints this fingerprint, so the two belong together.",
        "The manifest says that the PDF is report 1, version 1, byte for byte. That rests on the "
        "unsigned manifest alone: compare the PDF's SHA-256 with the laboratory's record of it: "
        "e84cc45ce9fddfbb0f70ebc20ea279429d0646f26ab0ef9f4ab56e8df3cf960f",
        "The analysis was made by Whilst 0.1.0 (engine 1), according to the PDF and the manifest.",
        "Cannot be rerun here, having changed since Whilst 0.1.0 (engine 1): suitability, "
        "likelihood_ratio, delta, adjectives, adverbs and habits. Those figures are neither "
        "confirmed nor contradicted. To check them, run `verify` in that release.",
    ]


def test_the_bundle_of_0_2_0_replicates(install):
    said = install().run("verify", *(RELEASED / "0.2.0" / f for f in ("report.pdf", "bundle.zip")))
    assert "the two belong together" in said.stdout
    assert "Replicated: all 4,559 numbers agree" in said.stdout
