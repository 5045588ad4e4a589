"""What is counted in messages, and how two sets of counts are compared.

Nothing that is counted depends on capitals, or on a word that carries subject matter.
"""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from attribution.engine.examinations.common.rounding import rounded
from attribution.engine.examinations.habits.choices import Choice, matches, usual_choices
from attribution.engine.features.tally import Counts
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.search.matching import Matcher, Positions
from attribution.engine.search.patterns import literal
from attribution.engine.thresholds import TAKEOVER_CONCENTRATIONS, TAKEOVER_WORD_WEIGHT

Floats = NDArray[np.float64]

_PUNCTUATION = ".,;:!?-()…"  # other symbols, and which emoji is used, go with the subject
_CAPITALS = re.compile(r"\[case:|(?<!\S)=")  # the two ways in which a pattern can ask for them
_UNSEEN = 0.3  # uses granted to every form, so that none is impossible


def asks_for_capitals(pattern: str) -> bool:
    return bool(_CAPITALS.search(pattern))


def _of_capitals(choice: Choice) -> bool:
    return any(asks_for_capitals(form.pattern) for form in choice.forms)


def _small_words(case: PreparedCase) -> list[list[int]]:
    """Return the lower forms of style words and marks. Those that masking merges go together."""
    tokens, view = case.tokens, case.views.grammar
    types = np.zeros(len(tokens.lower_forms), np.intp)
    kept = ~case.views.masked  # a listed word is masked where it is a name
    types[tokens.lower_ids[kept]] = view.types[kept]
    groups: dict[str, list[int]] = {}
    for number in np.unique(tokens.lower_ids[kept]).tolist():
        form = tokens.lower_forms[number]
        if form in case.style_words or not form.strip(_PUNCTUATION):
            groups.setdefault(view.spellings[types[number]], []).append(number)
    return [groups[spelling] for spelling in sorted(groups)]


class Forms:
    """The forms of each listed choice; then, as one more choice, each small word and all others.

    Arrays of counts have a last axis of forms.
    """

    def __init__(self, case: PreparedCase, plan: Plan) -> None:
        from scipy.sparse import csr_array

        tokens, words = case.tokens, _small_words(case)
        choices = [choice for choice in usual_choices(case.english) if not _of_capitals(choice)]
        self.patterns = [form.pattern for choice in choices for form in choice.forms]
        self.listed = len(self.patterns)
        matcher = Matcher(tokens, plan)
        starts = [matches(case, matcher, pattern)[0] for pattern in self.patterns]
        self.patterns += [
            "|".join(sorted(literal(tokens.lower_forms[n]) for n in group)) for group in words
        ]
        column = np.full(len(tokens.lower_forms), len(self.patterns))
        for number, group in enumerate(words, self.listed):
            column[group] = number
        rows = np.concatenate([*starts, np.arange(len(tokens.ids))])
        listed = np.repeat(np.arange(self.listed), [len(found) for found in starts])
        columns = np.concatenate([listed, column[tokens.lower_ids]])
        shape = (len(tokens.ids), len(self.patterns) + 1)
        self._at = csr_array((np.ones(len(rows), np.bool_), (rows, columns)), shape)

        sizes = [*(len(choice.forms) for choice in choices), len(words) + 1]
        self.choice_of = np.repeat(np.arange(len(sizes)), sizes)
        self._firsts = np.cumsum([0, *sizes[:-1]], dtype=np.intp)
        self._is_listed = np.arange(shape[1]) < self.listed
        self._weights = np.where(self._is_listed, 1, TAKEOVER_WORD_WEIGHT)

    def count(self, stretches: Sequence[Positions]) -> Counts:
        """Return stretches of tokens by forms."""
        width = len(self.choice_of)
        return np.array([np.bincount(self._at[one].indices, minlength=width) for one in stretches])

    def places(self, form: int, stretch: Positions) -> Positions:
        found: Positions = stretch[self._at[stretch][:, [form]].nonzero()[0]]
        return found

    def occasions(self, counts: Counts | Floats) -> Floats:
        """Replace each form's count with that of all the forms of its choice."""
        sums = np.add.reduceat(counts, self._firsts, axis=-1, dtype=np.float64)
        return np.asarray(sums[..., self.choice_of])

    def terms(self, earlier: Counts, later: Counts) -> Floats:
        """Return each form's term of the log-likelihood statistic G² (Dunning 1993)."""
        from scipy.special import rel_entr

        both = earlier + later
        expected = both * self.occasions(later) / np.maximum(self.occasions(both), 1)
        return rounded(2 * (rel_entr(later, expected) + rel_entr(earlier, both - expected)))

    def difference(self, earlier: Counts, later: Counts) -> Floats:
        """Return how unlike the earlier counts the later are, by this project's own measure."""
        # The logarithm stops one burst from outweighing many shifts. Chance gives terms of about 1.
        damped = np.log(np.maximum(self.terms(earlier, later), 1)) * self._weights
        return rounded(damped[..., :-1].sum(axis=-1))

    def change_before(self, earlier: Counts, parts: Counts) -> Floats:
        """Return, for each part, the log Bayes factor for new habits from that part to the end.

        Each choice is Dirichlet-multinomial. New habits are drawn loosely round the earlier ones.
        """
        usual = np.add(earlier, _UNSEEN, dtype=np.float64)
        loose = np.where(self._is_listed, *TAKEOVER_CONCENTRATIONS) * usual / self.occasions(usual)
        after = np.cumsum(parts[::-1], axis=0)[::-1]
        changed = self._evidence(after[0] - after, usual) + self._evidence(after, loose)
        return rounded(np.subtract(changed, self._evidence(after[:1], usual)))

    def _evidence(self, counts: Counts, prior: Floats) -> Floats:
        from scipy.special import gammaln

        total, firsts = self.occasions(prior), self._firsts
        forms = (gammaln(counts + prior) - gammaln(prior)) * self._weights
        ends = self.occasions(counts)[:, firsts] + total[firsts]
        choices = (gammaln(ends) - gammaln(total[firsts])) * self._weights[firsts]
        return np.asarray(forms.sum(axis=1) - choices.sum(axis=1))
