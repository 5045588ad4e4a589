"""Character recognition by RapidOCR, on this machine. It needs the `ocr` extra.

Its network reads letters off the picture with no dictionary, so it seldom mends a spelling.
"""

import math
import re
import unicodedata
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from statistics import fmean, median
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from analyst_portal.onnx_runtime import quiet_runtime
from corpora_app.readers.scans.draft import DraftPage
from corpora_app.readers.scans.layout import Found, lay_out

_SURE = 0.9  # a word is doubtful if any of its characters is less probable
_EASY = 0.97  # the mean over a line
_WIDENING = 1.5
_FULL_WIDTH = re.compile("[\uff01-\uff5e]")
_MOST_LINES = 1000

Quadrilateral = NDArray[np.float32]  # four corners, clockwise from the top left


class _Read(NamedTuple):
    text: str
    probabilities: list[float]  # one for each character

    @property
    def ease(self) -> float:
        return fmean(self.probabilities)


def recogniser() -> str:
    return f"RapidOCR {version('rapidocr')}"


def recognise(picture: Image.Image, number: int = 1) -> tuple[Image.Image, DraftPage]:
    """Return the picture set upright and level, and the draft of its lines."""
    picture, boxes = _upright(picture)
    read = [_best_reading(picture, box) for box in boxes]
    slope = _slope(boxes)
    level = picture.rotate(slope, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    found = [
        _found(line, _turned(box, slope, picture.size, level.size))
        for line, box in zip(read, boxes, strict=True)
        if line.text.strip()
    ]
    return level, lay_out(number, level.size, found)


@cache
def _engine() -> Any:
    quiet_runtime()
    from rapidocr import RapidOCR

    models = files("rapidocr") / "models"
    return RapidOCR(
        params={
            # Given paths, it never downloads a model.
            "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
            "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
            "Det.limit_type": "max",
            "Det.limit_side_len": 2000,
            "Global.return_word_box": True,
            "Global.log_level": "critical",
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
        }
    )


def _detect(picture: Image.Image) -> list[Quadrilateral]:
    boxes = _engine()(picture, use_det=True, use_cls=False, use_rec=False).boxes
    return [] if boxes is None else list(boxes[:_MOST_LINES])


def _upright(picture: Image.Image) -> tuple[Image.Image, list[Quadrilateral]]:
    """A page on its side has tall lines, and one that is upside down reads badly."""
    boxes = _detect(picture)
    if sum(_width(box) - _height(box) for box in boxes) < 0:
        picture = picture.transpose(Image.Transpose.ROTATE_90)
        boxes = _detect(picture)
    inverted = picture.transpose(Image.Transpose.ROTATE_180)
    turned = [
        np.roll(np.array(picture.size, np.float32) - box, 2, axis=0) for box in reversed(boxes)
    ]
    if boxes and (ease := _ease(picture, boxes)) < _EASY and _ease(inverted, turned) > ease + 0.03:
        return inverted, _detect(inverted)
    return picture, boxes


def _ease(picture: Image.Image, boxes: list[Quadrilateral]) -> float:
    return fmean(_read(picture, box).ease for box in sorted(boxes, key=_width)[-3:])


def _best_reading(picture: Image.Image, box: Quadrilateral) -> _Read:
    """Small, blurred letters run together, and a doubled one is lost. Widening parts them."""
    plain = _read(picture, box)
    if plain.ease > _EASY:
        return plain
    return max(plain, _read(picture, box, _WIDENING), key=lambda read: read.ease)


def _read(picture: Image.Image, box: Quadrilateral, widening: float = 1) -> _Read:
    size = max(1, round(_width(box) * widening)), max(1, round(_height(box)))
    corners = box[[0, 3, 2, 1]].ravel().tolist()  # Pillow takes them the other way round
    strip = picture.transform(size, Image.Transform.QUAD, corners, Image.Resampling.BICUBIC)
    result = _engine().recognize_txt([np.asarray(strip)[:, :, ::-1]])
    return _Read(result.txts[0], result.word_results[0].confs)


def _width(box: Quadrilateral) -> float:
    return math.dist(box[0], box[1])


def _height(box: Quadrilateral) -> float:
    return math.dist(box[0], box[3])


def _slope(boxes: list[Quadrilateral]) -> float:
    """Return the degrees by which the long lines fall."""
    runs = [box[1] - box[0] for box in boxes if _width(box) > 6 * _height(box)]
    return median([math.degrees(math.atan2(down, across)) for across, down in runs] or [0])


def _turned(
    box: Quadrilateral, degrees: float, before: tuple[int, int], after: tuple[int, int]
) -> Quadrilateral:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    turned = (box - np.array(before) / 2) @ np.array([[cos, -sin], [sin, cos]])
    return np.asarray(turned + np.array(after) / 2, dtype=np.float32)


def _found(line: _Read, box: Quadrilateral) -> Found:
    text = line.text
    if not any(unicodedata.east_asian_width(character) == "W" for character in text):
        # The network also knows Chinese, and sometimes takes its commas for ours.
        text = _FULL_WIDTH.sub(lambda mark: unicodedata.normalize("NFKC", mark[0]), text)
    unsure = [
        word[0]
        for word in re.finditer(r"\S+", text)
        if min(line.probabilities[word.start() : word.end()]) < _SURE
    ]
    (left, top), (right, bottom) = box.min(axis=0).tolist(), box.max(axis=0).tolist()
    return Found(text.strip(), unsure, left, right, top, bottom, _height(box))
