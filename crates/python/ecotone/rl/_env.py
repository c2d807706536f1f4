"""The environment: agents that come and go, and the dicts that PettingZoo's parallel API passes."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import compress
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from ecotone import _arguments, _native
from ecotone._arguments import MAX_COUNT, MAX_THREADS, Time
from ecotone._errors import Error, InputError, warn
from ecotone._source import Map, Scenario, Source
from ecotone.rl._mind import OWN_MIND
from ecotone.rl._task import Actions, Observations, Rewards, Task

Observation: TypeAlias = NDArray[np.float32]
Action: TypeAlias = SupportsIndex | None
Infos: TypeAlias = dict[str, dict[str, Any]]

_LARGEST = float(np.finfo(np.float32).max)
_MOST_AGENTS = 10_000_000

# The last columns of what is read, after the observations.
_ALIVE, _GAIN = -2, -1


@dataclass(frozen=True)
class _Animals:
    """Some of the controlled species, in order of id."""

    ids: NDArray[np.int64]
    values: NDArray[np.float64]
    """A row for each, of the task's expressions."""

    def __getitem__(self, rows: NDArray[np.bool_] | slice) -> _Animals:
        return _Animals(self.ids[rows], self.values[rows])

    def __add__(self, later: _Animals) -> _Animals:
        return _Animals(np.concatenate([self.ids, later.ids]), np.concatenate([self.values, later.values]))

    def observations(self) -> Observation:
        return self.values[:, :_ALIVE].astype(np.float32)


class Env(ParallelEnv[str, Observation, Action], EzPickle):
    """A scenario in which each animal of one species is an agent. The other species keep their own minds.

    A newborn joins `agents` at the end of the step in which it is born. A death is a termination, and the end of the
    run is a truncation. `set`, `map`, `scale` and `threads` are as for `ecotone.run`.

    Args:
        scenario: A built-in name, the path of a TOML file, or a dict of what such a file would hold.
        control: The species.
        observations: Expressions, as a list or by name. By default its senses and its own state.
        actions: Rules as in a `mind`, as a list or by name. By default resting, the four points of the compass and the
            built-in behaviours of its own mind.
        reward: An expression for those who live through a step, or a dict with any of "alive" (the same), "gain" (an
            expression whose rise counts), "birth" and "death" (numbers). By default {"alive": 1, "birth": 1}.
        ticks_per_step: How long an action lasts.
        until: When an episode ends. By default, at the scenario's own length.
        max_agents: Only the first so many animals become agents, and `possible_agents` is then fixed.
    """

    metadata = {"name": "ecotone_v0", "render_modes": []}  # noqa: RUF012
    render_mode = None

    def __init__(
        self,
        scenario: Scenario,
        control: str,
        *,
        observations: Observations | None = None,
        actions: Actions | None = None,
        reward: Rewards | None = None,
        ticks_per_step: SupportsIndex = 1,
        until: Time | None = None,
        max_agents: SupportsIndex | None = None,
        set: Mapping[str, object] | None = None,
        map: Map | None = None,
        scale: float | None = None,
        threads: int | None = None,
    ) -> None:
        EzPickle.__init__(
            self,
            scenario,
            control,
            observations=observations,
            actions=actions,
            reward=reward,
            ticks_per_step=ticks_per_step,
            until=until,
            max_agents=max_agents,
            set=set,
            map=map,
            scale=scale,
            threads=threads,
        )
        self._ticks = _arguments.whole("ticks_per_step", ticks_per_step, 1, MAX_COUNT)
        self._max_agents = _arguments.optional_whole("max_agents", max_agents, 1, _MOST_AGENTS)
        self._threads = _arguments.optional_whole("threads", threads, 1, MAX_THREADS) or os.cpu_count() or 1
        self._task = task = Task(Source.of(scenario, set, map, scale), control, observations, actions, reward)
        self._end = task.setup.end(_arguments.time(until))
        if self._end == 0:
            raise InputError("an episode must last at least a tick; give a later `until`")
        if max_agents is not None or self._ticks > 1:
            self._need_own_mind("animals without an action")
        warn(task.warnings, depth=1)

        self.observation_names = list(task.observations)
        """What each number of an observation is."""
        self.action_names = list(task.actions)
        """What each action does."""
        self.run_seed: int | None = None
        """The seed of the present episode, with which `reset` starts it again."""
        self.agents = []
        self.possible_agents = self._names(0, self._max_agents or max(task.species.founders, 1))

        # All agents share them, so that one seed fixes the samples of those who are yet to be born.
        self._observation_space: Box[np.float32] = Box(-_LARGEST, _LARGEST, (len(task.observations),), np.float32)
        self._action_space: Discrete[np.int64] = Discrete(len(task.actions))
        self._seeds = np.random.default_rng()
        self._episode: _native.Episode | None = None

    def observation_space(self, agent: str | None = None) -> Box[np.float32]:
        """It is the same for every agent."""
        return self._observation_space

    def action_space(self, agent: str | None = None) -> Discrete[np.int64]:
        """It is the same for every agent."""
        return self._action_space

    @property
    def observation_spaces(self) -> dict[str, Box[np.float32]]:  # type: ignore[override]
        return dict.fromkeys(self.possible_agents, self._observation_space)

    @property
    def action_spaces(self) -> dict[str, Discrete[np.int64]]:  # type: ignore[override]
        return dict.fromkeys(self.possible_agents, self._action_space)

    @property
    def time(self) -> float:
        """In the scenario's unit."""
        return self._begun().status()[0]

    @property
    def alive(self) -> dict[str, int]:
        """The head count of each species."""
        return dict(self._begun().alive())

    @property
    def digest(self) -> str:
        """A hash of the whole present state."""
        return self._begun().digest()

    def reset(
        self, seed: SupportsIndex | None = None, options: Mapping[str, object] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Starts an episode. A seed fixes it, and those that later calls start without one. It takes no `options`.

        If the species has no founders, the world is played until its first members come.
        """
        seed = _arguments.optional_whole("seed", seed, 0, _native.MAX_SEED)
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self.run_seed = int(self._seeds.integers(_native.MAX_SEED)) if seed is None else seed
        self.agents, task = [], self._task
        expressions = [text for _, text in task.expressions]
        self._episode = episode = task.setup.start(self.run_seed, self._end, task.memory, expressions, self._threads)
        warn(episode.warnings, depth=1)

        while not self.alive[task.species.name] and not episode.status()[1]:
            episode.step(b"", b"", 1)
        if episode.status()[1]:
            raise InputError(
                f"with seed {self.run_seed} there is no `{task.species.name}` to control before the run ends, "
                f"at time {self.time:g}\n  help: give it `founders`"
            )

        self._named, self._last_id, self._ended = 0, -1, frozenset[str]()
        if self._max_agents is None:
            self.possible_agents.clear()
        self._animals, names = self._enlist(self._read())
        self._check(self._animals, names)
        self.agents, self._acting = list(names), names
        return dict(zip(names, self._animals.observations(), strict=True)), _infos(names, self._animals)

    def step(
        self, actions: Mapping[str, Action]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Plays a step, given an action for each of `agents`. None leaves an agent to its species' own mind.

        The five dicts have each agent that acted, and each newborn.
        """
        episode, reward = self._begun(), self._task.reward
        if not self.agents:
            raise Error("the episode is over; call reset() to start another")
        chosen = self._numbers(actions)
        # An error or Ctrl-C from here on ends the episode.
        self.agents, before = [], self._animals
        fates = episode.step(before.ids.tobytes(), chosen.tobytes(), self._ticks)
        stopped, living = episode.status()[1], self._read()

        survives = np.isin(before.ids, living.ids, assume_unique=True)
        # The dead keep their last observation.
        after = _Animals(before.ids, before.values.copy())
        after.values[survives] = living.values[np.searchsorted(living.ids, before.ids[survives])]
        newborn, new_names = self._enlist(living[: 0 if stopped else None])
        everyone, names = after + newborn, self._acting + new_names
        self._check(everyone, names)

        parents = np.sort(np.array(fates["parents"], np.int64))
        young = np.searchsorted(parents, before.ids, "right") - np.searchsorted(parents, before.ids, "left")
        earned = after.values[:, _ALIVE] + (after.values[:, _GAIN] - before.values[:, _GAIN])
        rewards = np.where(survives, earned, reward.death) + reward.birth * young

        terminated = np.pad(~survives, (0, len(new_names)))
        truncated = ~terminated & bool(stopped)
        infos = _infos(names, everyone)
        for name in compress(names, terminated):
            infos[name]["cause"] = fates["causes"][infos[name]["id"]]
        for name in compress(names, truncated):
            infos[name]["stopped"] = stopped

        goes_on = ~(terminated | truncated)
        self._animals, self._acting = everyone[goes_on], list(compress(names, goes_on))
        self.agents, self._ended = list(self._acting), frozenset(compress(names, ~goes_on))
        return (
            dict(zip(names, everyone.observations(), strict=True)),
            dict(zip(names, np.pad(rewards, (0, len(new_names))).tolist(), strict=True)),
            dict(zip(names, terminated.tolist(), strict=True)),
            dict(zip(names, truncated.tolist(), strict=True)),
            infos,
        )

    def close(self) -> None:
        """Frees the world."""
        self.agents, self._episode = [], None

    def _begun(self) -> _native.Episode:
        if self._episode is None:
            raise Error("there is no episode yet; call reset() first")
        return self._episode

    def _names(self, first: int, count: int) -> list[str]:
        return [f"{self._task.species.name}_{number}" for number in range(first, first + count)]

    def _read(self) -> _Animals:
        ids, values = self._begun().read()
        columns = len(self._task.expressions)
        return _Animals(np.frombuffer(ids, np.int64), np.frombuffer(values, np.float64).reshape(-1, columns))

    def _enlist(self, living: _Animals) -> tuple[_Animals, list[str]]:
        """Makes agents of those who are new, as far as there is room. Ids only grow."""
        room = None if self._max_agents is None else self._max_agents - self._named
        new = living[living.ids > self._last_id][:room]
        names = self._names(self._named, len(new.ids))
        self._named += len(names)
        self._last_id = int(new.ids.max(initial=self._last_id))
        if self._max_agents is None:
            self.possible_agents.extend(names)
        return new, names

    def _check(self, animals: _Animals, names: list[str]) -> None:
        """A NaN or an infinity would spread through a learner's weights without a word."""
        is_usable = np.abs(animals.values) <= _LARGEST
        if not is_usable.all():
            row, column = np.argwhere(~is_usable)[0]
            raise InputError(
                f"{self._task.expressions[column][0]} is {animals.values[row, column]:g} for {names[row]} "
                f"at time {self.time:g}, and must be a finite 32-bit number\n"
                "  help: guard it, as in min(food.distance, sight) or if(n > 0, total / n, 0)"
            )

    def _need_own_mind(self, who: str) -> None:
        if not self._task.mind.keeps_own:
            raise InputError(
                f"{who} follow their own mind, but its rules and the actions are over {_native.MAX_RULES} together\n"
                f"  help: give fewer `actions`, or a shorter animals.{self._task.species.name}.mind in `set`"
            )

    def _numbers(self, actions: Mapping[str, Action]) -> NDArray[np.int64]:
        """The action of each agent, in their order. Those of agents who ended in the last step are passed over."""
        if not isinstance(actions, Mapping):
            raise InputError(f"`actions` must be a dict with an action for each agent, but is {actions!r:.80}")
        try:
            given = [actions[name] for name in self._acting]
        except KeyError as error:
            remedy = "give one to each of `agents`, which takes in the newborn; None leaves one to its own mind"
            raise InputError(f"{error.args[0]} has no action\n  help: {remedy}") from None
        if len(actions) > len(given) and (strangers := actions.keys() - self._acting - self._ended):
            raise InputError(f"{min(strangers, key=str)!r} has an action, but is not one of `agents`")

        if all(issubclass(kind, np.integer) or kind is int for kind in {*map(type, given)}):
            numbers = np.array(given)
            if numbers.min() >= 0 and numbers.max() < len(self.action_names):
                return numbers.astype(np.int64)
        return np.array([self._number(*pair) for pair in zip(self._acting, given, strict=True)], np.int64)

    def _number(self, name: str, action: object) -> int:
        if action is None:
            self._need_own_mind("agents whose action is None")
            return OWN_MIND
        # Learners often give an array or a tensor of one number.
        number = action.tolist() if hasattr(action, "tolist") else action
        if isinstance(number, bool) or not isinstance(number, int) or not 0 <= number < len(self.action_names):
            choices = ", ".join(f"{number} ({name})" for number, name in enumerate(self.action_names))
            raise InputError(f"the action of {name} is {action!r:.80}\n  help: give one of the whole numbers {choices}")
        return number


def _infos(names: list[str], animals: _Animals) -> Infos:
    return {name: {"id": id} for name, id in zip(names, animals.ids.tolist(), strict=True)}
