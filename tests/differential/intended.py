"""The changes since 0.2.0 that show in damaged or doubtful bodies, one rule for each.

No rule applies to a clean body, which must get the true answer: `cases.changed` has one
for each addition. Each rule checks for itself that the body has the fault in question.
"""

import json
import re
from typing import Any
from urllib.parse import unquote_plus

from cases import Case


def says(item: Any, pattern: str) -> bool:
    return re.search(pattern, item.get("detail", "")) is not None


def text_of(case: Case) -> str:
    body = case.request.body
    is_utf16 = body.startswith((b"\xff\xfe", b"\xfe\xff"))
    text = body.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    return unquote_plus(text) if case.name == "web form" else text


def is_json(text: str) -> bool:
    try:
        json.loads(text)
    except ValueError:
        return False
    return True


def lacks_closing_bracket(text: str) -> bool:
    return sum(map(text.count, "[{(")) > sum(map(text.count, "]})"))


def has_blocks(text: str) -> bool:
    """Whether empty lines divide the text into blocks that each have several lines."""
    lines = re.sub(r"\r\n?|(\\r)?\\n", "\n", text).strip()
    blocks = re.split(r"\n\s*\n", lines)
    return sum("\n" in block for block in blocks) > 1


def is_square(answer: Any) -> bool:
    return "grid" in answer and len(answer["grid"]) == len(answer["grid"][0])


def is_intended(case: Case, old: Any, new: Any) -> bool:
    """`old` and `new` are each one answer or one problem."""
    text = text_of(case)
    lines = [line for line in re.split(r"[\r\n]", text) if line.strip()]
    # In a batch, a refusal is about one line.
    request = text
    if "batch_line" in new and case.name == "batch":
        request = re.split(r"\r\n|\r|\n", text)[new["batch_line"] - 1]
    rules = [
        # A missing bracket was blamed on a cell or a row.
        old.get("code") == "invalid_grid"
        and says(new, "a closing bracket is missing")
        and lacks_closing_bracket(request),
        # So was any other broken syntax in a JSON request.
        old.get("code") in ("invalid_grid", "invalid_option")
        and new.get("code") == "malformed_body"
        and says(new, "JSON")
        and not is_json(request),
        # A request that runs over several lines of a batch was answered line by line.
        "batch" in case.name
        and says(new, "runs over several lines")
        and not all(map(is_json, lines)),
        # Empty lines that divide the rows were skipped, unless the blocks were equal.
        says(new, "more than one grid.*remove the empty lines")
        and has_blocks(text)
        and not is_square(old),
        # Of two faults, bytes that are not UTF-8 are named if they stand among cells.
        re.search(r"[01.#].*\ufffd|\ufffd.*[01.#]", request)
        and "code" in old
        and "code" in new
        and says(old, "is not UTF-8") != says(new, "is not UTF-8"),
        # A blank field of a form was a bad value, and now counts as left out.
        case.name == "web form"
        and says(old, "not ``")
        and re.search(r"=(&|$)|\r\n\r\n\r\n", text),
    ]
    return any(rules)
