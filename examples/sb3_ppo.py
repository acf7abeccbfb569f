"""Stable-Baselines3's MaskablePPO on the native vector environment: `python sb3_ppo.py [STEPS]`.

`MaskablePPO("MlpPolicy", gym.make("Slide2048-v0"))` works as it is. Stable-Baselines3 has a vector
interface of its own, though, and the short class below lets it step all its games in one call.
"""

import sys

import numpy as np
from gymnasium.vector import AutoresetMode
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

from slide2048 import simulate
from slide2048.arrays import one_hot
from slide2048.gym import Slide2048VectorEnv


class Games(VecEnv):
    def __init__(self, count):
        self.envs = Slide2048VectorEnv(
            count, observation="one_hot", autoreset_mode=AutoresetMode.SAME_STEP
        )
        super().__init__(count, self.envs.single_observation_space, self.envs.single_action_space)

    def reset(self):
        observations, _ = self.envs.reset(seed=self._seeds)
        self._reset_seeds()
        return observations

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        observations, points, ended, _, info = self.envs.step(self.actions)
        infos = [{} for _ in range(self.num_envs)]
        for lane in np.flatnonzero(ended):
            infos[lane]["terminal_observation"] = info["final_obs"][lane]
        return observations, points / 128, ended, infos  # Small rewards are easier to learn.

    def env_method(self, name, *args, indices=None, **kwargs):
        return getattr(self.envs, name)(*args, **kwargs)  # action_masks() has a row for each game.

    def get_attr(self, name, indices=None):
        return [getattr(self.envs, name)] * self.num_envs

    def set_attr(self, name, value, indices=None):
        setattr(self.envs, name, value)

    def env_is_wrapped(self, wrapper_class, indices=None):
        return [False] * self.num_envs

    def close(self):
        self.envs.close()


def main(steps):
    settings = {"n_steps": 32, "batch_size": 1024, "n_epochs": 2, "learning_rate": 1e-3}
    model = MaskablePPO("MlpPolicy", Games(256), seed=1, **settings)

    def policy(boards, legal):
        return model.predict(one_hot(boards), action_masks=legal, deterministic=True)[0]

    print(f"untrained: mean score {simulate(500, policy, batched=True, seed=2).mean:.0f}")
    model.learn(steps)
    print(f"trained: mean score {simulate(500, policy, batched=True, seed=2).mean:.0f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2_000_000)
