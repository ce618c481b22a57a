"""Draws the plots of docs/performance.md into `build/`."""

from pathlib import Path

STYLES = {"ours": "o-", "cells": "o--", "sort": "k:"}


def plot(
    name: str, times: dict[float, dict[str, float]], labels: dict[str, str], **words: str
) -> None:
    """`times` has, for each place on the x axis, the seconds of those that were timed there."""
    from matplotlib.figure import Figure

    figure = Figure((6.4, 3.8), layout="constrained")
    axes = figure.add_subplot(ylabel="seconds", **words)
    for runner, label in labels.items():
        points = [(x, each[runner]) for x, each in times.items() if runner in each]
        axes.loglog(*zip(*points, strict=True), STYLES.get(runner, "s-"), label=label, markersize=4)
    axes.grid(alpha=0.3)
    axes.legend()
    Path("build").mkdir(exist_ok=True)
    figure.savefig(f"build/{name}.png", dpi=110)
