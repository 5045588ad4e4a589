"""Every examination's figures, pinned under its version.

`python -m tests.attribution.engine.pins` rewrites pins.json. It will not pin moved figures under
the same version, unless `--unreleased` says that no release has had that version.
"""

import hashlib
import json
import math
import sys
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from attribution.bundle.comparison import ABSOLUTE_TOLERANCE, RELATIVE_TOLERANCE, figures_of
from attribution.commands.case_folder import CaseFolder
from attribution.engine import catalogue
from attribution.engine.analysis import analyse
from attribution.engine.plan import Plan
from tests.attribution.engine.invented import FRENCH, candidates, letter, population, writing
from tests.attribution.engine.two_writers import prose, regions, two_writers
from tests.attribution.engine.unsigned import letters, neighbours
from tests.installation import ROOT

FILE = Path(__file__).with_name("pins.json")


@cache
def demo():
    return CaseFolder(ROOT / "corpora_app" / "demo" / "case").read()


@cache
def statements():
    return CaseFolder(ROOT / "corpora_app" / "demo" / "copied").read()


@cache
def phone():
    return CaseFolder(ROOT / "corpora_app" / "demo" / "takeover").read()


@cache
def mixed():
    """A long text by two hands, and a phone that changes hands, beside a labelled corpus."""
    phrase = " We met the cool-headed logicians of my colour, kan you see ? I then left."
    first, *known = two_writers(5, 45)
    messages = [
        replace(
            letter("", "phone", f"{start} {writing('Cy', day, 1)}"),
            name=f"message {day}",
            date=f"2024-03-{day:02}T09:00",
        )
        for day, start in enumerate(["u r late,"] * 4 + ["You are late."] * 4, 1)
    ]
    text = letter("", body=f"{prose('Bob', 60, 'q')}{phrase} {prose('Ann', 50, 'q')}")
    return [text, *messages, replace(first, body=first.body + phrase), *known, *regions()]


@cache
def farmers():
    long = letter("", "long", f"{writing('Ann', 'long', 20)} {writing('Bob', 'long', 20)}")
    return [letter("Ann"), long, *candidates("Ann", "Bob"), *population()]


@cache
def french():
    text = letter("Ann", body=writing("Ann", "lettre", choices=FRENCH))
    return [text, *candidates("Ann", "Bob", choices=FRENCH), *population(choices=FRENCH)]


@cache
def village():
    return CaseFolder(ROOT / "corpora_app" / "demo" / "linked").read()


@cache
def unsigned():
    return [*letters("Ann Ann Ann Bob Bob Cy"), *neighbours(15)]


_RATIO = "likelihood_ratio"
# An examination is pinned on the demo and on the mixed case, unless it needs what one lacks.
_CASES = {
    **dict.fromkeys(("attributes", "rare_phrases", "rolling"), (mixed,)),
    "shared_wording": (statements, mixed),
    "stability": (demo,),
    "style_change": (farmers,),
    "linking": (village, unsigned),
    "takeover": (phone,),
    _RATIO: (),
}
_SEARCHES = {"concordance": {"patterns": "I then / then I\nthe"}}

# A pin's name -> its examination, its texts, and the rest of its plan.
PINNED = {
    **{
        f"{name}: {texts.__name__}": (name, texts, {"settings": _SEARCHES})
        for name in catalogue.names()
        for texts in _CASES.get(name, (demo, mixed))
    },
    f"{_RATIO}: population": (_RATIO, farmers, {"alternative": "population"}),
    f"{_RATIO}: French": (_RATIO, french, {"alternative": "population"}),
    f"{_RATIO}: candidates": (_RATIO, demo, {"alternative": "candidates"}),
    f"{_RATIO}: rival": (_RATIO, demo, {"alternative": "rival", "rival": "Tessa Quill"}),
}


def pin(name):
    examination, texts, plan = PINNED[name]
    [finding] = analyse(texts(), Plan(examinations=(examination,), **plan))
    assert finding.result, f"{name} did not run: {finding.not_run_because}"
    if examination == _RATIO:
        given = [r.log10_lr for conclusion in finding.result.conclusions for r in conclusion.ratios]
        assert any(given), f"{name} gave no ratio"
    return {"version": finding.version, **digest(figures_of(finding))}


def digest(figures):
    """Hash all but the floats, whose last digits vary with the processor. They get a checksum."""
    floats = []
    exact = json.loads(
        json.dumps(figures, sort_keys=True), parse_float=lambda text: floats.append(float(text))
    )
    # On this scale, a value that moves by either of `verify`'s tolerances moves by about 1e-6.
    scaled = (math.asinh(value * RELATIVE_TOLERANCE / ABSOLUTE_TOLERANCE) for value in floats)
    # Unequal weights, so that values cannot change places unseen.
    checksum = math.fsum(value * (1 + n * math.sqrt(2) % 1) for n, value in enumerate(scaled))
    return {
        "exact": hashlib.sha256(json.dumps(exact).encode()).hexdigest()[:16],
        "floats": len(floats),
        "checksum": round(checksum, 7),
    }


def agree(pinned, found):
    # Errors of rounding are independent, so their sum grows as the root of their number.
    slack = 2 * RELATIVE_TOLERANCE * math.sqrt(found["floats"])
    close = abs(pinned["checksum"] - found["checksum"]) <= slack
    return close and pinned | {"checksum": 0} == found | {"checksum": 0}


def read():
    return json.loads(FILE.read_text())


def rewrite(unreleased):
    old, pins = read(), {name: pin(name) for name in sorted(PINNED)}
    for name in old.keys() & pins.keys():
        if agree(old[name], pins[name]):
            pins[name] = old[name]
        elif old[name]["version"] >= pins[name]["version"] and not unreleased:
            sys.exit(
                f"The figures of {name!r} have moved. Raise the examination's version, or give "
                "--unreleased if no release has had it."
            )
    lines = (f" {json.dumps(name)}: {json.dumps(one)}" for name, one in pins.items())
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    rewrite(unreleased="--unreleased" in sys.argv)
