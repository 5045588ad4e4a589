"""A case's texts, prepared once for every route and every examination."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from typing import TypeVar, cast
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from analyst_portal.wording import natural
from attribution.engine.caches import Caches
from attribution.engine.material import Role, Sample, Text, TextSet
from attribution.engine.preparation import copies, masking, units
from attribution.engine.preparation.edges import edges
from attribution.engine.preparation.languages import word_list
from attribution.engine.preparation.ordering import by_subject
from attribution.engine.preparation.repeats import Repeat, Repeats
from attribution.engine.preparation.sharing import Sharing
from attribution.engine.thresholds import CORPUS_SHARE, CORPUS_WRITERS, LARGELY, SHORTEST_DISPUTED
from corpora_app.annotation import annotate
from corpora_app.annotation.language import main_language

_Derived = TypeVar("_Derived")


class PreparedCase:
    """Decides which texts are copies, which are independent, and what is masked or not scored.

    Texts and authors are put in an order that their wording and dates alone decide, so that no
    result can depend on names or on the order of upload. Sort by name for display.
    """

    def __init__(self, texts: Iterable[Text], caches: Caches | None = None) -> None:
        self.caches = caches
        given = _ordered(list(texts))
        # Sources are kept apart from `texts` and `tokens`, so that nothing can be fitted on them.
        self.sources = [text for text in given if text.role == "source" and text.has_wording]
        ordered = [text for text in given if text.role != "source"]
        aliases = copies.candidates_in_reference(ordered)
        self._annotate(ordered, aliases)
        # A near copy shows only once the texts are annotated. It is rare, so they are done again.
        if more := self._near_copies_of_candidates():
            self._annotate(ordered, aliases | more)
        self.unit_numbers = units.unit_numbers(self.texts, self.repeats.pairs)
        self.candidates = self._text_sets("known")
        self.reference = self._text_sets("reference")
        self.disputed = sorted(self._text_sets("disputed"), key=lambda one: natural(one.name))
        self._derived: dict[Hashable, object] = {}

    def _annotate(self, texts: list[Text], aliases: Mapping[str, str]) -> None:
        self.texts, self.left_out = copies.without_copies(texts, aliases)
        bodies = [text.body for text in self.texts]
        undisputed = [text.body for text in self.texts if text.role != "disputed"]
        # That of the known and reference texts; of the disputed ones if there are none.
        self.detected_language = main_language(undisputed or bodies)
        folders = list(map(self.caches.folder, self.texts)) if self.caches else []
        self.tokens = annotate(bodies, folders, self.language)
        self.repeats = Repeats(self.tokens, len(undisputed))

    def _near_copies_of_candidates(self) -> dict[str, str]:
        owners = (
            {self.texts[n].role: self.texts[n].owner for n in (pair.first, pair.second)}
            for pair in self.contested
        )
        return {found["reference"]: found["known"] for found in owners if len(found) == 2}

    def _text_sets(self, role: Role) -> list[TextSet]:
        numbers: dict[str, list[int]] = {}
        for number, text in enumerate(self.texts):
            if text.role == role:
                numbers.setdefault(text.owner, []).append(number)
        return [self._text_set(name, own) for name, own in numbers.items()]

    def _text_set(self, name: str, numbers: list[int]) -> TextSet:
        bounds = self.tokens.bounds
        samples = [Sample(self.tokens, np.arange(bounds[n], bounds[n + 1])) for n in numbers]
        grouped: dict[int, list[Sample]] = {}
        for number, sample in zip(numbers, samples, strict=True):
            grouped.setdefault(self.unit_numbers[number], []).append(sample)
        joined = [Sample.join(unit) if unit[1:] else unit[0] for unit in grouped.values()]
        return TextSet(name, [self.texts[n] for n in numbers], samples, numbers, joined)

    def once(self, key: Hashable, make: Callable[[], _Derived]) -> _Derived:
        """Return what several examinations need, working it out only for the first."""
        if key not in self._derived:
            self._derived[key] = make()
        return cast(_Derived, self._derived[key])

    @property
    def contested(self) -> list[Repeat]:
        """Pairs of near copies under two authors."""
        pairs = self.repeats.pairs
        return [p for p in pairs if p.share >= LARGELY and not units.one_author(self.texts, p)]

    @cached_property
    def sharing(self) -> Sharing:
        return Sharing(self.texts, self.sources, self.tokens, self.english)

    @cached_property
    def edges(self) -> NDArray[np.bool_]:
        """Which tokens are in a greeting, a sign-off, a footer or a device's line."""
        able = sum(len(author.units) > 1 for author in self.reference)
        apart = able >= max(CORPUS_WRITERS, CORPUS_SHARE * (able + len(self.candidates)))
        return edges(self.texts, self.tokens, self._borrowed, apart)

    @cached_property
    def _borrowed(self) -> NDArray[np.bool_]:
        return np.asarray(self.repeats.repeated | self.sharing.taken)

    @cached_property
    def unscored(self) -> NDArray[np.bool_]:
        """Which tokens a ratio passes over, since they may not be their writer's own."""
        doubtful = [number for pair in self.contested for number in (pair.first, pair.second)]
        contested = np.isin(self.tokens.text_numbers, doubtful)
        return np.asarray(self.edges | self._borrowed | contested)

    def scored(self, sample: Sample) -> Sample:
        unscored = self.unscored[sample.positions]
        return Sample(self.tokens, sample.positions[~unscored]) if unscored.any() else sample

    def scored_text(self, disputed: TextSet) -> Sample:
        """Where too little would be left for a ratio, the whole text serves for the ranking."""
        scored = self.once(("scored", disputed), lambda: self.scored(disputed.whole))
        return scored if scored.words >= SHORTEST_DISPUTED else disputed.whole

    def scored_units(self, author: TextSet) -> list[Sample]:
        """Return them by date, or else by subject, so that folds lie apart as cases do."""

        def ordered() -> list[Sample]:
            found = [scored for unit in author.units if (scored := self.scored(unit)).words]
            return found if all(text.date for text in author.texts) else by_subject(found)

        return self.once(("units", author), ordered)

    @property
    def language(self) -> str:
        """Slang and very short texts defeat the detector, and are taken for English."""
        return self.detected_language or "English"

    @property
    def english(self) -> bool:
        return self.language == "English"

    @cached_property
    def style_words(self) -> frozenset[str]:
        """The words that say least about a subject, which masking keeps."""
        if self.english:
            return masking.topic_free_words()
        if listed := word_list(self.language):
            return frozenset(listed.heads)
        writers = [*self.candidates, *self.reference] or self.disputed
        return masking.common_words([unit for writer in writers for unit in writer.units])

    @property
    def common_words(self) -> frozenset[str] | None:
        """The style words, if they come from this case's texts and not from the language alone."""
        return None if self.english or word_list(self.language) else self.style_words

    @property
    def views(self) -> masking.Views:
        return masking.views(self.tokens, self.common_words)


def _ordered(texts: list[Text]) -> list[Text]:
    """Order by date and wording; and two authors' equal texts by all else that each wrote."""
    texts = sorted(texts, key=lambda text: (text.date, text.body))
    hashes: defaultdict[tuple[str, str], int] = defaultdict(int)
    for text in texts:
        body = text.body.encode("utf-8", "surrogatepass")
        hashes[text.role, text.owner] = crc32(body, hashes[text.role, text.owner])
    return sorted(
        texts,
        key=lambda t: (
            t.role == "disputed",
            t.date,
            t.body,
            t.role,
            hashes[t.role, t.owner],
            t.exhibit,  # before the thread, which the portal and the command line name differently
            t.thread,
            t.name,
        ),
    )
