"""The network of `notables.dates.events.parsing` in PyTorch, which only training it needs."""

import random

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy, dropout
from torch.nn.utils.rnn import pad_sequence

STATE, PAIR = 96, 64
SIZES = {"words": 48, "endings": 24, "shapes": 8}
EPOCHS, RATE = (3, 7), 5e-3
"""How often each of the two courses is gone through, and the highest learning rate."""
PADDING = -100


class Network(nn.Module):
    def __init__(self, names, vectors, farthest):
        super().__init__()
        self.farthest, self.distance = farthest, nn.Parameter(torch.zeros(2 * farthest + 1))
        self.tables = nn.ModuleDict({kind: nn.Embedding(len(names[kind]), size) for kind, size in SIZES.items()})
        for table in self.tables.values():
            table.weight.data *= 0.3
        self.tables["words"].weight.data = torch.tensor(vectors, dtype=torch.float32)
        self.readers = nn.ModuleDict(
            {
                f"{way}{layer}": nn.LSTM(size, STATE, batch_first=True)
                for layer, size in ((1, sum(SIZES.values())), (2, 2 * STATE))
                for way in ("forward", "backward")
            }
        )
        sizes = {"child": PAIR, "head": PAIR, "root": 1, "own": PAIR, "above": PAIR, "tag": len(names["tags"])}
        self.layers = nn.ModuleDict({name: nn.Linear(2 * STATE, size) for name, size in sizes.items()})
        self.layers["relation"] = nn.Linear(PAIR, len(names["relations"]))

    def loss(self, rows):
        """``rows`` has for each word its rows in the three tables, its tag, its head and its relation."""
        *spelt, tags, heads, relations = rows.unbind(2)
        is_word, places, each = heads >= 0, torch.arange(rows.shape[1]), torch.arange(len(rows))[:, None]
        backwards = torch.where(is_word, is_word.sum(1, keepdim=True) - 1 - places, places)
        spelt[0] = spelt[0] * (torch.rand(tags.shape) > 0.04)  # So it learns to read unknown words.
        states = torch.cat([table(own.clamp(0)) for table, own in zip(self.tables.values(), spelt, strict=True)], 2)
        states = dropout(states, 0.1)
        for layer in "12":
            back = self.readers[f"backward{layer}"](states[each, backwards])[0][each, backwards]
            states = torch.cat([self.readers[f"forward{layer}"](states)[0], back], 2)
        out = {name: layer(states) for name, layer in self.layers.items() if name != "relation"}
        far = (places - places[:, None]).clamp(-self.farthest, self.farthest) + self.farthest
        scores = out["child"] @ out["head"].transpose(1, 2) + self.distance[far]
        scores = torch.where(places == places[:, None], out["root"], scores).masked_fill(~is_word[:, None], -1e4)
        related = self.layers["relation"]((out["own"] + out["above"][each, heads.clamp(0)]).relu())
        parts = ((scores, heads, 1), (related, relations, 0.7), (out["tag"], tags, 0.5))
        return sum(share * cross_entropy(given.flatten(0, 1), right.flatten()) for given, right, share in parts)

    def arrays(self):
        """The weights as the parser names them."""
        found = {"distance": self.distance} | {kind: table.weight for kind, table in self.tables.items()}
        for name, layer in self.layers.items():
            found |= {name: layer.weight.T, f"{name}.bias": layer.bias}
        halved = torch.tensor([0.5, 0.5, 1, 0.5]).repeat_interleave(STATE)
        for name, reader in self.readers.items():
            found[name], found[f"{name}.recurrent"] = reader.weight_ih_l0.T * halved, reader.weight_hh_l0.T * halved
            found[f"{name}.bias"] = (reader.bias_ih_l0 + reader.bias_hh_l0) * halved
        return {name: values.detach().numpy() for name, values in found.items()}


def fit(names, vectors, farthest, courses):
    """The trained weights. A course has batches, a batch has pieces, and a piece has a row for each word."""
    torch.manual_seed(0)
    network, draw = Network(names, vectors, farthest), random.Random(0)
    padded = [[pad_sequence(list(map(torch.tensor, batch)), True, PADDING) for batch in own] for own in courses]
    epochs = [own for own, times in zip(padded, EPOCHS, strict=True) for _ in range(times)]
    optimiser = torch.optim.AdamW(network.parameters(), RATE, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, RATE, sum(map(len, epochs)), pct_start=0.05, anneal_strategy="linear", cycle_momentum=False
    )
    for epoch, batches in enumerate(epochs):
        losses = []
        for rows in draw.sample(batches, len(batches)):
            optimiser.zero_grad()
            loss = network.loss(rows)
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        print(f"epoch {epoch + 1}: loss {np.mean(losses):.3f}", flush=True)
    return network.arrays()
