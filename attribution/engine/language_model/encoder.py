"""The first layers of a RoBERTa model, in arithmetic that every processor does alike.

A sum of floats depends on its order, and so on the processor and the batch. Here every long sum
is of whole numbers small enough to be exact. The rest is single IEEE operations and two tables.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open
from scipy.special import ndtr

from analyst_portal.onnx_runtime import quiet_runtime

Floats = NDArray[np.float32]
_Weights = Callable[[str], Floats]

LONGEST = 128  # tokens in a window
_STEPS = 32  # whatever is multiplied is a whole number of steps, and this many make 1
_HEADS = 12
_FIRST_POSITION = 2  # RoBERTa counts from after its padding token
# Without VNNI, x86 adds two products in 16 bits, which weights of over 7 bits could overflow.
_LARGEST_WEIGHT = 63
# A 32-bit float is exact to 2 ** 24: above 511 * 511 * 64 in a head, and 511 * 255 * LONGEST.
_LARGEST_ATTENDED, _LARGEST_SHARE = 511, 255

_GELU_FROM = -4 * _STEPS
_GELU_AT = np.arange(_GELU_FROM, 32 * _STEPS)
_GELU = np.rint(_GELU_AT * ndtr(_GELU_AT / _STEPS)).astype(np.float32)
_DECAY = np.rint(_LARGEST_SHARE * np.exp(-np.arange(8 * _STEPS) / _STEPS)).astype(np.float32)


class Encoder:
    def __init__(self, file: Path, layers: int) -> None:
        stored: Any = safe_open(file, "numpy")

        def under(prefix: str) -> _Weights:
            return lambda name: stored.get_tensor(f"roberta.{prefix}.{name}")

        embeddings = under("embeddings")
        # Masked text uses few of the words, whose table is much of the file.
        words = stored.get_slice("roberta.embeddings.word_embeddings.weight")
        self._word = cache(lambda token: words[token : token + 1][0])
        places = embeddings("position_embeddings.weight")[_FIRST_POSITION:]
        self._places = places + embeddings("token_type_embeddings.weight")
        self._norm = _Norm(embeddings, "LayerNorm")
        self._layers = [_Layer(under(f"encoder.layer.{number}")) for number in range(layers)]

    def sums(self, windows: NDArray[np.intp], members: Floats) -> Floats:
        """Return every layer's positive activations, in steps, summed over groups of tokens.

        `windows` is windows by tokens. `members` is windows by groups by tokens, and 1 or 0.
        The result is windows by groups by layers by units.
        """
        count, length = windows.shape
        words = np.array([self._word(token) for token in windows.ravel().tolist()])
        states = self._norm((words + np.tile(self._places[:length], (count, 1))) * _STEPS)
        found = []
        for layer in self._layers:
            states = layer.attend(states, length)
            activations = layer.activate(states)
            found.append(members @ np.maximum(activations, 0).reshape(count, length, -1))
            if layer is not self._layers[-1]:
                states = layer.output(states, activations)
        return np.stack(found, axis=2)


class _Layer:
    def __init__(self, weights: _Weights) -> None:
        parts = (f"attention.self.{part}" for part in ("query", "key", "value"))
        self._project = _Dense(weights, *parts)
        self._mix = _Dense(weights, "attention.output.dense")
        self._mixed_norm = _Norm(weights, "attention.output.LayerNorm")
        self._widen = _Dense(weights, "intermediate.dense")
        self._narrow = _Dense(weights, "output.dense", lowest=int(_GELU.min()))
        self._output_norm = _Norm(weights, "output.LayerNorm")

    def attend(self, states: Floats, length: int) -> Floats:
        size = states.shape[1] // _HEADS
        found = np.rint(self._project(np.rint(states))).clip(-_LARGEST_ATTENDED, _LARGEST_ATTENDED)
        query, key, value = found.reshape(-1, length, 3, _HEADS, size).transpose(2, 0, 3, 1, 4)
        logits = query @ key.swapaxes(2, 3)
        behind = (logits.max(axis=3, keepdims=True) - logits) / np.float32(_STEPS * size**0.5)
        shares = _DECAY.take(np.rint(behind).astype(np.intp), mode="clip")
        mixed = np.rint(shares @ value / shares.sum(axis=3, keepdims=True))
        return self._mixed_norm(states + self._mix(mixed.swapaxes(1, 2).reshape(states.shape)))

    def activate(self, states: Floats) -> Floats:
        places = self._widen(np.rint(states))
        places += np.float32(0.5 - _GELU_FROM)
        return np.asarray(_GELU.take(places.astype(np.intp), mode="clip"))

    def output(self, states: Floats, activations: Floats) -> Floats:
        return self._output_norm(states + self._narrow(activations))


class _Dense:
    """A dense layer on whole numbers, nearly all of which fit the byte that starts at `lowest`."""

    def __init__(self, weights: _Weights, *names: str, lowest: int = -128) -> None:
        matrix = np.concatenate([weights(f"{name}.weight") for name in names]).T
        self._scales = np.abs(matrix).max(axis=0) / np.float32(_LARGEST_WEIGHT)
        self._matrix = np.rint(matrix / self._scales).astype(np.int8, order="C")
        self._bias = np.concatenate([weights(f"{name}.bias") for name in names]) * _STEPS
        self._lowest, self._multiply = lowest, _byte_product(self._matrix, -lowest)

    def __call__(self, rows: Floats) -> Floats:
        held = rows.clip(self._lowest, self._lowest + 255)
        # A few columns are far larger than the rest (Dettmers et al. 2022, "LLM.int8()").
        large = np.flatnonzero((held != rows).any(axis=0))
        excess = rows[:, large] - held[:, large]
        held -= self._lowest
        found = self._multiply(held.astype(np.uint8))
        if len(large):
            found += excess @ self._matrix[large].astype(np.float32)
        found *= self._scales
        found += self._bias
        return found


class _Norm:
    def __init__(self, weights: _Weights, name: str) -> None:
        self._gain, self._bias = (weights(f"{name}.{part}") * _STEPS for part in ("weight", "bias"))

    def __call__(self, rows: Floats) -> Floats:
        fine = np.rint(rows * _STEPS).astype(np.float64)
        mean = fine.mean(axis=1, keepdims=True)
        variance = np.einsum("ij,ij->i", fine, fine)[:, None] / rows.shape[1] - mean * mean
        found: Floats = rows - (mean / _STEPS).astype(np.float32)
        found /= np.sqrt(variance / _STEPS**2 + 1e-5 * _STEPS**2).astype(np.float32)
        found *= self._gain
        found += self._bias
        return found


def _byte_product(matrix: NDArray[np.int8], zero: int) -> Callable[[NDArray[np.uint8]], Floats]:
    """NumPy has no quick product of bytes, so ONNX Runtime does this one step."""
    onnxruntime = quiet_runtime()
    graph = helper.make_graph(
        [
            helper.make_node("MatMulInteger", ["rows", "matrix", "zero"], ["whole"]),
            helper.make_node("Cast", ["whole"], ["product"], to=TensorProto.FLOAT),
        ],
        "product",
        [helper.make_tensor_value_info("rows", TensorProto.UINT8, [None, len(matrix)])],
        [helper.make_tensor_value_info("product", TensorProto.FLOAT, [None, matrix.shape[1]])],
        [
            numpy_helper.from_array(matrix, "matrix"),
            numpy_helper.from_array(np.array(zero, np.uint8), "zero"),
        ],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    session = onnxruntime.InferenceSession(
        model.SerializeToString(), options, ["CPUExecutionProvider"]
    )
    return lambda rows: session.run(None, {"rows": rows})[0]
