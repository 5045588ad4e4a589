"""Lines and points. Each series has a dash or a marker of its own as well as a colour."""

from typing import Any

from matplotlib.lines import Line2D

from attribution.engine.finding import Guide, Lines, Points, Series
from attribution.rendering.palette import Palette, Style
from attribution.rendering.svg.sheet import GREY, SIZE, Sheet, label, marker, widest

_DASHES: tuple[Any, ...] = ("-", (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.2, 1, 1.2)), (0, (8, 2)))
_MOST_LABELLED = 15
_SMALL = SIZE - 1


def draw(chart: Lines | Points, colours: Palette) -> Sheet:
    styles = colours.styles(chart.series)
    looks = [_look(chart, place, style) for place, style in enumerate(styles)]
    key = [
        (one.name, Line2D([], [], **look)) for one, look in zip(chart.series, looks, strict=True)
    ]
    height = 230 if isinstance(chart, Points) else 150
    sheet = Sheet(height, titles=(chart.x_title, chart.y_title), key=key if len(key) > 1 else ())
    for series, look in zip(chart.series, looks, strict=True):
        sheet.axes.plot(_across(series), series.values, zorder=3 + series.disputed, **look)
        if series.low and isinstance(chart, Lines):
            band = {"color": look["color"], "alpha": 0.15, "linewidth": 0}
            sheet.axes.fill_between(_across(series), series.low, series.high, **band)
        elif series.low:
            sheet.axes.vlines(_across(series), series.low, series.high, look["color"], lw=0.6)
    for guide in chart.guides:
        (sheet.axes.axvline if guide.axis == "x" else sheet.axes.axhline)(
            guide.at, color=GREY, linewidth=0.6, linestyle=(0, (3, 2))
        )
    sheet.numbers("x", all(x == int(x) for one in chart.series for x in _across(one)))
    sheet.numbers("y")
    # Among points, the disputed ones are apt to be on the right.
    _name_guides(sheet, chart.guides, "left" if isinstance(chart, Points) else "right")
    if isinstance(chart, Points):
        _name_points(sheet, [one for one in chart.series if one.disputed and one.labels])
    return sheet


def _across(series: Series) -> list[float]:
    return series.x or list(range(len(series.values)))


def _look(chart: Lines | Points, place: int, style: Style) -> dict[str, Any]:
    count = len(chart.series[place].values)
    look = {"color": style.colour, "marker": marker(style), "markeredgewidth": 0}
    if isinstance(chart, Points):
        if chart.series[place].disputed:  # hollow, so as to stand out in greyscale too
            look |= {"markerfacecolor": "white", "markeredgewidth": 1}
        return look | {"linestyle": "none", "markersize": 2.5 if count > 300 else 5}
    # Markers show where few values lie, and tell lines apart once the dashes have run out.
    marked = (count <= 25 and not chart.steps) or count == 1 or len(chart.series) > len(_DASHES)
    return look | {
        "linestyle": _DASHES[place % len(_DASHES)],
        "linewidth": 1.2,
        "drawstyle": "steps-post" if chart.steps else "default",
        "markersize": 4 if marked else 0,
        "markevery": count // 25 + 1,
    }


def _name_guides(sheet: Sheet, guides: list[Guide], side: str) -> None:
    paper = {"facecolor": "white", "linewidth": 0, "pad": 0.6}
    look: dict[str, Any] = {
        "size": _SMALL,
        "bbox": paper,
        "zorder": 5,
        "textcoords": "offset points",
    }
    for guide in guides:
        text = label(guide.label, 140, size=_SMALL)
        if guide.axis == "x":
            at, frame = (guide.at, 1.0), sheet.axes.get_xaxis_transform()
            sheet.axes.annotate(text, at, (-2, 0), frame, rotation=90, ha="right", va="top", **look)
        else:
            at, frame = (float(side == "right"), guide.at), sheet.axes.get_yaxis_transform()
            sheet.axes.annotate(
                text, at, (3 * (side == "left"), 2), frame, ha=side, va="bottom", **look
            )


def _name_points(sheet: Sheet, named: list[Series]) -> None:
    """Label the disputed texts, each where it covers neither another label nor another text."""
    points = [p for one in named for p in zip(_across(one), one.values, one.labels, strict=True)]
    if len(points) > _MOST_LABELLED:
        return
    sheet.axes.autoscale_view()
    places = [sheet.axes.transData.transform((x, y)) for x, y, _ in points]
    taken = [(x - 2, y - 2, 4.0) for x, y in places]  # left, bottom and length
    for (x, y, name), (across, up) in zip(points, places, strict=True):
        text = label(name, 80, size=_SMALL)
        length = widest([text], _SMALL)
        for right, rise in ((4, -2), (-4 - length, -2), (-length / 2, 6), (-length / 2, -10)):
            left, bottom = across + right, up + rise
            clear = all(
                abs(bottom - low) >= _SMALL or left > start + span or start > left + length
                for start, low, span in taken
            )
            if clear and sheet.axes.bbox.x0 < left < sheet.axes.bbox.x1 - length:
                taken.append((left, bottom, length))
                sheet.axes.annotate(
                    text, (x, y), (right, rise), textcoords="offset points", size=_SMALL, zorder=5
                )
                break
