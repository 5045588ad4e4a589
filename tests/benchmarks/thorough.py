"""Time thorough mode: the model alone, and a usual case cold and on a corpus already read.

python -m tests.benchmarks.thorough
"""

import tempfile
import time
from pathlib import Path

from attribution.engine.analysis import analyse
from attribution.engine.caches import Caches
from attribution.engine.language_model import models
from attribution.engine.language_model.reader import Reader
from attribution.engine.language_model.windows import windows
from attribution.engine.plan import Plan
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.threads import one_thread
from tests.shared import benchmark_case
