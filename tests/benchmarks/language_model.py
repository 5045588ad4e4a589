"""Time the language model alone, on one core, over some of `blogs-usual`.

python -m tests.benchmarks.language_model
"""

import time

from attribution.engine.language_model import models
from attribution.engine.language_model.reader import Reader
from attribution.engine.language_model.windows import windows
from attribution.engine.preparation.case import PreparedCase
from attribution.engine.threads import one_thread
from tests.shared import benchmark_case


def main():
    case = PreparedCase(benchmark_case("blogs-usual")[0])
    some = windows(case, case.views.plain).wording[:384]
    reader = Reader(models.ENGLISH)
    tokens = sum(len(reader._encode(part)) for window in some for part in window)
    with one_thread():
        start = time.process_time()
        for at in range(0, len(some), 128):
            reader.read(some[at : at + 128])
    print(f"{tokens / (time.process_time() - start):,.0f} tokens a second of CPU")


if __name__ == "__main__":
    main()
