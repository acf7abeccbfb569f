"""The examples and the manual's settings, on the real libraries. `make test-rl` runs this."""

import gymnasium as gym
import pytest
import torch
from gymnasium.vector import AutoresetMode

import slide2048.gym  # noqa: F401 (registers it)
from slide2048.arrays import afterstates
from tests.test_examples import means, run

pytestmark = pytest.mark.filterwarnings("default")
NAME = "Slide2048-v0"


@pytest.mark.parametrize(("example", "length"), [("ppo", "40"), ("sb3_ppo", "300000")])
def test_an_example_learns(example, length):
    untrained, trained = means(run(example, length))
    assert trained > max(1.3 * untrained, 1500)  # Random play scores 1,095.


@pytest.mark.parametrize(("policy", "masked"), [("MlpPolicy", False), ("MultiInputPolicy", True)])
def test_maskable_ppo_takes_the_environment_and_plays_no_illegal_move(policy, masked):
    from sb3_contrib import MaskablePPO

    env = gym.make(NAME, illegal_penalty=1, mask_in_observation=masked)
    model = MaskablePPO(policy, env, n_steps=512, n_epochs=1, seed=0).learn(512)
    assert model.ep_info_buffer
    assert model.rollout_buffer.rewards.min() == 0


@pytest.mark.parametrize("lanes", [None, 16])
def test_torchrl_plays_whole_games_with_no_illegal_move(lanes):
    from torchrl.envs import ActionMask, GymWrapper, TransformedEnv

    settings = {"mask_in_observation": True, "illegal_penalty": 1}
    if lanes:
        env = gym.make_vec(NAME, lanes, autoreset_mode=AutoresetMode.DISABLED, **settings)
    else:
        env = gym.make(NAME, **settings)
    env = TransformedEnv(GymWrapper(env, categorical_action_encoding=True), ActionMask())
    env.set_seed(0)
    torch.manual_seed(0)
    steps = env.rollout(400, break_when_any_done=False)
    assert steps["next", "terminated"].sum() >= (lanes or 1)
    assert steps["next", "reward"].min() == 0
    stuck = ~afterstates(steps["next", "observation"].numpy())[2].any(-1)
    assert (stuck == steps["next", "terminated"].numpy()[..., 0]).all()
