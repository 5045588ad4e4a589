"""Time thorough mode: the model alone, and a usual case cold and on a corpus already read.

python -m tests.benchmarks.thorough
"""
