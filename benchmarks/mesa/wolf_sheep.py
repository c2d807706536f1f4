"""Wolf-sheep on Mesa, by the rules in docs/models/wolf-sheep.md. It prints a line of JSON for each seed."""

from __future__ import annotations

import argparse
import gc
import json
import math
import time
from typing import ClassVar

from mesa import Model
from mesa.discrete_space import Cell, CellAgent, OrthogonalMooreGrid

SIDE = 100
REGROWTH_STEPS = 10
STEPS = 100
COUNTED_STEPS = (10, 25, 50, 100)


class Animal(CellAgent):
    founders: ClassVar[int]
    meal: ClassVar[int]
    fatal_below: ClassVar[int]
    birth_chance: ClassVar[float]

    def __init__(self, model: Pasture, cell: Cell, energy: float) -> None:
        super().__init__(model)
        self.cell = cell
        self.energy = energy

    def eat(self, cell: Cell) -> bool:
        raise NotImplementedError

    def step(self) -> None:
        self.cell = cell = self.cell.neighborhood.select_random_cell()
        self.energy += self.meal - 1 if self.eat(cell) else -1
        if self.energy < self.fatal_below:
            self.remove()
        elif self.model.random.random() < self.birth_chance:
            self.energy /= 2
            type(self)(self.model, cell, self.energy)


class Sheep(Animal):
    founders = 1000
    meal = 5
    fatal_below = 1
    birth_chance = 0.4

    def eat(self, cell: Cell) -> bool:
        if cell.edible_from > self.model.steps:
            return False
        cell.edible_from = self.model.steps + REGROWTH_STEPS
        return True


class Wolf(Animal):
    founders = 500
    meal = 13
    fatal_below = 0
    birth_chance = 0.2

    def eat(self, cell: Cell) -> bool:
        flock = [animal for animal in cell.agents if type(animal) is Sheep]
        if not flock:
            return False
        self.model.random.choice(flock).remove()
        return True


class Pasture(Model):
    def __init__(self, scale: float, seed: int) -> None:
        super().__init__(seed=seed)
        side = round(SIDE * math.sqrt(scale))
        self.grid = OrthogonalMooreGrid((side, side), torus=False, random=self.random)
        # Grass is the step from which a cell can be eaten, so it needs no agents and no pass over timers.
        self.grass = self.grid.create_property_layer("edible_from", default_value=1, dtype=int)
        for cell in self.grid.all_cells:
            if self.random.random() < 0.5:
                cell.edible_from += self.random.randint(1, REGROWTH_STEPS)
            # Mesa caches a cell's neighbours on first use, which would otherwise fall in the timed steps.
            _ = cell.neighborhood.cells
        for species in (Sheep, Wolf):
            for _ in range(round(species.founders * scale)):
                energy = self.random.randint(1, 2 * species.meal)
                species(self, self.grid.all_cells.select_random_cell(), energy)

    def step(self) -> None:
        self.agents_by_type[Sheep].shuffle_do("step")
        self.agents_by_type[Wolf].shuffle_do("step")

    def census(self) -> dict[str, int]:
        return {
            "sheep": len(self.agents_by_type[Sheep]),
            "wolf": len(self.agents_by_type[Wolf]),
            "grass": int((self.grass.data <= self.steps + 1).sum()),
        }


def run(scale: float, seed: int) -> dict[str, object]:
    pasture = Pasture(scale, seed)
    # Spares the garbage collector from walking the grid again and again.
    gc.freeze()
    updates, seconds, counts = 0, 0.0, {}
    for step in range(1, STEPS + 1):
        updates += len(pasture.agents)
        start = time.perf_counter()
        pasture.step()
        seconds += time.perf_counter() - start
        if step in COUNTED_STEPS:
            counts[step] = pasture.census()
    return {"seed": seed, "updates": updates, "step_seconds": seconds, "counts": counts}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scale", type=float, help="multiplies the area and the founders, by 1 to 1000")
    parser.add_argument("seeds", type=int, nargs="+")
    arguments = parser.parse_args()
    if not 1 <= arguments.scale <= 1000:
        parser.error("the scale must be from 1 to 1000")
    for seed in arguments.seeds:
        print(json.dumps(run(arguments.scale, seed)), flush=True)


if __name__ == "__main__":
    main()
