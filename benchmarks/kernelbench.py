#!/usr/bin/env python3
"""Times KernelBench's programs under `torch.compile`, beside PyTorch's own. Prints Markdown.

As many programs compile at once as the GPU has memory for, and they take turns to be timed. Each
result goes to a file as it comes, and a run with the same file goes on where the last one stopped.
"""

import argparse
import fcntl
import importlib
import json
import os
import runpy
import signal
import statistics
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import psutil
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

import mlir_autotune
from apart import call_apart
from tables import print_header, print_row
from timer import take_turns

PEERS: dict[str, Callable[[Any], Any]] = {"eager": lambda model: model, "inductor": torch.compile}
# The norm of our difference from eager PyTorch, over that of its result. Both use tf32.
TOLERANCE = 5e-3
SECONDS_PER_SAMPLE = 0.005
CONTEXT_BYTES = 3 << 30

Call = Callable[[], Any]
Result = dict[str, Any]


@contextmanager
def take_gpu() -> Iterator[None]:
    """Takes the lock under which the tuner measures, in the order in which it does."""
    stem = f"/tmp/mlir-autotune-GPU-{torch.cuda.get_device_properties().uuid}"
    flags = os.O_RDONLY | os.O_CREAT
    with open(os.open(f"{stem}.lock", flags, 0o444)) as lock:
        with open(os.open(f"{stem}.turnstile", flags, 0o444)) as turnstile:
            fcntl.flock(turnstile, fcntl.LOCK_EX)
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield
        torch.cuda.synchronize()
        torch.cuda.empty_cache()


def signal_each(processes: Iterable[psutil.Process], number: int) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


@contextmanager
def pause_others() -> Iterator[None]:
    """Their first calls use the GPU without its lock, and their compilers take every core."""
    family = psutil.Process(os.getppid()).children(recursive=True)
    others = [each for each in family if each.pid != os.getpid()]
    # A tuner replaces a child that it finds stopped. So parents stop first, and go on last.
    signal_each(others, signal.SIGSTOP)
    try:
        yield
    finally:
        signal_each(reversed(others), signal.SIGCONT)


def run_seeded(call: Call) -> list[torch.Tensor]:
    """Some programs draw random numbers as they run."""
    torch.manual_seed(1)
    return [each for each in tree_leaves(call()) if isinstance(each, torch.Tensor)]


def find_error(ours: torch.Tensor, expected: torch.Tensor) -> float:
    if ours.shape != expected.shape or ours.dtype != expected.dtype:
        return float("inf")
    if not ours.is_floating_point():
        return float((ours != expected).sum() / ours.numel())
    return float(torch.dist(ours, expected) / expected.norm().clamp_min(1e-30))


def time_calls(call: Call, count: int) -> float:
    start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    start.record()
    for _ in range(count):
        call()
    stop.record()
    stop.synchronize()
    return float(start.elapsed_time(stop) * 1e3 / count)


def race(calls: dict[str, Call], rounds: int) -> dict[str, float]:
    counts = {
        side: max(1, round(SECONDS_PER_SAMPLE * 1e6 / min(time_calls(call, 1) for _ in range(2))))
        for side, call in calls.items()
    }
    samples = {side: list[float]() for side in calls}
    for side in take_turns(calls, rounds):
        samples[side].append(time_calls(calls[side], counts[side]))
    return {side: statistics.median(each) for side, each in samples.items()}


def instantiate(path: Path) -> tuple[torch.nn.Module, list[Any]]:
    torch.manual_seed(0)
    program = runpy.run_path(str(path))
    return program["Model"](*program["get_init_inputs"]()).eval(), program["get_inputs"]()


class LargestResult(TorchDispatchMode):  # type: ignore[misc]
    bytes = 0

    def __torch_dispatch__(self, op: Any, _types: Any, args: Any = (), kwargs: Any = None) -> Any:
        results = op(*args, **(kwargs or {}))
        self.bytes = max(self.bytes, count_bytes(results))
        return results


def count_bytes(tree: Any) -> int:
    return sum(each.nbytes for each in tree_leaves(tree) if isinstance(each, torch.Tensor))


def estimate_memory(path: Path) -> int:
    """The tuner has its own inputs, and several results. A model may fail without real data."""
    given, largest = 0, LargestResult()
    with torch.device("meta"), suppress(Exception):
        model, inputs = instantiate(path)
        given = count_bytes([inputs, model.state_dict()])
        if not any(isinstance(each, torch.nn.RNNBase) for each in model.modules()):
            with largest:
                model(*inputs)
    return 2 * given + 4 * largest.bytes + CONTEXT_BYTES


def measure(path: Path, args: argparse.Namespace) -> Result:
    torch.backends.cuda.matmul.fp32_precision = torch.backends.cudnn.conv.fp32_precision = "tf32"
    with torch.device("cuda"):
        model, inputs = instantiate(path)
    options = {"effort": args.effort, "jobs": args.workers, "no_db": True}
    ours = torch.compile(model, backend="mlir_autotune", options=options)
    calls: dict[str, Call] = {"ours": partial(ours, *inputs)}
    calls |= {peer: partial(PEERS[peer](model), *inputs) for peer in args.peers}
    for call in calls.values():
        call()
        torch.cuda.empty_cache()
    with take_gpu(), pause_others():
        # A program may change its buffers.
        buffers = [each.clone() for each in model.buffers()]
        expected = run_seeded(partial(model, *inputs))
        for buffer, before in zip(model.buffers(), buffers, strict=True):
            buffer.copy_(before)
        errors = [*map(find_error, run_seeded(calls["ours"]), expected)]
        # Python's `max` would pass over a NaN.
        error = torch.tensor(errors).max().item()
        del expected
        times = race(calls, args.rounds)
    reports = mlir_autotune.reports()
    left = [each for report in reports for each in report["left_to_pytorch"]]
    for each in left:
        if each["reason"].startswith("the tuner failed"):
            raise RuntimeError(each["reason"])
    kernels = [
        [each["name"], each["uses"], each["candidates"][each["selected"]]["median_us"]]
        for report in reports
        for each in report["kernels"]
    ]
    tuning = sum(report["seconds"] for report in reports)
    return {
        "times": times,
        "kernels": kernels,
        "tuning": tuning,
        "error": error,
        "left": sorted({each["op"] for each in left}),
        "graphs": len(reports),
    }


def get_name(path: Path) -> str:
    return f"{path.parent.name}/{path.stem}"


def note(args: argparse.Namespace, path: Path, result: Result) -> None:
    with args.results.open("a") as file:
        file.write(json.dumps({"name": get_name(path), **result}) + "\n")


def measure_and_exit(path: Path, args: argparse.Namespace) -> NoReturn:
    signal.alarm(args.limit)
    try:
        note(args, path, measure(path, args))
    except Exception as error:
        note(args, path, {"failure": repr(error)[:200]})
    # Inductor leaves threads that an orderly exit would wait for.
    os._exit(0)


def run_all(paths: list[Path], args: argparse.Namespace, jobs: int) -> None:
    """Each program has a process of its own, which inherits Inductor but no CUDA context."""
    os.environ["PYTORCH_NVML_BASED_CUDA_CHECK"] = "1"
    importlib.import_module("torch._inductor.compile_fx")
    torch.set_grad_enabled(False)
    free = call_apart(lambda: torch.cuda.mem_get_info()[0])
    needs = {path: min(estimate_memory(path), free) for path in paths}
    paths.sort(key=needs.__getitem__, reverse=True)
    running: dict[int, Path] = {}
    while paths or running:
        for path in [*paths]:
            if len(running) < jobs and needs[path] <= free:
                paths.remove(path)
                free -= needs[path]
                running[os.fork() or measure_and_exit(path, args)] = path
        child, status = os.wait()
        path = running.pop(child)
        free += needs[path]
        if code := os.waitstatus_to_exitcode(status):
            signal_each(reversed(psutil.Process().children(recursive=True)), signal.SIGCONT)
            note(args, path, {"failure": f"its process ended with status {code}"})


def read_results(args: argparse.Namespace) -> dict[str, Result]:
    lines = args.results.read_text().splitlines() if args.results.exists() else []
    return {each["name"]: each for each in map(json.loads, lines)}


def print_level(results: list[Result], peers: list[str]) -> None:
    sides = ["ours", *peers]
    print_header("Program", *(f"{side}, us" for side in sides), "Ratio", "Error", "Left to PyTorch")
    ratios = []
    for result in results:
        if "failure" in result or not result["error"] <= TOLERANCE:
            reason = result.get("failure") or f"its error is {result['error']:.2g}"
            print_row([result["name"], f"FAILED: {reason}"])
            continue
        times = result["times"]
        ratios.append(min(times[peer] for peer in peers) / times["ours"])
        cells = [f"{times[side]:.0f}" for side in sides]
        notes = [f"{ratios[-1]:.2f}", f"{result['error']:.0e}", ", ".join(result["left"])]
        print_row([result["name"], *cells, *notes])
    if ratios:
        ahead = sum(ratio > 1 for ratio in ratios)
        print(f"\n{len(ratios)} of {len(results)} are right, and {ahead} are ahead")
        print(f"Geometric mean {statistics.geometric_mean(ratios):.2f}, lowest {min(ratios):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="of ScalingIntelligence/KernelBench")
    parser.add_argument("results", type=Path, help="a file of JSON lines")
    parser.add_argument("programs", nargs="*", default="123", help="levels, or such as 2/40")
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=[*PEERS])
    parser.add_argument("--effort", default="default", help="of the tuning")
    parser.add_argument("--rounds", type=int, default=7, help="samples of each side")
    parser.add_argument("--jobs", type=int, default=8, help="programs at once, at most")
    parser.add_argument("--workers", type=int, default=4, help="that compile for each program")
    parser.add_argument("--limit", type=int, default=600, help="seconds for each program")
    args = parser.parse_args()
    paths = []
    for level, _, number in (each.partition("/") for each in args.programs):
        found = args.checkout.glob(f"KernelBench/level{level}/{number or '*'}_*.py")
        paths += sorted(found, key=lambda path: int(path.stem.partition("_")[0]))
    if not paths:
        parser.error(f"{args.checkout} has no such program")

    # A program may fail because those beside it take more memory than was estimated.
    for jobs in (args.jobs, 1):
        done = {name for name, result in read_results(args).items() if "failure" not in result}
        run_all([path for path in paths if get_name(path) not in done], args, jobs)
    results = read_results(args)
    for folder in sorted({path.parent for path in paths}):
        print_level([results[get_name(p)] for p in paths if p.parent == folder], args.peers)


if __name__ == "__main__":
    main()
