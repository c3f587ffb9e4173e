"""One timer for every side: a CUDA graph of one call, replayed on a flushed L2."""

import statistics
from collections.abc import Callable, Collection, Iterator, Mapping

import torch

WARM_UP_CALLS = 3


def capture(call: Callable[[], object]) -> torch.cuda.CUDAGraph:
    stream = torch.cuda.Stream()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        for _ in range(WARM_UP_CALLS):
            call()
    stream.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph, stream=stream):
        call()
    return graph


def take_turns(sides: Collection[str], rounds: int) -> Iterator[str]:
    """Each round starts with another side, since a GPU slows down as it reaches its power limit."""
    order = [*sides]
    for index in range(rounds):
        first = index % len(order)
        yield from order[first:] + order[:first]


def time_interleaved(sides: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Returns each side's median in microseconds."""
    graphs = {name: capture(call) for name, call in sides.items()}
    cache_bytes = torch.cuda.get_device_properties().L2_cache_size
    flush = torch.empty(2 * cache_bytes, dtype=torch.uint8, device="cuda")
    events: dict[str, list[tuple[torch.cuda.Event, torch.cuda.Event]]] = {
        name: [] for name in sides
    }
    # Holds the GPU back, so that it never waits for Python between two events.
    torch.cuda._sleep(rounds * len(graphs) * 100_000)
    for name in take_turns(sides, rounds):
        start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        flush.zero_()
        start.record()
        graphs[name].replay()
        stop.record()
        events[name].append((start, stop))
    torch.cuda.synchronize()
    return {
        name: statistics.median(start.elapsed_time(stop) * 1e3 for start, stop in pairs)
        for name, pairs in events.items()
    }
