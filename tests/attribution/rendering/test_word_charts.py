import io
import zipfile

import docx
import pytest

from attribution.engine.finding import Bars, Grid, Guide, Lines, Series
from attribution.rendering import word_charts
from attribution.rendering.palette import Palette

BARS = Bars(
    ["=1+1", "<Bob> & \x00"],
    [Series("=SUM(A1)", [2.5, 4], low=[2, 1], high=[3, 4.25])],
    horizontal=True,
    caption="Rates",
)
LINES = Lines([Series("Ann", [0, 1], [-2, 2])], [Guide("x", 1.5, "bound")], caption="Curve")


def saved(*charts):
    word, content = docx.Document(), io.BytesIO()
    for chart in charts:
        word_charts.add(word.add_paragraph().add_run(), chart, Palette(["Ann"]), "What it shows")
    word.save(content)
    return zipfile.ZipFile(content)


def test_each_chart_is_word_s_own_with_its_whiskers_and_guides():
    file = saved(BARS, LINES)
    bars, lines = (file.read(f"word/charts/chart{n}.xml").decode() for n in (1, 2))
    # The whiskers reach 0.5 and 0.25 above the bars, and 0.5 and 3 below.
    assert "<c:barChart>" in bars and all(f"v>{one}</" in bars for one in (0.5, 0.25, 3))
    assert "<c:scatterChart>" in lines and "<c:v>bound</c:v>" in lines
    assert file.read("word/document.xml").count(b'descr="What it shows"') == 2


def test_a_name_stays_text_in_the_chart_s_workbook():
    book = zipfile.ZipFile(io.BytesIO(saved(BARS).read("word/embeddings/data1.xlsx")))
    sheet, words = (book.read(f"xl/{name}.xml") for name in ("worksheets/sheet1", "sharedStrings"))
    assert b"<f>" not in sheet and b'<c r="B2"><v>2.5</v>' in sheet
    assert b"=1+1" in words and b"=SUM(A1)" in words


@pytest.mark.parametrize(
    "chart",
    [
        Grid(["a"], ["b"], [[1]], caption=""),
        Lines([Series("band", [1, 2], low=[0, 1], high=[2, 3])], caption=""),
        Bars(["name"] * 99, [Series("", [1] * 99)], horizontal=True, caption=""),
        Bars([], [Series("", [])], horizontal=True, caption=""),
    ],
)
def test_what_word_cannot_draw_stays_a_picture(chart):
    assert not word_charts.is_native(chart)
