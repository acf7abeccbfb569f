"""PPO in PyTorch, straight on a `Batch`: `python ppo.py [UPDATES]`."""

import sys

import numpy as np
import torch
from torch import nn
from torch.distributions import Categorical

from slide2048 import Batch, simulate
from slide2048.arrays import one_hot

LANES, STEPS, MINIBATCHES, EPOCHS = 512, 16, 8, 2
DISCOUNT, TRACE, CLIP = 0.99, 0.9, 0.2

torch.manual_seed(0)
# Four outputs rate the moves, and the fifth the position.
network = nn.Sequential(
    nn.Flatten(),
    nn.Linear(18 * 16, 256),
    nn.ReLU(),
    nn.Linear(256, 64),
    nn.ReLU(),
    nn.Linear(64, 5),
)


def judge(boards, legal):
    """Return a distribution over the legal moves, and the position's value."""
    outputs = network(torch.from_numpy(one_hot(boards, np.float32)))
    logits = outputs[:, :4].masked_fill(~torch.tensor(legal), -1e9)
    return Categorical(logits=logits, validate_args=False), outputs[:, 4]


@torch.no_grad()
def policy(boards, legal):
    """The likeliest move for each board, as `simulate(batched=True)` asks."""
    return judge(boards, legal)[0].logits.argmax(1).numpy()


@torch.no_grad()
def collect(batch):
    """Play on in every lane. Return boards, masks, actions, log-odds, advantages and returns."""
    seen, outcomes = [], []
    for _ in range(STEPS):
        boards, legal = batch.boards, batch.legal
        moves, values = judge(boards, legal)
        actions = moves.sample()
        _, points, done, _ = batch.step(actions.numpy())
        seen.append([boards, legal, actions.numpy(), moves.log_prob(actions).numpy()])
        outcomes.append((values.numpy(), points / 128, DISCOUNT * ~done))
    following, advantage = judge(batch.boards, batch.legal)[1].numpy(), 0
    for row, (value, reward, discount) in zip(seen[::-1], outcomes[::-1], strict=True):
        advantage = reward + discount * (following + TRACE * advantage) - value
        row += [advantage.astype(np.float32), (advantage + value).astype(np.float32)]
        following = value
    return [np.concatenate(column) for column in zip(*seen, strict=True)]


def learn(optimizer, boards, legal, *rest):
    actions, old, advantages, returns = map(torch.from_numpy, rest)
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    moves, values = judge(boards, legal)
    ratios = (moves.log_prob(actions) - old).exp()
    gain = torch.min(ratios * advantages, ratios.clamp(1 - CLIP, 1 + CLIP) * advantages)
    loss = -gain + 0.5 * (values - returns) ** 2 - 0.01 * moves.entropy()
    optimizer.zero_grad()
    loss.mean().backward()
    optimizer.step()


def report(when):
    # Not `batch.final_scores`: short games end first, so their mean would be too low.
    print(f"{when}: mean score {simulate(500, policy, batched=True, seed=2).mean:.0f}", flush=True)


def main(updates):
    batch, rng = Batch(LANES, seed=1), np.random.default_rng(0)
    optimizer = torch.optim.Adam(network.parameters(), 1e-3)
    report("untrained")
    for update in range(1, updates + 1):
        columns = collect(batch)
        for _ in range(EPOCHS):
            for rows in rng.permutation(LANES * STEPS).reshape(MINIBATCHES, -1):
                learn(optimizer, *(column[rows] for column in columns))
        if update % 50 == 0 or update == updates:
            report(f"{update * LANES * STEPS:,} steps")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300)
