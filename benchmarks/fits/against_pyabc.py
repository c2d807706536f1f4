"""The posterior of experiments/moose-fit.toml, from Ecotone, from pyABC and from its likelihood.

`cargo xtask bench fits` runs it. They share only the counts: the other two get the model as the NumPy below.
"""

from __future__ import annotations

import json
import logging
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pyabc
from numpy.random import Generator
from numpy.typing import NDArray

EXPERIMENTS = Path(__file__).parents[2] / "experiments"
YEARS, BLOCKS, ERROR = 25, 8, 0.1
COUNTS = np.genfromtxt(EXPERIMENTS / "moose-counts.csv", delimiter=",", skip_header=2)[:YEARS, 1]
RUNS, PEER_RUNS = 20_000, 400_000
POINTS = {"low": 0.025, "median": 0.5, "high": 0.975}

SEEDS = range(1, 11)
"""The end of a long tail moves by about 5 % of the interval's width from one fit to the next, so ours are averaged."""

TOLERANCE = 0.15
"""The most by which a point may differ, as a share of the width of the other's 95 % interval."""


def summaries(counts: NDArray[np.float64]) -> dict[str, NDArray[np.float64]]:
    logarithms = np.log1p(counts[~np.isnan(COUNTS)])
    levels = [block.mean() for block in np.array_split(logarithms, BLOCKS)]
    return {"summaries": np.array([*levels, np.diff(logarithms).std()])}


def next_year(random: Generator, females: Any, males: Any, winter_loss: Any, crowding: Any) -> tuple[Any, Any]:
    """Takes numbers, or arrays of them."""
    of_each_sex = females * (males > 0) * 0.9 * np.exp(-(females + males) / crowding) / 2
    return (
        random.binomial(females + random.poisson(of_each_sex), 1 - winter_loss),
        random.binomial(males + random.poisson(of_each_sex), 1 - winter_loss),
    )


def model(random: Generator, settings: dict[str, float]) -> dict[str, NDArray[np.float64]]:
    females, males, alive = 20, 20, []
    for _ in range(YEARS):
        alive.append(females + males)
        females, males = next_year(random, females, males, settings["winter_loss"], math.exp(settings["log_crowding"]))
    return summaries(np.round(np.array(alive) * random.lognormal(0, ERROR, YEARS)))


def likelihood(random: Generator, winter_loss: float, crowding: float, particles: int = 1000) -> float:
    """By a bootstrap particle filter, which is unbiased, and up to a constant."""
    females, males, product = np.full(particles, 20), np.full(particles, 20), 1.0
    for count in COUNTS:
        if not np.isnan(count):
            weights = np.exp(-0.5 * (np.log(np.maximum(females + males, 1) / count) / ERROR) ** 2)
            product *= weights.mean()
            if product < 1e-30:
                return 0.0
            kept = random.choice(particles, particles, p=weights / weights.sum())
            females, males = females[kept], males[kept]
        females, males = next_year(random, females, males, winter_loss, crowding)
    return product


def quantiles(values: Any, weights: Any) -> list[float]:
    return list(np.quantile(values, list(POINTS.values()), weights=weights, method="inverted_cdf"))


def from_likelihood(draws: int = 20_000) -> dict[str, list[float]]:
    random = np.random.default_rng(1)
    values = {"winter_loss": random.uniform(0.01, 0.3, draws), "crowding": 100 * 10 ** random.random(draws)}
    weights = [likelihood(random, *own) for own in zip(*values.values(), strict=True)]
    return {name: quantiles(own, weights) for name, own in values.items()}


def from_pyabc(folder: str) -> tuple[dict[str, list[float]], int]:
    np.random.seed(1)
    prior = pyabc.Distribution(
        winter_loss=pyabc.RV("uniform", 0.01, 0.29), log_crowding=pyabc.RV("uniform", math.log(100), math.log(10))
    )
    # Learned summaries stand in for the regression adjustment, which pyABC does not have.
    learned = pyabc.sumstat.PredictorSumstat(pyabc.predictor.LinearPredictor(), fit_ixs={4})
    distance = pyabc.AdaptivePNormDistance(p=2, sumstat=learned)
    random = np.random.default_rng(1)
    fit = pyabc.ABCSMC(
        lambda settings: model(random, settings),
        prior,
        distance,
        population_size=1500,
        sampler=pyabc.SingleCoreSampler(),
    )
    fit.new(f"sqlite:///{folder}/pyabc.db", summaries(COUNTS))
    history = fit.run(max_total_nr_simulations=PEER_RUNS)
    draws, weights = history.get_distribution()
    values = {"winter_loss": draws["winter_loss"], "crowding": np.exp(draws["log_crowding"])}
    return {name: quantiles(own, weights) for name, own in values.items()}, history.total_nr_simulations


def from_ecotone(folder: str, seed: int) -> dict[str, list[float]]:
    words = ["fit", str(EXPERIMENTS / "moose-fit.toml"), "--runs", str(RUNS), "--seed", str(seed), "--json"]
    posterior = json.loads(subprocess.check_output([os.environ["ECOTONE"], *words], cwd=folder))["posterior"]
    return {key.removeprefix("parameters."): [own[point] for point in POINTS] for key, own in posterior.items()}


def largest_gap(ours: dict[str, list[float]], other: dict[str, list[float]]) -> float:
    return max(
        abs(a - b) / (points[2] - points[0])
        for name, points in other.items()
        for a, b in zip(ours[name], points, strict=True)
    )


def main() -> int:
    logging.getLogger("ABC").setLevel(logging.WARNING)
    with tempfile.TemporaryDirectory() as folder:
        fits = [from_ecotone(folder, seed) for seed in SEEDS]
        theirs, runs = from_pyabc(folder)
    ours = {name: list(np.mean([fit[name] for fit in fits], axis=0)) for name in theirs}
    rows = {
        f"Ecotone, the mean of {len(fits)} fits of {RUNS:,} runs": ours,
        f"pyABC {pyabc.__version__}, {runs:,} runs": theirs,
        "the likelihood": from_likelihood(),
    }
    print(f"| posterior | {' | '.join(ours)} | largest gap from that mean | from one fit |\n|---|---|---|---|---|")
    for source, other in rows.items():
        cells = " | ".join(f"{median:.3g} ({low:.3g} to {high:.3g})" for low, median, high in other.values())
        gaps = sorted(100 * largest_gap(fit, other) for fit in fits)
        print(f"| {source} | {cells} | {100 * largest_gap(ours, other):.0f} % | {gaps[0]:.0f} to {gaps[-1]:.0f} % |")
    return 0 if all(largest_gap(ours, other) < TOLERANCE for other in rows.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
