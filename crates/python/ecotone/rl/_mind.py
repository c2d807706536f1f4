"""The mind of a controlled species. A memory holds each animal's action, and each rule applies for some of its values.

While the memory is `OWN_MIND`, the rules that the scenario gave the species apply as if nothing controlled it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ecotone import _native
from ecotone._errors import InputError
from ecotone.rl._species import Rule, Species

OWN_MIND = -1


@dataclass(frozen=True)
class Mind:
    rules: list[dict[str, Any]]
    keeps_own: bool
    """Whether there was room for the species' own rules."""

    @classmethod
    def of(cls, species: Species, actions: Sequence[Rule], memory: str) -> Mind:
        own, chosen = list(map(_table, species.mind)), list(map(_table, actions))
        if not species.mates and any(map(_is_mating, chosen)):
            raise InputError(f"`{species.name}` has no `breeding`, so mating cannot be one of its actions")
        rules = _merged(own, chosen, memory, species.mates)
        if len(rules) <= _native.MAX_RULES:
            return cls(rules, keeps_own=True)
        return cls(_merged([], chosen, memory, species.mates), keeps_own=False)


def _is_mating(rule: dict[str, Any]) -> bool:
    return rule.get("do") == "mate"


def _table(rule: Rule) -> dict[str, Any]:
    return {"do": rule} if isinstance(rule, str) else rule


def _merged(own: list[dict[str, Any]], chosen: list[dict[str, Any]], memory: str, mates: bool) -> list[dict[str, Any]]:
    """An action shares a rule with the own mind where it can, since a mind has room for few."""
    rules = [(rule, [OWN_MIND]) for rule in own]
    for action, rule in enumerate(chosen):
        users = next((users for earlier, users in rules if earlier == rule), None)
        if users is None:
            rules.append((rule, [action]))
        else:
            users.append(action)
    guarded = []
    for rule, users in rules:
        # The usual mind has a rule to mate. It is idle in one who cannot, but a condition on it would stop cloning.
        is_idle = _is_mating(rule) and not mates
        guarded.append(rule if is_idle else _only_while(" or ".join(f"{memory} == {user}" for user in users), rule))

    # A mind can have only one rule to mate.
    mating = list(filter(_is_mating, guarded))
    if len(mating) > 1:
        mating[0]["when"] = " or ".join(f"({rule['when']})" for rule in mating)
    return [rule for rule in guarded if not _is_mating(rule) or rule is mating[0]]


def _only_while(condition: str, rule: dict[str, Any]) -> dict[str, Any]:
    """The same rule, which neither starts nor goes on unless a condition holds."""
    # A trigger cannot be joined with a condition, and beside `for` or `until` a `when` only starts the rule.
    if isinstance(rule.get("when"), dict) or "for" in rule or "until" in rule:
        return {**rule, "until": _joined(f"not ({condition})", "or", rule.get("until"))}
    return {**rule, "when": _joined(condition, "and", rule.get("when"))}


def _joined(first: str, word: str, second: str | float | None) -> str:
    if second is None:
        return first
    return f"({first}) {word} ({int(second) if isinstance(second, bool) else second})"
