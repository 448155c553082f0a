"""Figures for the lesson on comparing models."""

from collections.abc import Mapping

import ipywidgets
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, PercentFormatter
from scipy.stats import binom

from evallib.plots.style import BLUE, GREY, INK, LIGHT_GREY, ORANGE, RED, SKY, new_figure, picture
from evallib.plots.widgets import explore, slider


@picture
def spread_by_size(scores: Mapping[int, np.ndarray], truth: float) -> tuple[Figure, str]:
    """Draw one model's accuracy on many test sets of each size.

    `scores` maps each size to the accuracies of its test sets, and `truth` is the true accuracy. The result
    is a `Picture`.

    >>> spread_by_size({100: np.array([0.86, 0.94]), 400: np.array([0.88, 0.92])}, 0.9)
    Picture(alt=...)
    """
    figure = new_figure("Four times the rows, half the spread", 7.5, 3.8)
    axes = figure.subplots()
    jitter = np.random.default_rng(0)
    for size, accuracies in scores.items():
        shown = accuracies[:300]
        axes.scatter(size * jitter.uniform(0.8, 1.25, len(shown)), shown, s=9, color=BLUE, alpha=0.35, lw=0)
    axes.axhline(truth, color=INK, linestyle="--", label=f"true accuracy, {truth:.3f}")
    axes.set(xscale="log", xlabel="Emails in the test set", ylabel="Accuracy (one dot a test set)")
    axes.set_xticks(list(scores), [f"{size:,}" for size in scores])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.legend(loc="lower right")
    return figure, "One model's accuracy on many test sets. The larger they are, the closer to the truth."


@picture
def lead_by_chance(hits_a: np.ndarray, hits_b: np.ndarray, size: int) -> tuple[Figure, str]:
    """Draw the lead of the better model, a, on many simulated test sets of `size` rows.

    `hits_a` and `hits_b` say for each row whether that model is right. The test sets are drawn from these
    rows. The result is a `Picture`.

    >>> lead_by_chance(np.arange(100) >= 2, np.arange(100) >= 4, 50)
    Picture(alt=...)
    """
    gains = hits_a.astype(int) - hits_b
    draws = np.random.default_rng(0).multinomial(
        size, np.bincount(gains + 1, minlength=3) / len(gains), 20_000
    )
    leads, counts = np.unique(draws[:, 2] - draws[:, 0], return_counts=True)
    shares = counts / counts.sum()
    title = f"On {size:,} emails, the better filter loses or ties in {shares[leads <= 0].sum():.0%} of tests"
    figure = new_figure(title, 7.5, 3.4)
    axes = figure.subplots()
    for part, colour, label in [(leads <= 0, RED, "loses or ties"), (leads > 0, SKY, "wins")]:
        axes.bar(100 * leads[part] / size, shares[part], 100 / size, color=colour, label=label)
    axes.axvline(100 * gains.mean(), color=INK, linestyle="--", label="true lead")
    axes.set(xlabel="Lead in accuracy (percentage points)", ylabel="Share of test sets", xlim=(-9, 13))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.legend(loc="upper right")
    return figure, f"A histogram of the lead over many test sets. {title}."


def explore_test_size(hits_a: np.ndarray, hits_b: np.ndarray) -> ipywidgets.VBox:
    """Show `lead_by_chance` with a slider for the size of the test set.

    `hits_a` and `hits_b` say for each row whether that model is right. The result is a widget, which works
    in a notebook.

    >>> explore_test_size(np.arange(100) >= 2, np.arange(100) >= 4)  # doctest: +SKIP
    """
    control = slider("Emails in the test set", 200, 50, 2000, 50)
    return explore(lambda size: lead_by_chance(hits_a, hits_b, int(size)), control)


@picture
def resampled_scores(scores: np.ndarray, low: float, high: float, title: str) -> tuple[Figure, str]:
    """Draw a histogram of resampled accuracies, with the interval from `low` to `high` marked.

    `scores` holds the accuracy on each resample, and needs at least two different values. The result is a
    `Picture` with the given `title`.

    >>> resampled_scores(np.array([0.7, 0.8, 0.8, 0.9]), 0.75, 0.85, "The score varies")
    Picture(alt=...)
    """
    figure = new_figure(title, 7.5, 3.4)
    axes = figure.subplots()
    values, counts = np.unique(scores.round(9), return_counts=True)
    inside = (values > low - 1e-9) & (values < high + 1e-9)
    for part, colour, label in [(inside, BLUE, "the interval"), (~inside, ORANGE, "the two tails")]:
        axes.bar(values[part], counts[part], 0.85 * np.diff(values).min(), color=colour, label=label)
    axes.set(xlabel="Accuracy on a resample", ylabel="Number of resamples")
    axes.legend(loc="upper left")
    return figure, f"A histogram of resampled accuracies, whose middle runs from {low:.3f} to {high:.3f}."


@picture
def coverage(low: np.ndarray, high: np.ndarray, truth: float, label: str, title: str) -> tuple[Figure, str]:
    """Draw one interval for each set of data, against the value that all of them aim at.

    `low` and `high` hold the ends of the intervals. `truth` is that value, and `label` is its name. The
    result is a `Picture` with the given `title`.

    >>> coverage(np.array([0.7, 0.85]), np.array([0.9, 0.95]), 0.8, "true accuracy", "One interval misses")
    Picture(alt=...)
    """
    figure = new_figure(title, 8, 3.5)
    axes = figure.subplots()
    covers, places = (low <= truth) & (truth <= high), np.arange(1, len(low) + 1)
    for part, colour, width, verb in [(covers, SKY, 2, "hold"), (~covers, RED, 3.5, "miss")]:
        axes.vlines(places[part], low[part], high[part], colour, lw=width, label=f"{part.sum()} {verb} it")
    axes.axhline(truth, color=INK, linestyle="--", linewidth=1, label=label)
    axes.set(xlabel="Set of emails", ylabel="Interval for the accuracy")
    axes.locator_params(axis="x", integer=True)
    figure.legend(loc="outside lower center", ncols=3)
    return figure, f"Of {len(low)} intervals side by side, {covers.sum()} hold the {label}."


@picture
def pairing(scores: Mapping[str, np.ndarray], title: str) -> tuple[Figure, str]:
    """Draw two models' accuracies on the same resamples, first separately and then in pairs.

    `scores` maps the two names to the accuracy on each resample. The result is a `Picture` with the given
    `title`.

    >>> pairing({"new": np.array([0.902, 0.906]), "old": np.array([0.9, 0.904])}, "The new model leads")
    Picture(alt=...)
    """
    (name_a, a), (name_b, b) = scores.items()
    figure = new_figure(title, 9, 3.9)
    apart, together = figure.subplots(1, 2)
    ends = min(a.min(), b.min()), max(a.max(), b.max())
    for (name, values), colour in zip(scores.items(), [BLUE, ORANGE]):
        edges = np.arange(ends[0], ends[1] + 0.003, 0.002) - 1e-6
        apart.hist(values, edges, color=colour, alpha=0.6, label=name)
    apart.set(title="Each on its own", xlabel="Accuracy on a resample", ylabel="Number of resamples")
    apart.legend(loc="upper left")
    apart.margins(y=0.25)
    together.fill_between(ends, ends[0], ends, color=LIGHT_GREY, linewidth=0)
    together.scatter(b, a, s=8, color=BLUE, alpha=0.35, linewidth=0)
    together.text(0.97, 0.04, f"{name_b} ahead", ha="right", transform=together.transAxes)
    together.text(0.03, 0.93, f"{name_a} ahead", transform=together.transAxes)
    together.set(title="In pairs: one dot a resample", xlim=ends, ylim=ends)
    together.set(xlabel=f"Accuracy, {name_b}", ylabel=f"Accuracy, {name_a}")
    return figure, (
        f"Two overlapping histograms, and the same scores in pairs: {name_a} is ahead in "
        f"{np.mean(a > b):.0%} of the resamples."
    )


@picture
def coin_tosses(heads: int, tosses: int, title: str) -> tuple[Figure, str]:
    """Draw the chance of each number of heads in `tosses` tosses of a fair coin.

    The outcomes that are at least as uneven as `heads` heads are marked. The result is a `Picture` with the
    given `title`.

    >>> coin_tosses(3, 4, "Three heads in four tosses are no surprise")
    Picture(alt=...)
    """
    figure = new_figure(title, 7.5, 3.4)
    axes = figure.subplots()
    counts = np.arange(tosses + 1)
    uneven = np.abs(counts - tosses / 2) >= abs(heads - tosses / 2)
    split = f"{heads} to {tosses - heads}"
    for part, colour, label in [
        (uneven, ORANGE, f"as uneven as {split}, or more"),
        (~uneven, SKY, "more even"),
    ]:
        axes.bar(counts[part], binom.pmf(counts[part], tosses, 0.5), color=colour, label=label)
    axes.set(xlabel=f"Heads in {tosses} tosses of a fair coin", ylabel="Chance", xticks=counts)
    axes.margins(y=0.25)
    axes.legend(loc="upper left", ncols=2)
    return figure, f"The chance of each number of heads, with both tails from {split} outwards marked."


@picture
def peeking(leads: np.ndarray, limit: np.ndarray, title: str) -> tuple[Figure, str]:
    """Draw the running lead in many contests, and mark where each first looks significant.

    `leads` has a row for each contest and a column for each step. `limit` holds, for each step, the size
    beyond which a lead looks significant. The result is a `Picture` with the given `title`.

    >>> peeking(np.array([[1, 2, 3], [1, 0, 1]]), np.array([2, 2.5, 2.9]), "One contest looks significant")
    Picture(alt=...)
    """
    figure = new_figure(title, 8, 3.8)
    axes = figure.subplots()
    tosses = np.arange(1, leads.shape[1] + 1)
    axes.fill_between(tosses, -limit, limit, color=LIGHT_GREY, alpha=0.6, lw=0, label="looks like luck")
    outside = np.abs(leads) > limit
    strays = outside.any(axis=1)
    axes.plot(tosses, leads[~strays].T, color=GREY, linewidth=0.6)
    axes.plot(tosses, leads[strays].T, color=RED, linewidth=1)
    first = outside[strays].argmax(axis=1)
    axes.plot(tosses[first], leads[strays, first], "o", color=INK, label="stop here, and publish")
    axes.set(xlabel="Rows won by either model so far", ylabel="Wins of a minus wins of b")
    axes.legend(loc="upper left")
    return (
        figure,
        f"The running lead in {len(leads)} even contests. {strays.sum()} look significant on the way.",
    )
