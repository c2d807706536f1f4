"""What a species is like, and the senses, observations and actions that it gets by default."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any, TypeAlias

from ecotone import _native

Rule: TypeAlias = str | dict[str, Any]
"""As in a scenario's `mind`."""

_COMPASS = {"east": "0", "south": "pi / 2", "west": "pi", "north": "-pi / 2"}


@dataclass(frozen=True)
class Species:
    """As the scenario has it, before it is controlled."""

    name: str
    founders: int
    mind: list[Rule]
    mates: bool
    has_sexes: bool
    has_hunger: bool
    has_thirst: bool
    has_health: bool
    food: list[str]
    carrion: list[str]
    """The species whose carcasses it eats."""
    enemies: list[str]
    senses: list[str]
    memories: list[str]
    layers: list[str]
    words: list[str]
    """All that its expressions can read."""

    @classmethod
    def of(cls, setup: _native.Setup) -> Species:
        return cls(**json.loads(setup.profile()))

    def free_name(self, name: str) -> str:
        """The name, with as many underscores after it as keep it from clashing with one of the scenario's."""
        taken = {word.split(".")[0] for word in self.words}
        while name in taken:
            name += "_"
        return name

    def added_senses(self) -> dict[str, dict[str, object]]:
        """Those that it gets if it declares none. They reach as far as its sight."""
        senses: dict[str, dict[str, object]] = {}
        if self.has_hunger and (self.food or self.carrion):
            senses["food"] = {"of": self.food, "carcasses": self.carrion}
        if self.has_thirst:
            senses["water"] = {"shores": True}
        if self.enemies:
            senses["danger"] = {"of": self.enemies}
        senses["kin"] = {"of": [self.name]}
        return {} if self.senses else {self.free_name(name): sense for name, sense in senses.items()}

    def default_observations(self) -> dict[str, str]:
        """Each is finite. Logarithms keep what has no common scale, such as a meter, near to what a learner expects."""
        own = {}
        for sense in self.senses or self.added_senses():
            # A count visits all in sight, which nobody should pay for who did not ask for the sense.
            if self.senses:
                own[f"{sense}.count"] = f"ln(1 + {sense}.count)"
            own[f"{sense}.nearness"] = f"1 / (1 + {sense}.distance)"
            for point, part in (("east", "cos"), ("south", "sin")):
                has_direction = f"{sense}.distance > 0 and {sense}.distance < infinity"
                own[f"{sense}.{point}"] = f"if({has_direction}, {part}(heading + {sense}.bearing), 0)"
        amounts = {"hunger": self.has_hunger, "thirst": self.has_thirst, "health": self.has_health, "age": True}
        own |= {name: f"ln(1 + max({name}, 0))" for name, has in amounts.items() if has}
        own |= {"female": "female"} if self.has_sexes else {}
        own |= {"x": "x / map.width", "y": "y / map.height", "heading_x": "heading_x", "heading_y": "heading_y"}
        own |= {f"memory.{name}": f"memory.{name}" for name in self.memories}
        return own | {f"layers.{name}": f"layers.{name}" for name in self.layers}

    def default_actions(self) -> dict[str, Rule]:
        """Resting, the compass and the built-in behaviours of its own mind."""
        actions: dict[str, Rule] = {"rest": "rest"}
        actions |= {point: {"steer": angle} for point, angle in _COMPASS.items()}
        for rule in self.mind:
            behaviour = rule if isinstance(rule, str) else rule.get("do")
            if behaviour and self._can(behaviour):
                actions[behaviour] = behaviour
        return actions

    def _can(self, behaviour: str) -> bool:
        """The usual mind has rules that some species have no use for."""
        needs = {"mate": self.mates, "eat": self.has_hunger, "drink": self.has_thirst, "flee": bool(self.enemies)}
        return needs.get(behaviour, True)
