"""Where work is kept between runs. No result depends on what is found there."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from attribution.engine.material import Text


@dataclass(frozen=True)
class Caches:
    case: Path
    # The folders of the library corpora that the case draws on, by their exhibits' SHA-256.
    corpora: Mapping[str, Path] = field(default_factory=dict)

    def folder(self, *texts: Text) -> Path:
        """Work on one corpus's texts alone is kept with it, for other cases to find."""
        folders = {self.corpora.get(text.exhibit, self.case) for text in texts}
        return folders.pop() if len(folders) == 1 else self.case
