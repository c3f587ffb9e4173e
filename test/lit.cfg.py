"""Runs against a build tree or an installed one.

--param prefix=DIR   the tree (default: the driver on the PATH, else ../build)
--param corpus=DIR   MLIR files from other projects (default: $AUTOTUNE_CORPUS)
--param full=1       the long forms of the soak and the sampled checks
"""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import lit.formats
from lit.TestingConfig import SubstituteCaptures

source = Path(__file__).resolve().parent
driver = shutil.which("mlir-autotune")
default_prefix = Path(driver).resolve().parent.parent if driver else source.parent / "build"
prefix = Path(lit_config.params.get("prefix", default_prefix)).resolve()
is_full = lit_config.params.get("full") == "1"
test_tools = prefix / "libexec/mlir-autotune-tests"

config.name = "mlir-autotune"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs", "Support"]
config.test_source_root = str(source)
writable = os.access(prefix, os.W_OK)
config.test_exec_root = str(prefix / "test") if writable else tempfile.mkdtemp()

llvm_bin = Path(shutil.which("mlir-opt-22") or shutil.which("mlir-opt")).resolve().parent
config.environment["PATH"] = os.pathsep.join([f"{prefix}/bin", str(llvm_bin), os.environ["PATH"]])
config.environment["XDG_CACHE_HOME"] = config.test_exec_root + "/cache"
for name, value in os.environ.items():
    if name in ("CUDA_HOME", "CUDA_VISIBLE_DEVICES", "LD_LIBRARY_PATH") or name.startswith("HF_"):
        config.environment[name] = value

doctor = subprocess.run(
    [prefix / "bin/mlir-autotune", "doctor"], capture_output=True, text=True, env=config.environment
).stdout
found = {line.split()[1]: line for line in doctor.splitlines() if line.startswith("ok")}
corpus = lit_config.params.get("corpus", os.environ.get("AUTOTUNE_CORPUS", ""))
oldest_cuda = prefix / "oldest-cuda/nvidia/cuda_nvcc"
# utils/test installs a PyTorch into the build tree. An installed tree takes this Python's.
own_python = prefix / "torch/bin/python"
torch_python = own_python if own_python.exists() else sys.executable
sees_gpu = [torch_python, "-c", "import torch; assert torch.cuda.is_available()"]
features = {
    "torch": own_python.exists() or importlib.util.find_spec("torch"),
    "torch-cuda": "cuda:0" in found and subprocess.run(sees_gpu).returncode == 0,
    "ptxas": "ptxas" in found,
    "gpu": "ptxas" in found and "cuda:0" in found,
    "ampere": "ptxas" in found and re.search(r"sm_([89]|1\d)\d", found.get("cuda:0", "")),
    "hopper": "ptxas" in found and "sm_90a" in found.get("cuda:0", ""),
    "oldest-ptxas": oldest_cuda.is_dir(),
    "numpy": importlib.util.find_spec("numpy"),
    "torch-mlir": "AUTOTUNE_TORCH_PYTHON" in os.environ,
    "slurm": "AUTOTUNE_WITH_SLURM" in os.environ,
    "chromium": shutil.which("chromium"),
    "git": shutil.which("git"),
    "build-tree": (prefix / "CMakeCache.txt").exists(),
    "test-tools": test_tools.is_dir(),
    "sanitizers": (test_tools / "sanitized-tests").exists(),
    "file-permissions": subprocess.run([source / "Support/as-a-user", "true"]).returncode == 0,
    "user-namespaces": subprocess.getstatusoutput("unshare --map-user=1 true")[0] == 0,
    "corpus": bool(corpus) and Path(corpus).is_dir(),
}
config.available_features.update(name for name, is_there in features.items() if is_there)

plugin = prefix / "lib/AutotunePlugin.so"
libraries = [prefix / "lib/libmlir_autotune_runtime.so"]
libraries += [llvm_bin.parent / f"lib/libmlir_{kind}runner_utils.so" for kind in ("", "c_")]
opt = f"mlir-opt --load-dialect-plugin={plugin} --load-pass-plugin={plugin}"
config.substitutions += {
    "%opt": opt,
    "%{counting-opt}": f"{opt} --remarks-filter=autotune-statistics",
    r"%\{short:([^,}]*),full:([^}]*)\}": SubstituteCaptures(r"\2" if is_full else r"\1"),
    "%tune": "mlir-autotune tune --no-db",
    "%run": "mlir-autotune run",
    "%{stock-run}": "mlir-opt -p 'builtin.module(convert-linalg-to-loops,convert-math-to-libm,"
    "gpu-lower-to-nvvm-pipeline,convert-to-llvm,reconcile-unrealized-casts)' | "
    f"mlir-runner --entry-point-result=void --shared-libs={','.join(map(str, libraries))}",
    "%{report}": f"{sys.executable} {source}/Support/report.py",
    "%{pin-generator}": f"{sys.executable} {source}/Support/pin_generator.py {plugin}",
    "%{check-each}": f"{sys.executable} {source}/Support/check_each.py",
    "%{check-candidates}": f"{sys.executable} {source}/Support/check_candidates.py {plugin}",
    "%{check-random-models}": f"{sys.executable} {source}/Support/check_random_models.py {plugin}",
    "%{print-candidate}": f"{sys.executable} {source}/Support/print_candidate.py {plugin}",
    "%{exits-with}": f"{sys.executable} {source}/Support/exits_with.py",
    "%{stand-in}": "env -u CUDA_VISIBLE_DEVICES "
    f"LD_LIBRARY_PATH={test_tools}:{os.environ.get('LD_LIBRARY_PATH', '/lib')}",
    "%{manual}": f"{sys.executable} {source}/Support/run_manual.py {prefix} %t",
    # Its daemons cannot enter lit's private temporary folder.
    "%{with-slurm}": f"env -u TMPDIR {Path(os.environ.get('AUTOTUNE_WITH_SLURM', '')).resolve()}",
    "%{plugin}": str(plugin),
    "%{oldest-cuda}": str(oldest_cuda),
    "%{root}": str(source.parent),
    "%{python}": sys.executable,
    "%{with-torch}": f"%{{torch-environment}} {torch_python}",
    "%{torch-environment}": f"env PYTHONPATH={prefix}/python TORCHINDUCTOR_CACHE_DIR=%t.inductor "
    f"OMP_NUM_THREADS=1 PATH={Path(torch_python).parent}:{config.environment['PATH']}",
    "%{torch-python}": os.environ.get("AUTOTUNE_TORCH_PYTHON", ""),
    "%{prefix}": str(prefix),
    "%{test-tools}": str(test_tools),
    "%{support}": str(source / "Support"),
    "%{inputs}": str(source / "Inputs"),
    "%{examples}": str(source.parent / "examples"),
    "%{corpus}": str(Path(corpus).resolve()),
}.items()
