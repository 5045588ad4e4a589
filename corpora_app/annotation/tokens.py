"""Many texts as one run of tokens. Every feature is drawn from these arrays."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corpora_app.annotation import layout, sentences, tagger, tokeniser
from corpora_app.annotation.chunks import Chunks, number


class Tokens:
    """Arrays have an entry for each token. All but `ids` are worked out when first asked for."""

    texts: Sequence[str]  # as given
    language: str  # whose rules divide the words and sentences
    bounds: NDArray[np.intp]  # text t is tokens bounds[t]:bounds[t + 1]
    # The vocabulary: spelling and case as written, typography evened out.
    # Its order means nothing: break ties by spelling, never by id.
    forms: list[str]
    ids: NDArray[np.int32]  # into forms

    def __init__(self, texts: Sequence[str], cache_folders: Sequence[Path], language: str) -> None:
        self.texts, self.language = texts, language
        self.cache_folders = cache_folders  # where work on each text may be kept, if anywhere
        self._unwrapped = [layout.unpad(layout.unwrap(text)) for text in texts]
        self._chunks = Chunks(self._unwrapped, language)
        self.forms, self.bounds = self._chunks.forms, self._chunks.bounds
        self.ids = self._chunks.form_ids()

    @property
    def lower_forms(self) -> list[str]:
        return self._lowered[0]

    @cached_property
    def lower_ids(self) -> NDArray[np.int32]:
        """Into `lower_forms`."""
        return self._lowered[1][self.ids]

    @cached_property
    def is_word(self) -> NDArray[np.bool_]:
        """Whether it holds a letter or a digit, and is no emoticon."""
        return np.fromiter(map(tokeniser.is_word, self.forms), np.bool_, len(self.forms))[self.ids]

    @property
    def starts(self) -> NDArray[np.int32]:
        """With `ends`: a token is characters start:end of its own text, as that was given."""
        return self._placed[0]

    @property
    def ends(self) -> NDArray[np.int32]:
        return self._placed[1]

    @property
    def gaps(self) -> NDArray[np.uint8]:
        """The Gap that comes before it."""
        return self._placed[2]

    @cached_property
    def text_numbers(self) -> NDArray[np.int32]:
        return np.repeat(np.arange(len(self.texts), dtype=np.int32), np.diff(self.bounds))

    @cached_property
    def sentence_starts(self) -> NDArray[np.bool_]:
        return sentences.sentence_starts(self.forms, self.ids, self.gaps, self.language)

    @cached_property
    def stops(self) -> NDArray[np.bool_]:
        """Whether it is a mark that can end a sentence."""
        return sentences.stops(self.forms)[self.ids]

    @cached_property
    def open_ends(self) -> NDArray[np.bool_]:
        """Whether it ends a line, or its text, whose last sentence has no stop."""
        return sentences.open_ends(self.forms, self.ids, self.gaps)

    @cached_property
    def sentence_numbers(self) -> NDArray[np.int32]:
        """Counted through all the texts."""
        return np.cumsum(self.sentence_starts, dtype=np.int32) - np.int32(1)

    @cached_property
    def tags(self) -> NDArray[np.uint8]:
        """Into `tagset.TAGS`."""
        return self._recall_tags() if self.cache_folders else self._tag(slice(None))

    def wording(self, start: int, stop: int, longest: int | None = None) -> str:
        """Return tokens `start:stop` of one text as they were written, on one line."""
        body = self.texts[self.text_numbers[start]]
        # Spaces within a line are evidence, so every one is kept.
        lines = body[self.starts[start] : self.ends[stop - 1]].splitlines()
        line = " ".join(filter(None, map(str.strip, lines)))
        if longest is None or len(line) <= longest:
            return line
        # Half a word could be misread as a spelling.
        return line[: longest - 1].rsplit(" ", 1)[0].rstrip() + " …"

    @cached_property
    def _lowered(self) -> tuple[list[str], NDArray[np.int32]]:
        return number(map(str.lower, self.forms))

    @cached_property
    def _placed(self) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.uint8]]:
        spacing = layout.Spacing(self._unwrapped)
        starts, ends = self._chunks.spans(spacing.chunk_starts())
        gaps = spacing.gaps(starts)
        origins = np.repeat(spacing.text_starts, np.diff(self.bounds))
        return (starts - origins).astype(np.int32), (ends - origins).astype(np.int32), gaps

    def _tag(self, which: slice | NDArray[np.bool_]) -> NDArray[np.uint8]:
        starts = self.sentence_starts[which]
        return tagger.shipped().tag(*_as_in_treebank(self.forms, self.ids[which], starts), starts)

    def _recall_tags(self) -> NDArray[np.uint8]:
        """Only tags are kept: they cost the most to work out, and reveal no wording."""
        from corpora_app.annotation import cache

        files = {folder: folder / "tags.cache" for folder in self.cache_folders}
        known = {folder: cache.read(file) for folder, file in files.items()}
        keys = (cache.key(self.language + text) for text in self.texts)
        places = list(zip(self.cache_folders, keys, strict=True))
        found = [known[folder].get(key) for folder, key in places]
        new = [text for text, own in enumerate(found) if own is None]
        missing = np.isin(self.text_numbers, new)
        tags = np.empty(len(self.ids), dtype=np.uint8)
        tags[~missing] = np.frombuffer(b"".join(filter(None, found)), np.uint8)
        if missing.any():
            tags[missing] = self._tag(missing)
            for text in new:
                folder, key = places[text]
                known[folder][key] = tags[self.bounds[text] : self.bounds[text + 1]].tobytes()
            for folder in {self.cache_folders[text] for text in new}:
                cache.write(files[folder], known[folder])
        return tags


def _as_in_treebank(
    forms: list[str], ids: NDArray[np.int32], sentence_starts: NDArray[np.bool_]
) -> tuple[list[str], NDArray[np.int32]]:
    """Replace what the tagger never learnt: emoji, codes and sentences that are all in capitals."""
    familiar = [":)" if tokeniser.is_face(form) else tokeniser.stand_in(form) for form in forms]
    small = np.fromiter((form != form.upper() for form in forms), np.bool_, len(forms))
    firsts = np.flatnonzero(sentence_starts)
    in_capitals = np.repeat(
        ~np.logical_or.reduceat(small[ids], firsts), np.diff(firsts, append=len(ids))
    )
    shouted, places = np.unique(ids[in_capitals], return_inverse=True)
    ids = ids.copy()
    ids[in_capitals] = len(forms) + places
    lowered = ["I" if forms[n] == "I" else familiar[n].lower() for n in shouted.tolist()]
    return familiar + lowered, ids


def annotate(
    texts: Sequence[str], cache_folders: Sequence[Path] = (), language: str = "English"
) -> Tokens:
    """Tokenise the texts. No text's annotation depends on the others, or on what is cached."""
    return Tokens(texts, cache_folders, language)
