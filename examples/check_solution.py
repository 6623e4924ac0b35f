#!/usr/bin/env python3
"""Runs a Python solution of LeetCode 1210 on snakepath's suite, smallest grid first.

FILE holds `class Solution`, with or without its imports. It runs on this machine with
your rights, so check only code that you would run yourself. The exit status is 0 if all
cases pass, 1 if one fails, and 2 if the check could not be made.
"""

from __future__ import annotations

import argparse
import json
import multiprocessing
import numbers
import os
import reprlib
import subprocess
import sys
import textwrap
import traceback
import types
import urllib.request
from collections.abc import Iterable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

# The modules that LeetCode imports for a solution, along with all the names in them. Of
# two equal names the later wins, so `Counter` is the one in `collections`.
PRELUDE = """typing string re datetime io json copy math random statistics itertools
    functools operator bisect heapq collections sys builtins"""
# LeetCode allows deeper recursion than Python's default of 1000. This is two calls for
# each cell of the largest grid.
MAX_DEPTH = 20_000
# The seconds allowed for starting Python and loading the file.
MIN_LOAD_TIMEOUT = 10.0


class CheckError(Exception):
    """The check cannot be made, which says nothing of the solution's answers."""


@dataclass
class Case:
    id: int
    grid: list[list[int]]
    moves: int
    about: str | None = None

    def grid_json(self) -> str:
        return json.dumps(self.grid, separators=(",", ":"))


@dataclass
class Failure:
    case: Case
    # What the solution returned, or what it did instead.
    outcome: str


def load(path: str) -> Any:
    """Runs the file as LeetCode would, and returns its class."""
    module = sys.modules["solution"] = types.ModuleType("solution")
    module.__file__ = path
    names = vars(module)
    for name in PRELUDE.split():
        exec(f"from {name} import *", names)  # noqa: S102
    names.update({name: sys.modules[name] for name in PRELUDE.split()})
    data = Path(path).read_bytes()
    text = data.decode(json.detect_encoding(data), errors="replace")
    # A paste from a web page brings no-break spaces.
    text = text.replace("\r\n", "\n").replace("\xa0", " ")
    sys.path.insert(0, str(Path(path).parent))
    exec(compile(textwrap.dedent(text), path, "exec"), names)  # noqa: S102
    if not hasattr(names.get("Solution"), "minimumMoves"):
        raise CheckError("it has no `class Solution` with a method `minimumMoves`")
    return names["Solution"]


def describe(error: BaseException, path: str) -> str:
    """The exception on one line, with the last line of the file that it came through."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == path]
    summary = textwrap.shorten(f"{type(error).__name__}: {error}", 200).rstrip(":")
    return f"{summary} (line {lines[-1]})" if lines else summary


def answer_grids(path: str, pipe: Connection) -> None:
    """The child process. It sends why the file did not load, or None, and then answers."""
    # What the solution prints would bury the report.
    for stream in sys.stdout, sys.stderr:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.setrecursionlimit(MAX_DEPTH)
    try:
        solution = load(path)
    except BaseException as error:  # noqa: BLE001
        pipe.send(str(error) if type(error) is CheckError else describe(error, path))
        return
    pipe.send(None)
    while True:
        grid = pipe.recv()
        try:
            answer = solution().minimumMoves(grid)
            # NumPy's integers count too. `True` and `1.0` differ from 1 as text.
            is_int = isinstance(answer, numbers.Integral)
            pipe.send(str(answer) if is_int else reprlib.repr(answer))
        except BaseException as error:  # noqa: BLE001
            pipe.send(describe(error, path))


def receive(pipe: Connection, timeout: float) -> str | None:
    try:
        if not pipe.poll(timeout):
            return f"no answer within {timeout:g} s"
        message: str | None = pipe.recv()
    except (EOFError, ConnectionError):
        return "Python crashed or exited"
    return message


def first_failure(path: str, cases: Iterable[Case], timeout: float) -> Failure | None:
    """Runs the cases in one new process, which can be killed if it never answers."""
    context = multiprocessing.get_context("spawn")
    pipe, child_pipe = context.Pipe()
    child = context.Process(target=answer_grids, args=(path, child_pipe), daemon=True)
    child.start()
    child_pipe.close()
    try:
        if problem := receive(pipe, max(timeout, MIN_LOAD_TIMEOUT)):
            raise CheckError(f"cannot load {path}: {problem}")
        for case in cases:
            pipe.send(case.grid)
            outcome = str(receive(pipe, timeout))
            if outcome != str(case.moves):
                return Failure(case, outcome)
        return None
    finally:
        child.kill()
        child.join()


def ask_snakepath(url: str | None, name: str, grid: str | None = None) -> str:
    """The reply of a route or a command. Given a grid, that is a picture of it."""
    body = grid.encode() if grid else None
    try:
        if url:
            address = f"{url.rstrip('/')}/{name}{'?format=text' if grid else ''}"
            address = address if "://" in address else f"http://{address}"
            with urllib.request.urlopen(address, body, timeout=30) as reply:
                return str(reply.read().decode())
        command = ["snakepath", name, *(["--format", "text"] if grid else [])]
        return subprocess.check_output(command, input=body).decode()
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        advice = "put `snakepath` on your PATH, or give the service's address as --url"
        raise CheckError(f"cannot get `{name}`: {error}; {advice}") from error


def get_suite(url: str | None) -> list[Case]:
    try:
        records = map(json.loads, ask_snakepath(url, "suite").strip().split("\n"))
        return [Case(r["id"], r["grid"], r["moves"], r.get("about")) for r in records]
    except (ValueError, KeyError, TypeError) as error:
        raise CheckError(f"{url or 'the command'} did not give the suite") from error


def details(failure: Failure) -> list[str]:
    return [
        f"  grid:          {failure.case.grid_json()}",
        f"  right answer:  {failure.case.moves}",
        f"  your solution: {failure.outcome}",
    ]


def explain(path: str, case: Case, cases: list[Case], timeout: float) -> list[str]:
    """The rule of the first named case that fails, given the first case of all that does."""
    if not first_failure(path, [case], timeout):
        return ["  Run alone, this case passes. Is anything kept between calls?"]
    if case.about:
        return [f"  about:         {case.about}"]
    named = first_failure(path, [other for other in cases if other.about], timeout)
    if not named:
        return ["  All the named cases pass."]
    return [
        f"\nThe first named case that fails is {named.case.id}.",
        *details(named),
        f"  about:         {named.case.about}",
        f"\nThe picture is of case {case.id}.",
    ]


def check(path: str, url: str | None, timeout: float) -> bool:
    cases = get_suite(url)
    failure = first_failure(path, cases, timeout)
    if not failure:
        print(f"All {len(cases)} cases pass.")
        return True
    report = [
        f"Case {failure.case.id} of {len(cases)} fails.",
        *details(failure),
        *explain(path, failure.case, cases, timeout),
        "",
        ask_snakepath(url, "solve", failure.case.grid_json()),
    ]
    print("\n".join(report), end="")
    return False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", metavar="FILE")
    parser.add_argument(
        "--url", help="a running service to use in place of the command"
    )
    parser.add_argument(
        "--timeout", type=float, default=2, help="seconds for each case (default: 2)"
    )
    arguments = parser.parse_args()
    if not 0 < arguments.timeout <= 3600:
        parser.error("--timeout must be above 0 and at most 3600")
    try:
        return 0 if check(arguments.file, arguments.url, arguments.timeout) else 1
    except CheckError as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
