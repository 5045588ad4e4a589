"""The texts that a web process holds ready to search, and for how long."""

import gc
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TypeVar

from analyst_portal.refusal import Refusal
from attribution.analyses import plans, runs
from attribution.analyses.models import Analysis
from attribution.engine.caches import Caches
from attribution.engine.finding import Lookup
from attribution.engine.material import Text
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.search.concordance import Concordance, Search
from corpora_app.models import Case
from corpora_app.queries import material

MOST_SECONDS = 20  # that a page waits for a search
MOST_HELD = 2  # each is a whole case in memory
# Another process may destroy the case, so its texts go when nobody has asked for them lately.
IDLE_SECONDS = 300

_Answer = TypeVar("_Answer")


class Index:
    """Searches run in turn on a thread of its own, so that no page waits without limit."""

    def __init__(self, texts: list[Text], plan: Plan, caches: Caches) -> None:
        self._texts, self._plan, self._caches = texts, plan, caches
        self._thread = ThreadPoolExecutor(1)

    def search(self, lookup: Lookup) -> Search:
        return self.ask(lambda concordance: concordance.search(lookup))

    def ask(self, question: Callable[[Concordance], _Answer]) -> _Answer:
        asked = self._thread.submit(lambda: question(self._concordance))
        try:
            return asked.result(MOST_SECONDS)
        except TimeoutError:
            asked.cancel()
            raise Refusal(
                f"There was no answer within {MOST_SECONDS} seconds. A large case is indexed at "
                "its first search, and that carries on: try again shortly, or narrow the pattern."
            ) from None

    @cached_property
    def _concordance(self) -> Concordance:
        return Concordance(PreparedCase(self._texts, self._caches), self._plan)


_held: dict[Hashable, tuple[Index, threading.Timer]] = {}  # the one last used comes last
_lock = threading.RLock()


def index_of(case: Case, analysis: Analysis | None) -> Index:
    """Return the index of an analysis's frozen texts, or else of the case's current ones."""
    plan = analysis.plan if analysis else plans.next_plan(case)
    # The plan's settings can move a word to another category, and so change what is found.
    key: Hashable = (
        analysis.pk
        if analysis
        else (case.pk, material.stamp(case), case.blind, repr(plan.settings))
    )
    held = _held.get(key)
    index = held[0] if held else _load(case, analysis, plan)
    expiry = threading.Timer(IDLE_SECONDS, _release, [key])
    expiry.daemon = True
    with _lock:
        if earlier := _held.pop(key, None):
            earlier[1].cancel()
        _held[key] = index, expiry
        if len(_held) > MOST_HELD:
            _release(next(iter(_held)))
        expiry.start()
    return index


def _release(key: Hashable) -> None:
    with _lock:
        if key in _held:
            _held.pop(key)[1].cancel()
    gc.collect()  # which an idle process would never do


def _load(case: Case, analysis: Analysis | None, plan: Plan) -> Index:
    texts = analysis.texts() if analysis else runs.engine_texts(material.current_texts(case))
    if not texts:
        raise Refusal("There is nothing to search yet. Add texts to the case.")
    return Index(texts, plan, runs.caches(case))
