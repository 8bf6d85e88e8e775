"""Turns runs into figures, a table and a plot."""

import statistics
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional

import numpy as np
from matplotlib.figure import Figure

from rig.client import Report

Runs = dict[str, list[Report]]


@dataclass(frozen=True)
class Row:
    """`limit` bounds the figure, or its ratio to the same figure of the run `against`."""

    title: str
    run: str
    figure: str
    unit: str
    limit: Optional[float] = None
    against: str = ""
    divisor: float = 1


HORIZON, FRAME, UPDATE = "loading.horizon_s", "frames.median_ms", "frames.update_p99_ms"
SERVER_STEP = "server_thread.p99_ms"
ROWS = (
    Row("Horizon, cold", "pack-cold", HORIZON, "s", 1 / 10, against="surface-cold"),
    Row("Horizon, cold, whole world", "world", HORIZON, "s", 1),
    Row("Horizon on rejoining", "pack-rejoining", HORIZON, "s", 0.1),
    Row("Settled at 5 pixels, 1600×900, cold", "fine", "loading.settled_s", "s", 10),
    Row("Far terrain received for that", "fine", "far.bytes_received", "MB", 4, divisor=1e6),
    Row("Frame, whole world, defaults, 1280×720", "world", FRAME, "ms", 1 / 2, "luanti-190"),
    Row("Frame, whole world, 5 pixels", "world-fine", FRAME, "ms", 1 / 5, "luanti-1000"),
    Row("Frame, no grant, range 190", "near", FRAME, "ms", 1, "luanti-190"),
    Row("Update, 99th percentile, 80 nodes/s", "flight-80", UPDATE, "ms", 2),
    Row("Update, 99th percentile, 500 nodes/s", "flight-500", UPDATE, "ms", 2),
    Row("Memory, whole world, 5 pixels", "world-fine", "peak_rss_mb", "MB", 400),
    Row("Server thread per step, 99th percentile, filling", "fine", SERVER_STEP, "ms", 2),
    Row("Server thread per step, 99th percentile, 500 nodes/s", "flight-500", SERVER_STEP, "ms", 2),
    Row("Chat round trip, filling at 1 Mbit/s, 95th percentile", "chat", "chat.p95_s", "s", 0.3),
    Row("Chat round trip, worst", "chat", "chat.worst_s", "s"),
    Row("Version 1: horizon, cold", "surface-cold", HORIZON, "s"),
    Row("Version 1: horizon on rejoining", "surface-rejoining", HORIZON, "s"),
    Row("Version 1: settled, cold", "surface-cold", "loading.settled_s", "s"),
    Row("Luanti, range 190: frame", "luanti-190", FRAME, "ms"),
    Row("Luanti, range 190: memory", "luanti-190", "peak_rss_mb", "MB"),
    Row("Luanti, range 1,000: frame", "luanti-1000", FRAME, "ms"),
    Row("Luanti, range 1,000: memory", "luanti-1000", "peak_rss_mb", "MB"),
)
PLOTS = {"In flight": ("flight-80", "flight-500"),
         "At the fixed camera": ("world", "world-fine", "luanti-190", "luanti-1000")}


def samples(runs: Runs, run: str, row: Row) -> list[float]:
    values: list[Any] = runs.get(run, [])
    for key in row.figure.split("."):
        values = [value[key] for value in values]
    return [value / row.divisor for value in values]


def judge(runs: Runs, row: Row) -> Report:
    """The median of the repeats against the target. `met` is None where that cannot be told."""
    values, others = samples(runs, row.run, row), samples(runs, row.against, row)
    value = statistics.median(values)
    ratio = value / statistics.median(others) if others else None
    judged = ratio if row.against else value
    return {"title": row.title, "value": value, "unit": row.unit, "samples": values,
            "ratio": ratio, "against": row.against, "limit": row.limit,
            "met": None if judged is None or row.limit is None else bool(judged <= row.limit)}


def figures(runs: Runs) -> list[Report]:
    return [judge(runs, row) for row in ROWS if row.run in runs]


def short(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def table_row(figure: Report) -> str:
    values, limit = figure["samples"], figure["limit"]
    measured = f"{short(figure['value'])} {figure['unit']}"
    if len(values) > 1:
        measured += f" ({short(min(values))} to {short(max(values))} in {len(values)} runs)"
    bound = f"× {figure['against']}" if figure["against"] else figure["unit"]
    cells = [figure["title"], measured, "" if figure["ratio"] is None else short(figure["ratio"]),
             "" if limit is None else f"{limit:g} {bound}",
             {True: "yes", False: "**no**", None: ""}[figure["met"]]]
    return f"| {' | '.join(cells)} |"


def markdown(runs: Runs, notes: list[str]) -> str:
    unfinished = [f"{name} was still loading after {run['ran_s']:.0f} s, so it drew only part of "
                  "its range." for name, repeats in runs.items() for run in repeats
                  if run.get("still_loading")]
    return "\n".join(["| Figure | Measured | Ratio | Target, at most | Met |",
                      "|---|---|---|---|---|", *map(table_row, figures(runs)), "",
                      *(f"- {note}" for note in notes + unfinished), ""])


def plot_frames(runs: Runs, path: Path) -> None:
    panels = {title: present for title, names in PLOTS.items()
              if (present := [name for name in names if name in runs])}
    if not panels:
        return
    figure = Figure(figsize=(9, 3.2 * len(panels)), layout="constrained")
    for index, (title, names) in enumerate(panels.items()):
        axes = figure.add_subplot(len(panels), 1, index + 1)
        for name in names:
            each_ms = runs[name][-1]["frames"]["each_ms"]
            axes.plot(np.cumsum(each_ms) / 1000, each_ms, linewidth=1, label=name)
        axes.set(title=title, xlabel="seconds", ylabel="frame, ms", ylim=(0, None))
        axes.grid(alpha=0.3)
        axes.legend()
    figure.savefig(path, dpi=110)
