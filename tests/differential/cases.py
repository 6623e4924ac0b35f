"""Seeded requests, each with what it means."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from random import Random
from urllib.parse import urlencode

import forms
from servers import ROOT, Request

Fields = dict[str, object]

JUNK = [bytes([c]) for c in b"xS2-?|=:*"] + ["é".encode(), b"\xff", b"\0"]
SYNTAX = [bytes([c]) for c in b"01.#,; \n\t[]{}()\"'\\"]
CONTENT_TYPES = [
    "application/json",
    "application/x-www-form-urlencoded",
    "application/octet-stream",
    "application/x-ndjson",
    "text/plain; charset=utf-8",
    "text/csv",
]
ODD_QUERIES = [
    *[
        "include_path=" + value
        for value in ["", "yes", "0", "TRUE", "1&include_path=1"]
    ],
    *["start=" + value for value in ["0,0", "0,0,h", "-1,0,vertical", "99,0,vertical"]],
    *["", "&", "x=1", "algorithm=a*", "format=png", "format=json", "id=1", "path=down"],
]
ODD_VALUES = ["null", "1", "-1", "1.5", '"x"', "true", "[]", "{}", "[[0]]", str(2**64)]


class State(Enum):
    CLEAN = "clean"  # it means its plain request
    DOUBTFUL = "doubtful"  # it means its plain request, but may be refused
    DAMAGED = "damaged"  # it may have come to mean anything


@dataclass(frozen=True)
class Case:
    name: str
    request: Request
    plain: Request | None = None  # the same question in the plainest JSON
    state: State = State.CLEAN
    intact: Request | None = None  # the request before it was damaged


def puzzle(rng: Random, route: str, large: bool) -> tuple[forms.Grid, Fields]:
    """A grid that mostly has a way through it, and the other fields of a request."""
    low, high = (370, 420) if large else (2, rng.choice([4, 9, 9, 20, 70]))
    rows, cols = rng.randint(low, high), rng.randint(low, high)
    walls = rng.choice([0.05, 0.2, 0.4])
    grid = [[int(rng.random() < walls) for _ in range(cols)] for _ in range(rows)]
    grid[0][:2] = 0, 0
    row, col = 0, 0
    path: list[str] = []
    while row < rows - 1 or col < cols - 2:
        if rng.randrange(rows - 1 - row + cols - 2 - col) < cols - 2 - col:
            col, path = col + 1, [*path, "right"]
        else:
            row, path = row + 1, [*path, "down"]
        grid[row][col : col + 2] = 0, 0
    if rng.random() < 0.3:
        grid[rng.randrange(rows)][rng.randrange(cols)] = 1
        at = rng.randrange(len(path))
        path[at:at] = rng.choice([forms.MOVES[2:], [rng.choice([*forms.MOVES, "up"])]])
    fields: Fields = {"path": path} if route == "/verify" else {"include_path": True}
    if route == "/solve" and rng.random() < 0.3:
        fields = rng.choice([{}, fields | {"algorithm": "dp"}])
    for name, share in ("start", 3), ("goal", 1):
        if rng.random() < 0.15:
            fields[name] = {
                "row": rng.randint(0, rows // share),
                "col": rng.randint(0, cols // share),
                "orientation": rng.choice(["horizontal", "vertical"]),
            }
    return grid, fields


def as_query(fields: Fields) -> dict[str, str]:
    return {
        name: ",".join(map(str, value.values()))
        if isinstance(value, dict)
        else str(value).lower()
        for name, value in fields.items()
    }


def as_json(rng: Random, grid: str, fields: Fields, one_line: bool = False) -> str:
    values = {name: json.dumps(value) for name, value in fields.items()}
    if isinstance(path := fields.get("path"), list):
        # The query of a batch may give a vertical start.
        horizontal = "start" not in fields and not one_line
        written = forms.write_path(rng, path, horizontal)
        values["path"] = json.dumps(written, ensure_ascii=False)
    return forms.write_object(rng, values | {"grid": grid}, one_line)


def web_form(rng: Random, grid: str, options: dict[str, str]) -> Request:
    """What `curl --data-urlencode` or `curl -F` sends."""
    fields = {"grid": grid} | options
    content_type, body = "application/x-www-form-urlencoded", urlencode(fields)
    if rng.random() < 0.5:
        part = '--XyZ\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'
        content_type = "multipart/form-data; boundary=XyZ"
        body = "".join(part.format(*field) for field in fields.items()) + "--XyZ--\r\n"
    return Request("/solve", body.encode(), headers={"content-type": content_type})


def single(rng: Random, large: bool) -> Case:
    route = rng.choice(["/solve", "/solve", "/solve", "/verify"])
    grid, fields = puzzle(rng, route, large)
    name = rng.choice(list(forms.TEXT))
    text, query, state = forms.TEXT[name](grid), {}, State.CLEAN
    if name == "spaced" and rng.random() < 0.5:
        text = rng.choice(forms.TRANSPOSED).replace("@", text)
        grid = [list(column) for column in zip(*grid, strict=True)]
        name, state = "transposed", State.DOUBTFUL
    text = rng.choice(forms.SURROUNDINGS).replace("@", text)
    plain = Request(route, json.dumps({"grid": grid} | fields).encode())
    if route == "/solve" and rng.random() < 0.04:
        return Case("web form", web_form(rng, text, as_query(fields)), plain, state)
    if route == "/solve" and rng.random() < 0.6:
        query = as_query(fields)
    else:
        if state is State.CLEAN and rng.random() < 0.75:
            name = rng.choice(list(forms.JSON))
            name, text = f"request, {name}", forms.JSON[name](grid)
        else:
            name, text = f"request, string of {name}", json.dumps(text)
        if rng.random() < 0.3:
            fields["id"] = rng.choice([7, -(2**63), 2**64 - 1, "a-1", 'é "[[0,1]]"'])
        if "goal" in fields and rng.random() < 0.5:
            query = {"goal": "0,0,vertical"}  # which the body overrides
        text = as_json(rng, text, fields)
    target = f"{route}?{urlencode(query, safe=rng.choice(['', ',']))}".rstrip("?")
    plain = Request(route, json.dumps({"grid": grid} | fields).encode())
    return Case(name, Request(target, forms.encode(rng, text)), plain, state)


def batch(rng: Random) -> Case:
    route = rng.choice(["/solve", "/verify"])
    lines, plain = [], []
    for number in range(rng.choice([1, 2, 3, 20])):
        grid, fields = puzzle(rng, route, large=False)
        fields["id"] = number
        form = forms.JSON[rng.choice(["compact", "spaced", "digit strings"])]
        lines.append(as_json(rng, form(grid), fields, one_line=True))
        plain.append(json.dumps({"grid": grid} | fields))
    target = route + "/batch" + rng.choice(["", "", "?start=0,0,vertical"])
    name, text = "batch", "\n".join(lines) + rng.choice(["", "\n", "\n\n"])
    if rng.random() < 0.1:
        name, text = "batch, array", f"[{','.join(lines)}]"
    request = Request(target, forms.encode(rng, text))
    return Case(name, request, Request(target, "\n".join(plain).encode()))


def damage(rng: Random, case: Case) -> Case:
    body = case.request.body
    # The ends of a body hold most of its syntax.
    near = rng.randrange(min(len(body), 30))
    at = rng.choice([near, len(body) - near, *rng.choices(range(len(body)), k=3)])
    head, tail = body[:at], body[at:]
    state, body = rng.choice(
        [
            (State.DOUBTFUL, head + rng.choice(JUNK) + tail),
            (State.DAMAGED, head + rng.choice(SYNTAX) + tail),
            (State.DAMAGED, head + rng.choice(JUNK + SYNTAX) + tail[1:]),
            (State.DAMAGED, head + tail[rng.choice([1, 1, 2, 9]) :]),
            (State.DAMAGED, rng.choice([head, tail, body + body])),
        ]
    )
    request = replace(case.request, body=body)
    return Case(case.name, request, case.plain, state, intact=case.request)


def in_transit(rng: Random, case: Case) -> Case:
    """Varies what must not matter: headers, compression and chunks."""
    headers = {"content-type": rng.choice(CONTENT_TYPES)} if rng.random() < 0.7 else {}
    if rng.random() < 0.2:
        headers["accept-encoding"] = "gzip"
    chunk_size = 1 + len(case.request.body) // rng.randint(1, 30)
    request = replace(
        case.request,
        headers=headers | case.request.headers,
        gzipped=rng.random() < 0.1,
        chunk_size=chunk_size if rng.random() < 0.2 else None,
    )
    return replace(case, request=request)


def drawn(request: Request, kind: str) -> Request:
    joint = "&" if "?" in request.target else "?"
    return replace(request, target=f"{request.target}{joint}format={kind}")


def fixed() -> Iterator[Case]:
    """Sample files, routes, methods, and wrong options."""
    for file in sorted((ROOT / "tests/data/forms").glob("*/*")):
        yield Case(file.name, Request("/solve?include_path=1", file.read_bytes()))
    body = b'{"grid":[[0,0],[0,0]]}'
    routes = ["/solve", "/verify", "/solve/batch", "/verify/batch"]
    for path in [
        *routes,
        "/",
        "/healthz",
        "/readyz",
        "/metrics",
        "/openapi.yaml",
        "/x",
    ]:
        for method in "GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS":
            yield Case("route", Request(path, body * (method == "POST"), method))
    for path in "/solve/", "//solve", "/Solve", "/solve/x":
        yield Case("route", Request(path, body), Request("/solve", body))
    for route in routes:
        fields = {"grid": "[[0,0],[0,0]]"} | (
            {"path": '"D"'} if "verify" in route else {}
        )
        body = forms.write_object(Random(0), fields, one_line=True).encode()
        for query in ODD_QUERIES:
            yield Case("query", Request(f"{route}?{query}", body))
        for name in "grid", "path", "start", "id", "algorithm", "include_path", "x":
            for value in ODD_VALUES:
                text = forms.write_object(Random(0), fields | {name: value}, True)
                # A record's `path` is skipped by the routes that take none.
                is_skipped = name == "path" and "solve" in route
                plain = Request(route, body) if is_skipped else None
                yield Case("field", Request(route, text.encode()), plain)
        for coding in "identity", "gzip", "br":
            yield Case(
                "coding", Request(route, body, headers={"content-encoding": coding})
            )
        for odd in (
            b"",
            b" \n",
            b"{}",
            b"[[]]",
            b"00\n" * 4097,
            (b"0" * 4097 + b"\n") * 2,
        ):
            yield Case("size", Request(route, odd))


def changed() -> Iterator[Case]:
    """What has been added or corrected since 0.2.0, each with its plain request."""
    grid = [[0, 0, 0, 1], [0, 0, 0, 0], [1, 0, 0, 0]]
    digits, printed = forms.TEXT["digits"](grid), forms.TEXT["printed rows"](grid)

    def request(route: str, **fields: object) -> Request:
        return Request(route, json.dumps({"grid": grid} | fields).encode())

    solve, with_path = request("/solve"), request("/solve", include_path=True)
    yield Case("record", request("/solve", seed=1, moves=4, about="A case."), solve)

    for route, fields, plain in [
        ("/solve", {"start": "", "goal": ""}, solve),
        ("/solve", {"include_path": "on"}, with_path),
        ("/solve?include_path=false", {"include_path": "true"}, with_path),
    ]:
        for seed in range(2):  # one of each encoding
            form = web_form(Random(seed), digits, fields)
            yield Case("browser form", replace(form, target=route), plain)

    for answer in [
        "<answer>4</answer>",
        "Answer: 4",
        "<think>Maybe <answer>5</answer></think>Answer: 4",
        "I had \\boxed{5}, which is wrong.\nFinal answer: 4",
        "Answer: 4 steps<|im_end|>",
    ]:
        plain = request("/verify", answer="4")
        yield Case("answer", request("/verify", answer=answer), plain)

    indented = json.dumps({"grid": grid}, indent=2) + "\n"
    yield Case(
        "indented batch",
        Request("/solve/batch", 2 * indented.encode()),
        Request("/solve/batch", 2 * (solve.body + b"\n")),
        State.DOUBTFUL,
    )

    # Each of these was read as `grid` or as all of its rows, and means something else.
    misreads: list[tuple[str, Fields]] = [
        (f"# {printed}", {"grid": grid[1:]}),
        (f"{printed}\n\n{printed}", {}),
        (f"g = {grid}\ndel g[0]", {"grid": grid[1:]}),
        (f"g = {grid}\ng = g[1:]", {"grid": grid[1:]}),
        (f"np.array({grid}).cumsum(0)", {"grid": [grid[0], grid[0], [1, 0, 0, 1]]}),
        (f"int g[4][4] = {grid};", {"grid": [*grid, [0] * 4]}),
        (f"include_stats = true\n{grid}", {"include_stats": True}),
    ]
    for text, meant in misreads:
        plain = request("/solve", **meant)
        yield Case("misread", Request("/solve", text.encode()), plain, State.DOUBTFUL)


def cases(seed: int, count: int) -> Iterator[Case]:
    """The fixed cases, then `count` puzzles, each whole and twice damaged."""
    yield from fixed()
    yield from changed()
    for number in range(count):
        rng = Random(f"{seed}/{number}")
        case = batch(rng) if number % 10 == 9 else single(rng, large=number % 50 == 0)
        for variant in case, damage(rng, case), damage(rng, case):
            yield in_transit(rng, variant)
        if number % 10 == 1:
            # The case above has checked how the body is read.
            kind = rng.choice(["text", "svg"])
            if case.state is State.CLEAN and case.plain:
                yield Case(
                    "picture", drawn(case.request, kind), drawn(case.plain, kind)
                )
