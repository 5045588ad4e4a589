"""Run a replication bundle again, and say whether its figures agree."""

import argparse
import hashlib
import io
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from analyst_portal.refusal import Refusal
from analyst_portal.wording import listed, plural
from attribution.analyses.versions import software_versions
from attribution.bundle import archive
from attribution.bundle.binding import bind, check_annex
from attribution.bundle.comparison import (
    ABSOLUTE_TOLERANCE,
    RELATIVE_TOLERANCE,
    Comparison,
    Pair,
    replicate,
)
from attribution.bundle.contents import FINGERPRINT_LABEL, Manifest, fingerprint
from attribution.commands import terminal
from corpora_app.readers import limits

CHANGED_SINCE = 3  # the exit status; a refusal's is 1
_MOST_SHOWN = 10
_TOLERANCE = f"a relative tolerance of {RELATIVE_TOLERANCE:g} (absolute {ABSOLUTE_TOLERANCE:g})"


def main(arguments: Sequence[str]) -> None:
    options = _parser().parse_args(arguments)
    if options.annex and not options.report:
        raise Refusal("--annex is checked against the report. Give the report's PDF as well.")
    most = None if options.all else _MOST_SHOWN
    try:
        bundle = archive.read(io.BytesIO(_read(options.bundle)))
        manifest = bundle.manifest
        print(f"All {len(manifest.files):,} files of the bundle match its manifest.")
        print(f"{FINGERPRINT_LABEL}: {fingerprint(manifest.files)}")
        _say(_provenance(manifest, _read(options.report) if options.report else None))
        if options.annex:
            check_annex(_read(options.report), _read(options.annex))
            print("The PDF prints the annex's SHA-256, so the annex is the one made with it.")
        with terminal.progress_line() as progress:
            comparison = replicate(bundle, progress)
    except Refusal as refusal:
        raise Refusal(_inert(str(refusal))) from refusal
    if comparison.rerun:
        _say(_other_software(manifest))
    if comparison.figures:
        verdict = (
            f"NOT replicated: under the same version, {plural(len(comparison.figures), 'figure')} "
            f"of the bundle did not follow from its texts and plan, within {_TOLERANCE}."
        )
        raise Refusal("\n".join(map(_inert, [verdict, *_listing(comparison.figures, most)])))
    _say(_wording(comparison.wording, most, with_pdf=bool(options.report)))
    _say(_verdict(comparison, manifest, with_pdf=bool(options.report)))
    if comparison.changed:
        sys.exit(CHANGED_SINCE)


def _parser() -> argparse.ArgumentParser:
    statuses = (
        "Exit status: 0 if the figures agree; 1 if they differ, or a file was altered or cannot be "
        f"read; {CHANGED_SINCE} if an examination has changed since, and cannot be rerun here."
    )
    parser = terminal.Parser(prog="whilst verify", description=__doc__, epilog=statuses)
    add = parser.add_argument
    add("report", nargs="?", type=Path, metavar="REPORT.pdf", help="also check that it belongs")
    add("bundle", type=Path, metavar="BUNDLE", help="the zip, as exported")
    add("--annex", type=Path, metavar="ANNEX.pdf", help="also check the report's technical annex")
    add("--all", action="store_true", help=f"list every difference, not the first {_MOST_SHOWN}")
    return parser


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > limits.MAX_EXPANDED_BYTES:
            raise Refusal(f"{path} is larger than any bundle or report can be.")
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error


def _release(manifest: Manifest) -> str:
    release, engine = (manifest.versions.get(name, "unknown") for name in ("whilst", "engine"))
    return f"Whilst {release} (engine {engine})"


def _provenance(manifest: Manifest, pdf: bytes | None) -> Iterator[str]:
    """Say what the PDF shows, and what rests only on the manifest."""
    binding = None if pdf is None else bind(pdf, manifest)
    if pdf is None or binding is None:
        yield (
            "No PDF was given. The manifest is unsigned, and anyone could remake it, so nothing "
            "here shows that these texts, exhibit hashes, plan and findings are a report's. "
            "Compare the fingerprint with the one that the report prints."
        )
    else:
        yield "The PDF prints this fingerprint, so the two belong together."
        yield (
            f"The manifest says that the PDF is {binding.report.name}, byte for byte. That rests "
            "on the unsigned manifest alone: compare the PDF's SHA-256 with the laboratory's "
            f"record of it: {hashlib.sha256(pdf).hexdigest()}"
            if binding.report
            else "Its own bytes were NOT checked: the manifest lists only reports that were issued "
            "before the bundle was exported."
        )
    named = binding and binding.names_release
    witness = "the PDF and the manifest" if named else "the unsigned manifest alone"
    yield f"The analysis was made by {_release(manifest)}, according to {witness}."


def _other_software(manifest: Manifest) -> Iterator[str]:
    here = software_versions(thorough=True)
    for name, version in manifest.versions.items():
        if here.get(name) != version:
            yield f"Note: the bundle had {name} {version}; here it is {here.get(name, 'absent')}."


def _wording(differences: list[Pair], most: int | None, *, with_pdf: bool) -> Iterator[str]:
    if differences:
        places = plural(len(differences), "place")
        edited = "" if with_pdf else ", or if someone had edited the bundle"
        yield (
            f"Note: the wording was not replicated. It differs in {places}, as it would if another "
            f"release had reworded it{edited}."
        )
        if in_digits := sum(pair.in_digits for pair in differences):
            yield (
                f"A printed number differs in {in_digits:,} of them, listed first. Only this run's "
                "is known to follow from the figures."
            )
        yield from _listing(sorted(differences, key=lambda pair: not pair.in_digits), most)


def _verdict(comparison: Comparison, manifest: Manifest, *, with_pdf: bool) -> Iterator[str]:
    agree = f"all {comparison.numbers:,} numbers agree within {_TOLERANCE}"
    if not (changed := comparison.changed):
        yield f"Replicated: {agree}." + " The wording differs, as noted." * bool(comparison.wording)
        return
    if comparison.rerun:
        yield f"Rerun, being unchanged: {listed(comparison.rerun, len(comparison.rerun))}; {agree}."
    yield (
        f"Cannot be rerun here, having changed since {_release(manifest)}: "
        f"{listed(changed, len(changed))}. Those figures are neither confirmed nor contradicted. "
        "To check them, run `verify` in that release."
    )
    if not with_pdf:
        yield (
            "That they have changed is only the bundle's own claim, which an altered bundle could "
            "make to escape the rerun. Give the report's PDF as well: its fingerprint covers it."
        )


def _listing(differences: list[Pair], most: int | None) -> Iterator[str]:
    for pair in differences[:most]:
        stored, found = pair.quoted()
        yield from (f"  {pair.where}", f"    the bundle: {stored}", f"    this run:   {found}")
    if most and differences[most:]:
        yield f"  and {len(differences) - most:,} more, which --all lists"


def _say(lines: Iterable[str]) -> None:
    for line in lines:
        print(_inert(line))


def _inert(line: str) -> str:
    """A bundle comes from the other side, so its words must not steer the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in line)
