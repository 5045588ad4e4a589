"""Making PDFs from a snapshot."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from attribution.engine.analysis import Progress
from attribution.engine.finding import Finding
from attribution.engine.material import Text
from attribution.engine.plan import Plan
from attribution.rendering.pdf.composition import compose, compose_annex
from attribution.rendering.pdf.document import Document
from attribution.rendering.pdf.snapshot import Printing, Snapshot


class Rendered(NamedTuple):
    main: bytes
    annex: bytes = b""


def render(snapshot: Snapshot, printing: Printing, progress: Progress | None = None) -> bytes:
    return as_pdf(compose(snapshot, printing), progress)


def with_annex(
    snapshot: Snapshot, printing: Printing, progress: Progress | None = None
) -> Rendered:
    """The report prints the hash of its annex, so that whoever signs the one vouches for both."""
    annex = as_pdf(compose_annex(snapshot, printing), progress)
    occasion = replace(printing, annex_sha256=hashlib.sha256(annex).hexdigest())
    return Rendered(render(snapshot, occasion), annex)


def as_pdf(document: Document, progress: Progress | None = None) -> bytes:
    # Imported here because the web process describes reports, but never typesets one.
    from attribution.rendering.pdf.typesetting import typeset

    return typeset(document, progress)


def findings_pdf(
    texts: Sequence[Text],
    plan: Plan,
    findings: Sequence[Finding],
    *,
    title: str,
    annex: bool = False,
) -> Rendered:
    """Return the findings of a folder of files, with their technical annex if it is wanted."""
    midnight = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    today = Printing(midnight, annexed=annex, bundled=False)
    snapshot = Snapshot(title=title, texts=texts, plan=plan, findings=findings)
    return with_annex(snapshot, today) if annex else Rendered(render(snapshot, today))
