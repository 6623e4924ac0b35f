"""A reward function for training on the puzzle: reward.py [URL of the service]"""

import json
import sys
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.request import urlopen

URL = (
    sys.argv[1] if __name__ == "__main__" and sys.argv[1:] else "http://localhost:8080"
)


def post(route: str, requests: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    with urlopen(URL + route, json.dumps(requests).encode(), timeout=60) as response:
        replies: list[dict[str, Any]] = json.load(response)
    for reply in replies:
        if "error" in reply:
            raise ValueError(reply["error"]["detail"])
    return replies


def make_set(seeds: range) -> list[dict[str, Any]]:
    """Makes records with a `prompt` and a `grid`. Every fourth has no solution."""
    options = {"rows": 12, "rotations": 4, "unique": True, "include_prompt": True}
    requests = [{**options, "seed": seed, "solvable": seed % 4 > 0} for seed in seeds]
    return post("/generate/batch", requests)


def grade(replies: list[str], grids: list[list[list[int]]]) -> list[dict[str, Any]]:
    pairs = zip(replies, grids, strict=True)
    requests = [{"answer": reply, "grid": grid} for reply, grid in pairs]
    return post("/verify/batch?require_path=true", requests)


def reward(
    completions: list[str], grid: list[list[list[int]]], **_: object
) -> list[float]:
    """Scores each completion from 0 to 1, given the `grid` column of its batch."""
    return [result["score"] for result in grade(completions, grid)]


def ask(prompt: str) -> str:
    """Stands in for your model."""
    return "The walls look too close together.\n<answer>impossible</answer>"


if __name__ == "__main__":
    records = make_set(range(100))
    replies = [ask(record["prompt"]) for record in records]
    grids = [record["grid"] for record in records]
    unread = sum(result["read"] == "nothing" for result in grade(replies, grids))
    mean = sum(reward(replies, grids)) / len(records)
    print(f"mean reward {mean:.2f}; nothing read in {unread} of {len(records)} replies")
