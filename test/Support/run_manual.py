"""Runs a page's `sh` blocks in a new folder, and checks the excerpts that the page shows.

    run_manual.py [--update] PREFIX FOLDER PAGE [NEED]

With NEED, it runs the blocks that are marked `<!-- needs: NEED -->`, and otherwise the unmarked.

A block marked `<!-- excerpt -->` must be part of what the `sh` block before it prints, and one
marked `<!-- excerpt: FILE -->` part of that file once all blocks have run. An excerpt may begin and
end anywhere. A line of `...` stands for any lines, and `...` within a line for any text. The amount
of white space does not count.

A stale excerpt is shown beside the lines that took its place. `--update` writes those to the page.
"""

import argparse
import difflib
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

BLOCK = re.compile(
    r"^(?:<!-- (?P<mark>needs|excerpt)(?:: (?P<value>.*?))? -->\n)?"
    r"```(?P<language>[\w+]*)\n(?P<text>(?s:.*?))^```",
    re.M,
)
# A line that holds a binary is far longer.
MAX_COLUMNS = 200


def matches(shown, line):
    first, *rest = (re.escape(part.strip()) for part in " ".join(shown.split()).split("..."))
    # Atomic groups keep a mismatch on a long line from backtracking for minutes.
    middle = "".join(f"(?>.*?{part})" for part in rest[:-1])
    last = f".*{rest[-1]}" if rest else ""
    return re.fullmatch(first + middle + last, " ".join(line.split())) is not None


def find_likest(shown, lines, start, usual):
    """The position of the line most like `shown`, and of equals the nearest to `usual`."""

    def rank(position):
        line = lines[position].strip()[:MAX_COLUMNS]
        likeness = difflib.SequenceMatcher(None, shown.strip(), line).ratio()
        return matches(shown, lines[position]), likeness, -abs(position - usual)

    return max(range(start, len(lines)), key=rank)


def refresh_run(run, lines):
    """Returns what consecutive lines of an excerpt should be, and the `lines` after them."""
    for first in range(len(lines) - len(run) + 1):
        if all(map(matches, run, lines[first:])):
            return run, lines[first + len(run) :]
    if not lines:
        return [], []
    first = find_likest(run[0], lines, 0, 0)
    last = find_likest(run[-1], lines[: first + 2 * len(run)], first, first + len(run) - 1)
    indent = min((re.match(" *", shown)[0] for shown in run if shown), default="")
    found = textwrap.indent(textwrap.dedent("\n".join(lines[first : last + 1])), indent)
    fresh = []
    for line in found.split("\n"):
        short = line if len(line) <= MAX_COLUMNS else line[:MAX_COLUMNS] + "..."
        fresh.append(next((shown for shown in run if matches(shown, line)), short))
    return fresh, lines[last + 1 :]


def refresh(excerpt, source):
    """Returns `excerpt` with its stale lines replaced by those of `source`."""
    lines, fresh = source.splitlines(), ""
    for index, piece in enumerate(re.split(r"^( *\.\.\.\n)", excerpt, flags=re.M)):
        if index % 2 == 1:
            fresh += piece
        else:
            run, lines = refresh_run(piece.splitlines(), lines)
            fresh += "".join(line + "\n" for line in run)
    return fresh


def run_blocks(commands, prefix, folder):
    """Runs `commands` in one shell. Each key names the file that gets a block's output."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "build").symlink_to(prefix)
    (folder / "examples").symlink_to(Path(__file__).resolve().parents[2] / "examples")
    environment = os.environ | {"XDG_CACHE_HOME": str(folder)}
    if not shutil.which("mlir-autotune"):
        environment["PATH"] = f"{prefix}/bin:{environment['PATH']}"
    doctor = subprocess.run(
        ["mlir-autotune", "doctor"], capture_output=True, text=True, env=environment
    ).stdout
    gpu = re.search(r"^ok +cuda:0 +([^,]*)", doctor, re.M)
    target = gpu[1] if gpu else "host:" + re.search(r"^ok +host +([^,]*)", doctor, re.M)[1]

    script = "exec {BASH_XTRACEFD}>&2; set -exo pipefail\n"
    script += "".join(f"{{\n{text}}} &> {name}\n" for name, text in commands.items())
    shell = subprocess.run(["bash", "-c", script], cwd=folder, env=environment | {"TARGET": target})
    for name in commands:
        if (folder / name).exists():
            print(
                (folder / name).read_text(), end="", file=sys.stderr if shell.returncode else None
            )
    if shell.returncode:
        sys.exit(f"the last command above ended with {shell.returncode}")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--update", action="store_true")
    for name in ("prefix", "folder", "page"):
        parser.add_argument(name, type=lambda path: Path(path).absolute())
    parser.add_argument("need", nargs="?")
    options = parser.parse_args()

    page = options.page.read_text()
    commands, excerpts = {}, []
    # An excerpt goes with the commands before it, and is left out if they are.
    output, is_skipped = None, options.need is not None
    for block in BLOCK.finditer(page):
        if block["mark"] == "excerpt":
            excerpts += [] if is_skipped else [(block, block["value"] or output)]
        elif block["language"] == "sh":
            output, is_skipped = f".block-{block.start()}", block["value"] != options.need
            commands |= {} if is_skipped else {output: block["text"]}
    assert commands or excerpts, f"{options.page} has no such block"
    run_blocks(commands, options.prefix, options.folder)

    fresh = page
    for block, source in reversed(excerpts):
        root = Path(__file__).parents[2] if source.startswith("lib/") else options.folder
        text = refresh(block["text"], (root / source).read_text())
        fresh = fresh[: block.start("text")] + text + fresh[block.end("text") :]
    if fresh == page:
        return
    sys.stderr.writelines(
        difflib.unified_diff(page.splitlines(True), fresh.splitlines(True), "shown", "printed")
    )
    if not options.update:
        sys.exit(f"To update the page: python3 {sys.argv[0]} --update {' '.join(sys.argv[1:])}")
    options.page.write_text(fresh)


if __name__ == "__main__":
    main()
