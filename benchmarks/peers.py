"""Other 2048 packages, each doing the same work as ours. Every function returns ns a step."""

import random

from .timing import nanoseconds

LANES = 4096
STEPS = 50


def scanned(states, step):
    """Time a JAX environment at its best: compiled whole, with no Python between steps."""
    import jax

    actions = jax.random.randint(jax.random.PRNGKey(1), (STEPS, LANES), 0, 4)
    keys = jax.random.split(jax.random.PRNGKey(2), STEPS)
    run = jax.jit(lambda states: jax.lax.scan(step, states, (actions, keys)))

    def work():
        nonlocal states
        states, _ = jax.block_until_ready(run(states))

    return nanoseconds(work, STEPS * LANES, seconds=2)


def jumanji_step():
    import jax
    import jumanji
    from jumanji.wrappers import AutoResetWrapper

    env = AutoResetWrapper(jumanji.make("Game2048-v1"))

    def step(states, inputs):
        states, seen = jax.vmap(env.step)(states, inputs[0])
        return states, seen.reward

    return scanned(jax.vmap(env.reset)(jax.random.split(jax.random.PRNGKey(0), LANES))[0], step)


def pgx_step():
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env = pgx.make("2048")
    play = jax.vmap(auto_reset(env.step, env.init))

    def step(states, inputs):
        states = play(states, inputs[0], jax.random.split(inputs[1], LANES))
        return states, states.rewards

    return scanned(jax.vmap(env.init)(jax.random.split(jax.random.PRNGKey(0), LANES)), step)


def envpool_step(name):
    """With one worker thread, as all else here has one core."""
    import envpool
    import numpy as np

    envs = envpool.make_gymnasium(name, num_envs=LANES, num_threads=1, seed=0)
    envs.reset()
    rng = np.random.default_rng(0)
    return nanoseconds(lambda: envs.step(rng.integers(0, 4, LANES, np.int32)), LANES, seconds=1)


def akioi_move():
    import akioi_2048 as akioi

    directions = [getattr(akioi.Direction, name) for name in ("Up", "Right", "Down", "Left")]
    moves = random.Random(0).choices(directions, k=10_000)

    def work(step=akioi.step, over=akioi.State.GameOver):
        board = akioi.init()
        for direction in moves:
            board, _, state = step(board, direction)
            if state is over:
                board = akioi.init()

    return nanoseconds(work, len(moves))


def gymnasium_2048_step(lanes):
    """Through `gym.make` if `lanes` is None, else under `SyncVectorEnv`."""
    import gymnasium_2048  # noqa: F401 (registers it)

    from .stepping import single_step, vector_step

    name = "gymnasium_2048/TwentyFortyEight-v0"
    if lanes is None:
        return single_step(name)
    return vector_step(name, lanes, steps=1, warm_up=0, vectorization_mode="sync")
