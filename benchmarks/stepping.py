"""Times any Gymnasium environment under random actions, in ns a step. Ours and peers' alike."""

import itertools

import gymnasium as gym
import numpy as np

from .timing import nanoseconds


def single_step(name, **settings):
    env = gym.make(name, **settings)
    env.reset(seed=0)
    actions = list(np.random.default_rng(0).integers(0, 4, 2000))

    def work():
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()

    return nanoseconds(work, len(actions))


def vector_step(name, lanes, steps=200, warm_up=400, **settings):
    """The warm-up lasts until games end at a steady rate."""
    envs = gym.make_vec(name, lanes, **settings)
    envs.reset(seed=0)
    rng = np.random.default_rng(0)
    arrays = list(rng.integers(0, 4, (8, lanes)))
    actions = itertools.cycle([arrays[i] for i in rng.integers(0, 8, 4096)])

    def work(count=steps):
        for each in itertools.islice(actions, count):
            envs.step(each)

    work(warm_up)
    return nanoseconds(work, lanes * steps)
