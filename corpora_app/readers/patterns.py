"""Regular expressions that are compiled when first used. Most files need few of the readers'."""

import re
from typing import Any, cast


class _Deferred:
    def __init__(self, pattern: str, flags: int) -> None:
        self._arguments = pattern, flags

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(*self._arguments), name)
        setattr(self, name, found)
        return found


def deferred(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Use the result's own methods: the functions of `re` do not take it for a pattern."""
    return cast("re.Pattern[str]", _Deferred(pattern, flags))
