"""Tunes one case, checks it against PyTorch, and times both."""

import copy
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import torch

from cases import Case
from memcheck import Call
from models import Model, drop_masks
from programs import Program, Results
from timer import time_interleaved
from tuned import CaseError, TunedFunction, Tuning, tune

INDUCTOR_MODES = {"inductor": "default", "max-autotune": "max-autotune-no-cudagraphs"}
LIBRARY_FLAGS = ("--abi=device", "--emit=shared")


@dataclass(frozen=True)
class Settings:
    driver: str
    effort: str
    peers: Sequence[str]
    rounds: int
    folder: Path

    def tune(self, source: Path, output: str, *flags: str) -> Tuning:
        database = self.folder / f"{source.stem}.sqlite"
        flags = (f"--effort={self.effort}", *flags)
        return tune(self.driver, source, database, self.folder / output, *flags)


@dataclass(frozen=True)
class Race:
    microseconds: dict[str, float]
    # Of each peer. The first mode of Inductor also pays for its start-up.
    first_call_seconds: dict[str, float]


@dataclass(frozen=True)
class Outcome:
    cold: Tuning
    warm: Tuning | None
    race: Race
    call: Call
    remark: str

    @property
    def ratio(self) -> float:
        times = self.race.microseconds
        return min(times[side] for side in times if side != "ours") / times["ours"]


def check(ours: torch.Tensor, expected: torch.Tensor) -> None:
    """Allows two units in the last place, on the scale of the element and of the result."""
    tolerance = max(2 * torch.finfo(expected.dtype).eps, 1e-4)
    reference = expected.float()
    bound = tolerance * (reference.abs() + reference.square().mean().sqrt())
    if wrong := int((~((ours.float() - reference).abs() <= bound)).sum()):
        raise CaseError(f"{wrong} elements differ from PyTorch's")


def check_program(
    program: Program, inputs: list[torch.Tensor], ours: list[torch.Tensor], expected: Results
) -> None:
    """PyTorch puts equal keys in any order, so positions must only lead to their keys."""
    for result, wanted in zip(ours, list_results(expected), strict=True):
        if wanted.is_floating_point():
            check(result, wanted)
        elif not (
            torch.equal(inputs[0].gather(-1, result), ours[0])
            if program.gives_positions
            else torch.equal(result, wanted)
        ):
            raise CaseError("its positions are wrong")


def list_results(results: Results) -> list[torch.Tensor]:
    return list(results) if isinstance(results, tuple) else [results]


def check_model(ours: torch.Tensor, expected: torch.Tensor, exact: torch.Tensor) -> str:
    """A model's result may be twice as far from an f32 run as PyTorch's own is."""
    error, own = (float((each - exact).norm() / exact.norm()) for each in (ours, expected))
    remark = f"{error:.4f} from f32, and PyTorch {own:.4f}"
    if not error <= 2 * own:
        raise CaseError(f"its result is {remark}")
    return remark


def bind(
    library: Path, entry: str, inputs: list[torch.Tensor], expected: Results
) -> tuple[Callable[[], None], list[torch.Tensor], Call]:
    """Returns a call of the library, and its results. The third call is the first replay."""
    results = [each.new_empty(each.shape) for each in list_results(expected)]
    ours = partial(TunedFunction(library, entry), *inputs, *results)
    for _ in range(3):
        for result in results:
            result.fill_(float("nan") if result.is_floating_point() else 0)
        ours()
    return ours, results, Call(str(library), entry, [each.nbytes for each in (*inputs, *results)])


def race(
    ours: Callable[[], None],
    peer: Callable[..., Results],
    inputs: list[torch.Tensor],
    settings: Settings,
) -> Race:
    sides: dict[str, Callable[[], object]] = {"ours": ours}
    first_call_seconds = {}
    for name in settings.peers:
        function = peer
        if name in INDUCTOR_MODES:
            function = torch.compile(
                lambda *tensors: peer(*tensors), mode=INDUCTOR_MODES[name], dynamic=False
            )
        sides[name] = partial(function, *inputs)
        start = time.perf_counter()
        sides[name]()
        first_call_seconds[name] = time.perf_counter() - start
    return Race(time_interleaved(sides, settings.rounds), first_call_seconds)


def run_case(case: Case, settings: Settings) -> Outcome:
    source = case.find_source(settings.folder)
    outputs = [f"{case.name}-{run}.mlir" for run in ("cold", "warm")]
    cold, warm = (settings.tune(source, output) for output in outputs)
    if len({(settings.folder / output).read_bytes() for output in outputs}) != 1:
        raise CaseError("a second run wrote other bytes")
    library = f"lib{case.name}.so"
    settings.tune(source, library, *LIBRARY_FLAGS)

    program = case.program
    # Inductor would add the updates of a scatter in any order, which ours does not.
    torch.use_deterministic_algorithms(program.name == "scatter-add")
    inputs = program.make_inputs("cuda")
    expected = program.function(*inputs)
    ours, results, call = bind(settings.folder / library, case.entry, inputs, expected)
    check_program(program, inputs, results, expected)
    winners = "; ".join(cold.winners)
    return Outcome(cold, warm, race(ours, program.function, inputs, settings), call, winners)


def run_model(model: Model, settings: Settings) -> Outcome:
    module = model.instantiate()
    source, library = settings.folder / f"{model.name}.mlir", f"lib{model.name}.so"
    model.write_source(module, source)
    cold = settings.tune(source, library, *LIBRARY_FLAGS)

    drop_masks(module)
    given = model.make_input().cuda()
    # PyTorch is faster with an image's channels last. The export takes it as NCHW.
    preferred = given.to(memory_format=torch.channels_last) if given.dim() == 4 else given
    expected = module.cuda()(preferred)
    exact = copy.deepcopy(module).float()(given.float() if given.is_floating_point() else given)
    ours, (result,), call = bind(settings.folder / library, "forward", [given], expected)
    remark = check_model(result, expected, exact)
    if model.name == "efficientnet-b0":
        # Max-autotune does not finish it in ten minutes.
        settings = replace(settings, peers=[p for p in settings.peers if p != "max-autotune"])
    return Outcome(cold, None, race(ours, module, [preferred], settings), call, remark)


def measure_bandwidth() -> float:
    """The bytes that PyTorch reads and writes in a microsecond, as it negates a large array."""
    source = torch.randn(1 << 28, device="cuda")
    copying = partial(torch.neg, source, out=torch.empty_like(source))
    return 2 * int(source.nbytes) / time_interleaved({"copy": copying}, 10)["copy"]
