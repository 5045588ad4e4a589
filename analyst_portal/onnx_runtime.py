"""The one way to load ONNX Runtime, which two optional extras use."""

import os
from importlib import import_module
from types import ModuleType


def quiet_runtime() -> ModuleType:
    # It reports its use to Microsoft unless this is set before it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    return import_module("onnxruntime")
