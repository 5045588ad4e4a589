"""Bar and line charts as Word's own, each with its data in a workbook, so that it can be edited.

python-docx has no charts. python-pptx writes them, in the format that Word and PowerPoint share.
"""

import io
from typing import Any, TypeGuard

import xlsxwriter
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.part import Part
from docx.oxml import parse_xml as word_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt
from docx.text.run import Run
from pptx.chart.chart import Chart as Drawn
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE, XL_LEGEND_POSITION, XL_TICK_LABEL_POSITION
from pptx.enum.dml import MSO_LINE
from pptx.opc.oxml import serialize_part_xml
from pptx.oxml import parse_xml
from xlsxwriter.utility import xl_cell_to_rowcol

from attribution.engine.finding import Bars, Chart, Lines, Series
from attribution.rendering.lettering import printable
from attribution.rendering.palette import NEUTRALS, Palette
from attribution.rendering.pdf.tables import ROOM

_MOST_SERIES = 10
_HEIGHT, _TALLEST = 220, 600  # points
_DASHES = MSO_LINE.SOLID, MSO_LINE.DASH, MSO_LINE.ROUND_DOT, MSO_LINE.DASH_DOT
_CHART = "http://schemas.openxmlformats.org/drawingml/2006/chart"


def is_native(chart: Chart) -> TypeGuard[Bars | Lines]:
    """Word has no dendrogram, shaded matrix, stepped line, or band round a line."""
    if not (isinstance(chart, Bars | Lines) and 0 < len(chart.series) <= _MOST_SERIES):
        return False
    if isinstance(chart, Bars):
        return bool(chart.categories) and _height(chart) <= _TALLEST
    return not chart.steps and all(one.values[1:] and not one.low for one in chart.series)


def add(run: Run, chart: Bars | Lines, colours: Palette, description: str) -> None:
    drawn = _bars(chart, colours) if isinstance(chart, Bars) else _lines(chart, colours)
    drawn.has_title, drawn.font.size = False, Pt(8)
    drawn.has_legend = len(chart.series) > 1 or bool(isinstance(chart, Lines) and chart.guides)
    if drawn.has_legend:
        drawn.legend.position, drawn.legend.include_in_layout = XL_LEGEND_POSITION.TOP, False
    sideways = isinstance(chart, Bars) and chart.horizontal
    titles = [chart.x_title, chart.y_title][:: -1 if sideways else 1]
    for axis, title in zip((drawn.category_axis, drawn.value_axis), titles, strict=True):
        axis.tick_label_position = XL_TICK_LABEL_POSITION.LOW
        if title:
            words = axis.axis_title.text_frame.paragraphs[0].add_run()
            words.text, words.font.size, words.font.bold = printable(title), Pt(8), False
    if sideways:  # its categories run downwards, which would put the figures on top
        drawn.value_axis.tick_label_position = XL_TICK_LABEL_POSITION.HIGH
    drawn.value_axis.major_gridlines.format.line.color.rgb = _colour(NEUTRALS[2])
    height = _height(chart) if isinstance(chart, Bars) else _HEIGHT
    _embed(run, drawn._chartSpace, height, description)


def _height(chart: Bars) -> int:
    sideways = 70 + len(chart.categories) * (9 + 7 * len(chart.series))
    return sideways if chart.horizontal else _HEIGHT


def _colour(code: str) -> Any:
    return RGBColor.from_string(code[1:].upper())  # type: ignore[no-untyped-call]


def _drawn(data: Any, kind: XL_CHART_TYPE) -> Any:
    return Drawn(parse_xml(data.xml_bytes(kind)), None)  # type: ignore[no-untyped-call]


def _bars(chart: Bars, colours: Palette) -> Any:
    data: Any = CategoryChartData()  # type: ignore[no-untyped-call]
    data.categories = list(map(printable, chart.categories))
    for one in chart.series:
        data.add_series(printable(one.name), one.values)
    kinds = XL_CHART_TYPE.COLUMN_CLUSTERED, XL_CHART_TYPE.BAR_CLUSTERED
    drawn = _drawn(data, kinds[chart.horizontal])
    drawn.category_axis.reverse_order = chart.horizontal
    plot = drawn.plots[0]
    plot.gap_width, plot.vary_by_categories = 40, False
    styles = colours.styles(chart.series)
    for series, one, style in zip(plot.series, chart.series, styles, strict=True):
        each = zip(series.points, colours.bar_colours(chart) or (), strict=False)
        for shape, colour in [(series, style.colour), *each]:
            shape.format.fill.solid()
            shape.format.fill.fore_color.rgb = _colour(colour)
        series.invert_if_negative = False
        if one.low:
            series._element.cat.addprevious(_whiskers(one))
    # Word's own scale may start above 0, or cut a whisker short.
    ends = [value for one in chart.series for value in (*one.values, *one.low, *one.high)]
    if min(ends) >= 0:
        drawn.value_axis.minimum_scale = 0
    if any(one.high for one in chart.series) and max(ends) > 0:
        drawn.value_axis.maximum_scale = 1.05 * max(ends)
    return drawn


def _whiskers(series: Series) -> Any:
    def reach(ends: list[float]) -> str:
        lengths = (abs(end - value) for end, value in zip(ends, series.values, strict=True))
        points = "".join(f'<pt idx="{n}"><v>{one}</v></pt>' for n, one in enumerate(lengths))
        return f'<numLit><ptCount val="{len(ends)}"/>{points}</numLit>'

    return parse_xml(
        f'<errBars xmlns="{_CHART}"><errBarType val="both"/><errValType val="cust"/>'
        f'<noEndCap val="1"/><plus>{reach(series.high)}</plus><minus>{reach(series.low)}</minus>'
        "</errBars>"
    )


def _lines(chart: Lines, colours: Palette) -> Any:
    """A guide is drawn as one more line, from one side of the data to the other."""
    lines = [(one.name, one.x or range(len(one.values)), one.values) for one in chart.series]
    across = [x for _, places, _ in lines for x in places]
    up = [y for one in chart.series for y in one.values]
    for guide in (one for one in chart.guides if one.label or one.at):
        name, twice = guide.label or f"{guide.at:g}", [guide.at] * 2
        if guide.axis == "x":
            lines.append((name, twice, [min(up), max(up)]))
        else:
            lines.append((name, [min(across), max(across)], twice))
    data: Any = XyChartData()  # type: ignore[no-untyped-call]
    for name, *points in lines:
        series = data.add_series(printable(name))
        for x, y in zip(*points, strict=True):
            series.add_data_point(x, y)
    drawn = _drawn(data, XL_CHART_TYPE.XY_SCATTER_LINES_NO_MARKERS)
    styles = colours.styles(chart.series)
    for number, series in enumerate(drawn.plots[0].series):
        line, is_guide = series.format.line, number >= len(styles)
        line.color.rgb = _colour(NEUTRALS[0] if is_guide else styles[number].colour)
        line.width, line.dash_style = Pt(0.6 if is_guide else 1.4), _DASHES[number % len(_DASHES)]
    return drawn


def _workbook(space: Any) -> bytes:
    """Write the cells to which the chart refers. python-pptx would make a formula of "=A1"."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for cells in space.iter(f"{{{_CHART}}}strRef", f"{{{_CHART}}}numRef"):
            row, column = xl_cell_to_rowcol(cells[0].text.partition("!")[2].partition(":")[0])
            for down, value in enumerate(cells.iter(f"{{{_CHART}}}v")):
                if cells.tag.endswith("strRef"):
                    sheet.write_string(row + down, column, value.text or "")
                else:
                    sheet.write_number(row + down, column, float(value.text))
    return content.getvalue()


def _embed(run: Run, space: Any, height: int, description: str) -> None:
    document, package = run.part, run.part.package
    assert package
    name = package.next_partname("/word/embeddings/data%d.xlsx")
    workbook = Part(name, CONTENT_TYPE.SML_SHEET, _workbook(space), package)
    part = Part(package.next_partname("/word/charts/chart%d.xml"), CONTENT_TYPE.DML_CHART)
    space.get_or_add_externalData().rId = part.relate_to(workbook, RELATIONSHIP_TYPE.PACKAGE)
    part._blob = serialize_part_xml(space)
    link, number = document.relate_to(part, RELATIONSHIP_TYPE.CHART), document.next_id
    inline: Any = word_xml(
        f"<wp:inline {nsdecls('wp', 'a', 'c', 'r')}>"
        f'<wp:extent cx="{Pt(ROOM)}" cy="{Pt(height)}"/>'
        f'<wp:docPr id="{number}" name="Chart {number}"/>'
        f'<a:graphic><a:graphicData uri="{_CHART}"><c:chart r:id="{link}"/>'
        "</a:graphicData></a:graphic></wp:inline>"
    )
    inline[1].set("descr", description)
    run._r.add_drawing(inline)
