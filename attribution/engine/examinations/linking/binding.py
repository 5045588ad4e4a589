"""The small words, marks and spellings that a group's texts share and the others mostly lack."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from attribution.engine.examinations.linking.figures import Feature
from attribution.engine.material import Sample
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.preparation.pieces import cuts, spread
from attribution.engine.search.concordance import line_at
from corpora_app.annotation import Gap

_Tokens = tuple[str, ...]
_Uses = dict[_Tokens, list[range]]  # the tokens of each use

_MOST_ROWS, _MOST_OF_A_GROUP, _FEWEST_OF_A_GROUP = 30, 8, 2
_MOST_WRITERS = 50  # who stand for the others, where all the texts are one group
_LEAST_INSIDE, _LEAST_GAP = 0.5, 0.4  # the share of a group that has it, and above the others'
_SHORT = 3  # letters
_CONTEXT = 18  # characters on each side of an example
_UNTELLING = {".", ")", "]"}


def binding(
    case: PreparedCase, samples: Mapping[int, Sample], groups: Sequence[list[int]], texts: int
) -> list[Feature]:
    """`samples` holds what was compared of each placed text, out of so many `texts`."""
    uses = {text: _uses(case, sample) for text, sample in samples.items()}
    others = [] if len(groups) > 1 else [_uses(case, s) for s in _outside(case, samples)]
    everywhere = Counter(tokens for own in [*uses.values(), *others] for tokens in own)
    joined = [group for group in groups if len(group) > 1][: _MOST_ROWS // _FEWEST_OF_A_GROUP]
    found: dict[_Tokens, Feature] = {}
    for number, group in enumerate(joined):
        inside = Counter(tokens for text in group for tokens in uses[text])
        rest = len(uses) + len(others) - len(group)
        gaps = {
            # With nothing to compare, a word that everybody uses would come first.
            tokens: has / len(group) - (everywhere[tokens] - has) / max(rest, 1)
            for tokens, has in inside.items()
            if has >= max(2, _LEAST_INSIDE * len(group)) and (rest or _odd(case, tokens))
        }
        totals = {tokens: sum(len(uses[text].get(tokens, ())) for text in group) for tokens in gaps}
        taken: set[str] = set()
        room = len(found) + min(_MOST_OF_A_GROUP, _MOST_ROWS // len(joined), len(group) ** 2)
        ranks = {t: (-round(gaps[t], 9), _plainness(case, t), -totals[t], len(t), t) for t in gaps}
        for tokens in sorted(gaps, key=ranks.__getitem__):
            if gaps[tokens] < _LEAST_GAP or len(found) == room:
                break
            if taken.isdisjoint(tokens) and tokens not in found:
                taken.update(tokens)
                each = [len(uses.get(text, {}).get(tokens, ())) for text in range(texts)]
                outside = everywhere[tokens] - inside[tokens], rest
                first = next(text for text in group if each[text])
                use = uses[first][tokens][0]
                line = line_at(case, use.start, use.stop, _CONTEXT)
                example = first, line.number or 0, "".join(line.quotation)
                wording = _as_written(line.quotation[1])
                found[tokens] = Feature(list(tokens), wording, number, each, example, outside)
    return list(found.values())


def _as_written(wording: str) -> str:
    """Capitals are not compared, but "I" must not be quoted as "i"."""
    return re.sub(r"\w+", lambda word: "I" if word[0] == "I" else word[0].lower(), wording)


def _outside(case: PreparedCase, samples: Mapping[int, Sample]) -> list[Sample]:
    """Return a text of the usual length by each of some reference authors."""
    length = int(np.median([sample.words for sample in samples.values()]))
    authors = spread(case.reference, _MOST_WRITERS)
    return [text for author in authors for text in cuts(case.scored(author.whole), length, 1)]


def _plainness(case: PreparedCase, tokens: _Tokens) -> int:
    """To a reader, "evryone" says more than "upon" does, and "upon" more than "has"."""
    return 0 if _odd(case, tokens) else 1 if len(max(tokens, key=len)) > _SHORT else 2


def _odd(case: PreparedCase, tokens: _Tokens) -> bool:
    """Whether it is a non-standard spelling, or a mark that plain prose can do without."""
    spellings = case.once(
        _odd,
        lambda: {
            case.tokens.lower_forms[form]
            for form in np.unique(case.tokens.lower_ids[case.views.non_standard]).tolist()
        },
    )
    word = tokens[0]
    return len(tokens) == 1 and (word in spellings or not (word[-1].isalnum() or word in ",?'\""))


def _uses(case: PreparedCase, sample: Sample) -> _Uses:
    """Find its unmasked words and marks, alone and in twos."""
    tokens, at = case.tokens, sample.positions
    forms = [tokens.lower_forms[form] for form in tokens.lower_ids[at].tolist()]
    spaced, words = tokens.gaps[at] != Gap.NONE, tokens.is_word[at]
    # A contraction is two tokens, but a reader looks for one word.
    starts = np.flatnonzero(spaced | ~words | ~np.append(False, words[:-1]))
    masked = np.logical_or.reduceat(case.views.masked[at], starts).tolist()
    follows = (np.diff(at, prepend=-1) == 1) & ~tokens.sentence_starts[at]
    found: _Uses = defaultdict(list)
    before: _Tokens = ()
    places = at.tolist()
    for (start, stop), hidden in zip(pairwise([*starts.tolist(), len(at)]), masked, strict=True):
        own = () if hidden or forms[start] in _UNTELLING else tuple(forms[start:stop])
        end = places[stop - 1] + 1
        if own:
            found[own].append(range(places[start], end))
        if own and before and follows[start]:
            found[before + own].append(range(places[start - len(before)], end))
        before = own
    return dict(found)
