"""Talks to `mlir-autotune serve`, and prints what it answers.

check_serve.py PROGRAM FOLDER
"""

import json
import subprocess
import sys

program, folder = sys.argv[1:]


def start():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(["mlir-autotune", "serve"], text=True, **pipes)


def send(server, *flags):
    request = [program, "-o", f"{folder}/{server.pid}.mlir", "--device=host", "-j1", *flags]
    print(json.dumps(request), file=server.stdin, flush=True)


def receive(server):
    return next(answer for answer in map(json.loads, server.stdout) if "progress" not in answer)


def ask(server, *flags):
    send(server, *flags)
    return receive(server)


def count_measured(answer):
    return sum(device["measured"] for device in answer["report"]["devices"])


with start() as server, start() as other:
    one, two = (ask(server, "--no-db", "--effort=quick") for _ in range(2))
    workers = [[each["pid"] for each in answer["report"]["workers"]] for answer in (one, two)]
    print("same workers:", workers[0] == workers[1], len(workers[0]))
    print("measured again:", count_measured(one) == count_measured(two) > 0)

    # A budget ends the benchmark children.
    print("cut short:", ask(server, "--no-db", "--budget=1ms")["exit_code"])
    print("bad flag:", ask(server, "--nothing"))
    print("to its output:", ask(server, "-o", "-"))
    print("[1]", file=server.stdin, flush=True)
    print("no request:", receive(server))

    # No flag of an earlier request lingers.
    for each in (server, other):
        send(each, f"--db={folder}/db", "--effort=quick")
    print("tuned by:", sum(count_measured(receive(each)) > 0 for each in (server, other)))

    server.stdin.close()
    print("after its input:", server.wait())
    other.stdout.close()
    print("unread:", other.wait())
