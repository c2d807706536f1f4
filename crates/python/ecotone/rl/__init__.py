"""Outside control: a program chooses what each animal of a species does, through PettingZoo's parallel API.

>>> from ecotone.rl import parallel_env
>>> env = parallel_env("wolf-sheep", control="wolf")
>>> observations, infos = env.reset(seed=1)
>>> len(env.agents)
500
>>> actions = {agent: env.action_space(agent).sample() for agent in env.agents}
>>> observations, rewards, terminations, truncations, infos = env.step(actions)
"""

try:
    from ecotone.rl._env import Env
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        f"ecotone.rl needs PettingZoo and Gymnasium, and `{error.name}` is not installed\n"
        '  help: install the `rl` extra, with pip install ".[rl]" in a checkout, or pip install pettingzoo gymnasium',
        name=error.name,
    ) from None

parallel_env = Env
"""The name that PettingZoo's environments have for it."""

__all__ = ["Env", "parallel_env"]
