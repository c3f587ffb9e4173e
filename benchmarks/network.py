"""Fits the networks of lib/Tuning/CostModel, and prints their weights as C++."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

NETWORKS, WIDTHS, STEPS = 4, (16, 8), 400
# These shares of a generator's own estimate go straight to the score, which makes the network a
# correction. It is the logarithm of a time in base e, and they are in base 2.
DIRECT = {"excess": 0.28, "lag": 0.28}
OUTPUT_SCALE = 0.3
# With so few kernels, the network would otherwise learn each by heart.
NOISE, DECAY = 0.4, 2e-4
# Beyond this logarithm of the time over the best, it does not matter how slow a candidate is.
HOPELESS = 0.7


@dataclass(frozen=True)
class Kernel:
    """Its recorded candidates, in the order of their recording."""

    traits: list[dict[str, float]]
    # The logarithm of each time over the best.
    losses: Tensor


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, kernels: Sequence[Kernel]) -> None:
        super().__init__()
        self.names = sorted({name for each in kernels for row in each.traits for name in row})
        x = self.tabulate(kernels)
        self.low, self.high = x.nan_to_num(torch.inf).amin(0), x.nan_to_num(-torch.inf).amax(0)
        # Such an input only says that it is there.
        is_flag = self.low == self.high
        self.mean = x.nanmean(0).where(~is_flag, 0)
        self.scale = (x - self.mean).square().nanmean(0).sqrt().clamp_min(0.25)
        self.direct = torch.tensor([DIRECT.get(name, 0.0) for name in self.names])
        sizes = [len(self.names), *WIDTHS, 1]
        self.layers = nn.ModuleList(map(nn.Linear, sizes, sizes[1:]))

    def tabulate(self, kernels: Sequence[Kernel]) -> Tensor:
        """A missing trait is NaN."""
        rows = [row for each in kernels for row in each.traits]
        table = [[row.get(name, torch.nan) for name in self.names] for row in rows]
        return (1 + torch.tensor(table)).log2()

    def forward(self, table: Tensor, noise: Tensor | float = 0) -> Tensor:
        centred = table.clamp(self.low, self.high) - self.mean
        x = (centred / self.scale + noise).nan_to_num()
        for layer in self.layers[:-1]:
            x = nn.functional.silu(layer(x))
        return OUTPUT_SCALE * self.layers[-1](x)[:, 0] + centred.nan_to_num() @ self.direct


def fit_network(kernels: Sequence[Kernel], seed: int) -> Network:
    """Only differences within a kernel count, and most of all those among its fastest."""
    torch.manual_seed(seed)
    network = Network(kernels)
    table, losses = network.tabulate(kernels), torch.cat([each.losses for each in kernels])
    owners = torch.repeat_interleave(torch.tensor([len(each.losses) for each in kernels]))

    def add_up(values: Tensor) -> Tensor:
        """Gives each candidate the sum over its kernel."""
        return torch.zeros(len(kernels)).index_add(0, owners, values)[owners]

    def share(values: Tensor) -> Tensor:
        return values / add_up(values)

    weights, chances = share(1 / (losses + 0.15)), share(torch.exp(-25 * losses))
    optimizer = torch.optim.Adam(network.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.01, total_steps=STEPS)
    for _ in range(STEPS):
        scores = network(table, NOISE * torch.randn(len(kernels), table.shape[1])[owners])
        scores = scores - add_up(weights * (scores - losses))
        wanted = (
            scores.detach().clamp(min=HOPELESS).minimum(losses).where(losses > HOPELESS, losses)
        )
        errors = nn.functional.smooth_l1_loss(scores, wanted, beta=0.05, reduction="none")
        surprises = -share(torch.exp(-25 * scores.clamp(-2, 2))).clamp_min(1e-30).log()
        cost = (weights * errors + 0.03 * chances * surprises).sum() / len(kernels)
        cost += DECAY * sum(layer.weight.square().sum() for layer in network.layers)
        optimizer.zero_grad()
        cost.backward()
        optimizer.step()
        schedule.step()
    return network


def fit(kernels: Sequence[Kernel]) -> list[Network]:
    """The model is the mean of several networks, which go wrong in different places."""
    return [fit_network(kernels, seed) for seed in range(NETWORKS)]


def rank(networks: list[Network], kernel: Kernel) -> list[float]:
    """Gives the kernel's losses, in the order of their scores."""
    scores = torch.stack([each(each.tabulate([kernel])) for each in networks]).mean(0)
    losses: list[float] = kernel.losses[scores.argsort()].tolist()
    return losses


def print_weights(networks: list[Network]) -> str:
    """Their layers stand side by side."""

    def join(numbers: Iterable[float]) -> str:
        return ", ".join(f"{each:.3g}" for each in numbers)

    one = networks[0]
    firsts, seconds, lasts = zip(*(each.layers for each in networks), strict=True)
    heads = torch.stack([one.low, one.high, one.mean, one.direct], 1)
    rows = (torch.cat([each.weight for each in firsts]) / one.scale).T
    inputs = zip(one.names, heads.tolist(), rows.tolist(), strict=True)
    outputs = torch.cat([each.weight[0] for each in lasts]) * OUTPUT_SCALE / len(networks)
    ends = torch.stack([torch.cat([each.bias for each in seconds]), outputs], 1)
    neurons = zip(ends.tolist(), torch.cat([each.weight for each in seconds]).tolist(), strict=True)
    biases = torch.cat([each.bias for each in firsts]).tolist()
    lines = [
        "// Written by `benchmarks/cost_model.py fit`.",
        f"constexpr Sums kFirstBiases{{{join(biases)}}};",
        f"constexpr std::array<Input, {len(one.names)}> kInputs{{{{",
        *(f'{{"{name}", {join(head)}, {{{join(row)}}}}},' for name, head, row in inputs),
        "}};",
        "constexpr std::array<Neuron, kNetworks * kSecondWidth> kSecondLayer{{",
        *(f"{{{join(head)}, {{{join(row)}}}}}," for head, row in neurons),
        "}};",
    ]
    return "\n".join(lines) + "\n"
