"""Runs the plugin's passes, and edits the candidates between them."""

import re
import subprocess

CANDIDATE = re.compile(r'#autotune\.candidate<"([\w-]+)", \{[^}]*\}>')


def run_passes(plugin, text, passes, *flags):
    command = ["mlir-opt", f"--load-dialect-plugin={plugin}", f"--load-pass-plugin={plugin}"]
    command += ["-p", f"builtin.module({passes})", *flags]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def narrow_candidates(plugin, source, options, choose, abi="host"):
    """Outlines `source`, and leaves each kernel the candidates that `choose` returns.

    That is given the kernel's candidates as text, in lists by generator, best guess first.
    """

    def narrow(match):
        by_generator = {}
        for candidate in CANDIDATE.finditer(match[0]):
            by_generator.setdefault(candidate[1], []).append(candidate[0])
        return f"candidates = [{', '.join(choose(by_generator))}]"

    passes = f"autotune-outline{{abi={abi}}},autotune-emit-candidates{{{options}}}"
    listed = run_passes(plugin, source, passes)
    return re.sub(r"candidates = \[[^\]]*\]", narrow, listed)
