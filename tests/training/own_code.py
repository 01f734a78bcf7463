"""Networks and reward functions as users might write them, rightly and wrongly."""

import torch
from torch import nn


class LettersAlone(nn.Module):
    """It reads nothing but each candidate's letters, and gives each place of a word a weight for each letter."""

    def __init__(self, observation_space, action_count, places=10):
        super().__init__()
        self.places, self.weights = places, nn.Embedding(27 * places, 1)
        nn.init.zeros_(self.weights.weight)
        self.value = nn.Parameter(torch.zeros(1))

    def forward(self, observation):
        codes = observation["menu_letters"][:, :, : self.places].long()
        logits = self.weights(codes + 27 * torch.arange(self.places)).sum(dim=(2, 3))
        return logits, self.value.expand(codes.shape[0])


class Stateful(nn.Module):
    """It has what an export could get wrong: running statistics, dropout, tied weights, and `len` of the batch."""

    def __init__(self, observation_space, action_count):
        super().__init__()
        self.rows, self.norm = nn.Linear(observation_space["menu"].shape[1], 8), nn.BatchNorm1d(action_count)
        self.attend = nn.TransformerEncoderLayer(8, 2, 8, batch_first=True)
        self.score = self.same_score = nn.Linear(8, 1)

    def forward(self, observation):
        long = (observation["menu_letters"] > 0).sum(dim=2, keepdim=True)
        hidden = self.attend(self.norm(self.rows(observation["menu"].clamp(-5, 5)) + long))
        return self.score(hidden).reshape(len(hidden), -1), self.same_score(hidden.mean(dim=1))[:, 0]


class Linear(nn.Module):
    def __init__(self, observation_space, action_count, fault=None):
        super().__init__()
        self.score, self.fault = nn.Linear(observation_space["menu"].shape[1], 1), fault

    def forward(self, observation):
        logits = self.score(observation["menus" if self.fault == "key" else "menu"])[:, :, 0]
        values = logits.mean(dim=1)
        if self.fault == "in place":
            logits = logits.sigmoid()
            logits += 1
        if self.fault == "empty slots":
            logits = logits / observation["menu"][:, :, 3]
        if self.fault == "branch" and logits.sum() > 0:
            logits = -logits
        return {
            "logits": (logits[:, 1:], values),
            "values": (logits, values[:, None]),
            "one": logits,
            "nan": (logits / 0 * 0, values),
            "frozen": (logits.detach(), values),
            "random": (logits + torch.rand_like(logits), values),
        }.get(self.fault, (logits, values))


def short_words(step):
    lengths = step.observation["menu"][range(len(step.action)), step.action, 3]
    assert (step.next_observation["status"][:, 1] < step.observation["status"][:, 1]).all()
    assert (step.next_observation["status"][:, 2] == step.ended).all()
    return -lengths
