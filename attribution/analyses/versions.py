"""The software behind a run. It needs no Django, so that a replication can ask too."""

import platform
from importlib.metadata import entry_points, version
from importlib.util import find_spec

from analyst_portal import __version__
from attribution.engine.analysis import ENGINE_VERSION

# Those whose code can move a number.
_LIBRARIES = (
    "numpy",
    "scipy",
    "scikit-learn",
    "nltk",
    "regex",
    "py3langid",
    "pystemmer",
    "stopwordsiso",
)
_THOROUGH = ("onnxruntime", "tokenizers")


def software_versions(thorough: bool = False) -> dict[str, str]:
    plug_ins = (point.dist for point in entry_points(group="whilst.scorers"))
    return {
        "whilst": __version__,
        "engine": ENGINE_VERSION,
        "python": platform.python_version(),
        **{name: version(name) for name in _LIBRARIES},
        **{name: version(name) for name in _THOROUGH if thorough and find_spec(name)},
        **{package.name: package.version for package in plug_ins if package},
    }
