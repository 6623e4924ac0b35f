openapi: 3.1.0
info:
  title: snakepath
  version: 0.1.0
  summary: The fewest moves that take a two-cell snake across a grid.
  description: |
    A grid has free cells (0) and blocked cells (1). A snake covers two neighbouring
    cells. It slides `right` or `down`, or rotates about its tail where the 2 × 2 block
    there is free. By default it starts horizontal at (0, 0) and must end horizontal in
    the last two cells of the last row. Rows and columns count from 0.

    A body's content decides how it is read, never its `Content-Type`. The schemas give
    the plain form of a request; cells may also be written `1.0`, `true` or `"#"`, and
    rows as strings. Bodies may be gzip-encoded, and replies over 1 KiB are compressed
    for clients that accept it. Every reply carries `x-request-id`: the caller's if it
    is at most 128 visible ASCII characters, otherwise a new one.

    Replies may gain fields, `code` and `reason` may gain values, and messages and
    pictures may change.
  license:
    name: MIT OR Apache-2.0
    identifier: MIT OR Apache-2.0
servers:
  - url: http://localhost:8080
security: []
tags:
  - name: puzzles
  - name: service

paths:
  /solve:
    post:
      operationId: solve
      tags: [puzzles]
      summary: Find the fewest moves
      description: Options in the body override those in the query.
      parameters:
        - $ref: '#/components/parameters/IncludePath'
        - $ref: '#/components/parameters/Algorithm'
        - $ref: '#/components/parameters/Start'
        - $ref: '#/components/parameters/Goal'
        - $ref: '#/components/parameters/Format'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SolveRequest'}
            example: {grid: [[0, 0, 0], [0, 0, 0], [1, 0, 0]], include_path: true}
          text/plain:
            schema:
              type: string
              description: >-
                A grid on its own: rows of digits, a map of `.` and `#`, CSV, or a nested
                list as a program prints it. Rows of digits are the smallest form.
            example: "000\n000\n100\n"
      responses:
        '200':
          description: The answer, also when there is no solution.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SolveReply'}
              examples:
                solved:
                  value: {moves: 3}
                withPath:
                  value: {moves: 3, path: [right, down, down]}
                goalBlocked:
                  value: {moves: -1, reason: goal_blocked}
                noPath:
                  value:
                    moves: -1
                    reason: no_path
                    closest:
                      pose: {row: 0, col: 1, orientation: horizontal}
                      moves: 1
                      path: [right]
                      blocked_by: [{row: 1, col: 1}]
            text/plain: &text
              schema: {type: string, description: The picture for `format=text`.}
              example: "Solved in 1 move\n\n   0 1\n0  S S\n1  G G\n…"
            image/svg+xml: &svg
              schema: {type: string, description: The picture for `format=svg`.}
              example: <svg xmlns="http://www.w3.org/2000/svg">…</svg>
        '400': {$ref: '#/components/responses/Malformed'}
        '408': {$ref: '#/components/responses/Timeout'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '415': {$ref: '#/components/responses/UnsupportedEncoding'}
        '422': {$ref: '#/components/responses/Invalid'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Overloaded'}

  /verify:
    post:
      operationId: verify
      tags: [puzzles]
      summary: Check a path
      description: Says whether a path is legal, whether it is shortest, and where it fails.
      parameters:
        - $ref: '#/components/parameters/Start'
        - $ref: '#/components/parameters/Goal'
        - $ref: '#/components/parameters/Format'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/VerifyRequest'}
            example: {grid: [[0, 0, 0], [0, 0, 0], [1, 0, 0]], path: [right, down, down]}
      responses:
        '200':
          description: The verdict, also when the path is wrong.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/VerifyReply'}
              examples:
                shortest:
                  value: {valid: true, optimal: true, length: 3, minimum: 3}
                blocked:
                  value:
                    valid: false
                    optimal: false
                    length: 3
                    minimum: 3
                    failure:
                      reason: blocked
                      index: 1
                      move: down
                      pose: {row: 1, col: 0, orientation: horizontal}
                      cell: {row: 2, col: 0}
            text/plain: *text
            image/svg+xml: *svg
        '400': {$ref: '#/components/responses/Malformed'}
        '408': {$ref: '#/components/responses/Timeout'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '415': {$ref: '#/components/responses/UnsupportedEncoding'}
        '422': {$ref: '#/components/responses/Invalid'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Overloaded'}

  /solve/batch:
    post:
      operationId: solveBatch
      tags: [puzzles]
      summary: Solve a puzzle on each line
      description: >-
        Each line that is not empty is a `SolveRequest`, and the query holds the defaults
        for all of them. A bad query, an empty body, a body past `--max-body` or more than
        1,000,000 lines fails the whole request.
      parameters:
        - $ref: '#/components/parameters/IncludePath'
        - $ref: '#/components/parameters/Algorithm'
        - $ref: '#/components/parameters/Start'
        - $ref: '#/components/parameters/Goal'
      requestBody:
        required: true
        content:
          application/x-ndjson:
            schema: {type: string}
            example: |
              {"id":"a","grid":[[0,0],[0,0]]}
              {"id":"b","grid":[[0,0],[0,1]]}
          application/octet-stream: &lines
            schema:
              type: string
              format: binary
              description: The same lines, for generated clients that do not know JSON Lines.
      responses:
        '200':
          description: >-
            A `SolveReply` or a `BadLine` for each request, in order. A reply that is cut
            short lacks its closing chunk.
          content:
            application/x-ndjson:
              schema: {type: string}
              example: |
                {"id":"a","moves":1}
                {"id":"b","moves":-1,"reason":"goal_blocked"}
        '400': {$ref: '#/components/responses/Malformed'}
        '408': {$ref: '#/components/responses/Timeout'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '415': {$ref: '#/components/responses/UnsupportedEncoding'}
        '422': {$ref: '#/components/responses/Invalid'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Overloaded'}

  /verify/batch:
    post:
      operationId: verifyBatch
      tags: [puzzles]
      summary: Check a path on each line
      description: As `/solve/batch`, with a `VerifyRequest` on each line.
      parameters:
        - $ref: '#/components/parameters/Start'
        - $ref: '#/components/parameters/Goal'
      requestBody:
        required: true
        content:
          application/x-ndjson:
            schema: {type: string}
            example: |
              {"id":1,"grid":[[0,0],[0,0]],"path":"down"}
          application/octet-stream: *lines
      responses:
        '200':
          description: A `VerifyReply` or a `BadLine` for each request, in order.
          content:
            application/x-ndjson:
              schema: {type: string}
              example: |
                {"id":1,"valid":true,"optimal":true,"length":1,"minimum":1}
        '400': {$ref: '#/components/responses/Malformed'}
        '408': {$ref: '#/components/responses/Timeout'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '415': {$ref: '#/components/responses/UnsupportedEncoding'}
        '422': {$ref: '#/components/responses/Invalid'}
        '500': {$ref: '#/components/responses/Internal'}
        '503': {$ref: '#/components/responses/Overloaded'}

  /healthz:
    get:
      operationId: health
      tags: [service]
      summary: Whether the process serves
      responses:
        '200': {$ref: '#/components/responses/Healthy'}

  /readyz:
    get:
      operationId: readiness
      tags: [service]
      summary: Whether to send it requests
      responses:
        '200': {$ref: '#/components/responses/Healthy'}
        '503':
          description: '`shutting_down`: shutdown has begun.'
          content:
            application/problem+json:
              schema: {$ref: '#/components/schemas/Problem'}
              example:
                title: Service Unavailable
                status: 503
                detail: this server is shutting down; use another
                code: shutting_down
                request_id: my-request

  /metrics:
    get:
      operationId: metrics
      tags: [service]
      summary: Metrics for Prometheus
      responses:
        '200':
          description: Prometheus's text format.
          content:
            text/plain:
              schema: {type: string}
              example: |
                snakepath_requests_total{route="/solve",status="200"} 2

  /openapi.yaml:
    get:
      operationId: spec
      tags: [service]
      summary: This document
      responses:
        '200':
          description: The spec of the running version.
          content:
            application/yaml:
              example: {openapi: 3.1.0}

  /:
    get:
      operationId: playground
      tags: [service]
      summary: A page to draw and solve grids on
      responses:
        '200':
          description: The playground.
          content:
            text/html:
              schema: {type: string}
              example: <!doctype html>…

components:
  parameters:
    IncludePath:
      name: include_path
      in: query
      description: Also return the moves. It may be written `1` or `0` too.
      schema: {type: boolean}
    Algorithm:
      name: algorithm
      in: query
      schema: {$ref: '#/components/schemas/Algorithm'}
    Start:
      name: start
      in: query
      description: Where the snake starts, such as `0,0,horizontal`.
      schema: {$ref: '#/components/schemas/PoseText'}
    Goal:
      name: goal
      in: query
      description: Where the snake must end, such as `1,2,vertical`.
      schema: {$ref: '#/components/schemas/PoseText'}
    Format:
      name: format
      in: query
      description: >-
        `text` and `svg` draw the answer, for grids up to 512 a side. The reply is then not
        JSON, so a generated client may need a raw call for it.
      schema: {$ref: '#/components/schemas/Format'}

  schemas:
    Grid:
      description: Rows of equal length, in which 0 is free and 1 is blocked.
      type: array
      minItems: 2
      maxItems: 4096
      items:
        type: array
        minItems: 2
        maxItems: 4096
        items: {type: integer, minimum: 0, maximum: 1}
    Cell:
      type: object
      required: [row, col]
      properties:
        row: {type: integer, minimum: 0}
        col: {type: integer, minimum: 0}
    Orientation:
      description: Whether the head is right of the tail or below it.
      type: string
      enum: [horizontal, vertical]
    Pose:
      description: The snake's tail cell and its orientation.
      type: object
      required: [row, col, orientation]
      additionalProperties: false
      properties:
        row: {type: integer, minimum: 0, maximum: 4095}
        col: {type: integer, minimum: 0, maximum: 4095}
        orientation: {$ref: '#/components/schemas/Orientation'}
    PoseText:
      type: string
      pattern: '^[0-9]{1,4},[0-9]{1,4},(horizontal|vertical)$'
    Move:
      type: string
      enum: [right, down, rotate_clockwise, rotate_counterclockwise]
    Path:
      description: >-
        Of all shortest paths, the one that, read from its last move to its first,
        prefers `down`, then `right`, then a rotation.
      type: array
      items: {$ref: '#/components/schemas/Move'}
    Algorithm:
      description: The solver; `bfs` unless given. Both give the same reply, and `bfs` is faster.
      type: string
      enum: [bfs, dp]
    Format:
      type: string
      enum: [json, text, svg]
    Id:
      description: A string of up to 256 bytes or a 64-bit integer, which the reply echoes.
      oneOf:
        - {type: string, maxLength: 256}
        - {type: integer, format: int64}

    SolveRequest:
      description: An unknown or repeated field is an error. The service also reads `null` as a field left out.
      type: object
      required: [grid]
      additionalProperties: false
      properties:
        grid: {$ref: '#/components/schemas/Grid'}
        include_path: {type: boolean, description: Also return the moves; false unless given.}
        algorithm: {$ref: '#/components/schemas/Algorithm'}
        start: {$ref: '#/components/schemas/Pose'}
        goal: {$ref: '#/components/schemas/Pose'}
        id: {$ref: '#/components/schemas/Id'}
    SolveReply:
      type: object
      required: [moves]
      properties:
        id: {$ref: '#/components/schemas/Id'}
        moves: {type: integer, minimum: -1, description: 'The fewest moves, or -1.'}
        path: {$ref: '#/components/schemas/Path'}
        reason:
          type: string
          description: 'Why `moves` is -1: `goal_blocked` or `no_path`.'
        closest: {$ref: '#/components/schemas/Closest'}
    Closest:
      description: >-
        How far the snake gets, for -1 with `include_path`. Among reachable poses whose
        tail is neither below nor right of the goal's, this has the greatest row + column.
        Ties go to fewer moves, then to the smaller row. It is left out if there is none.
      type: object
      required: [pose, moves, path, blocked_by]
      properties:
        pose: {$ref: '#/components/schemas/Pose'}
        moves: {type: integer, minimum: 0}
        path: {$ref: '#/components/schemas/Path'}
        blocked_by:
          description: The blocked cells that `right` or `down` would cover, in reading order.
          type: array
          items: {$ref: '#/components/schemas/Cell'}

    VerifyRequest:
      description: An unknown or repeated field is an error. The service also reads `null` as a field left out.
      type: object
      required: [grid, path]
      additionalProperties: false
      properties:
        grid: {$ref: '#/components/schemas/Grid'}
        path:
          description: >-
            A list of moves, or one string of them split at commas, spaces or arrows. Moves
            are read in any case, with or without `rotate`, and as `R`, `D`, `CW`, `CCW` or
            `anticlockwise`. A bare `rotate` is whichever rotation the orientation allows.
          oneOf:
            - {type: array, items: {type: string}}
            - {type: string}
        start: {$ref: '#/components/schemas/Pose'}
        goal: {$ref: '#/components/schemas/Pose'}
        id: {$ref: '#/components/schemas/Id'}
    VerifyReply:
      type: object
      required: [valid, optimal, length, minimum]
      properties:
        id: {$ref: '#/components/schemas/Id'}
        valid: {type: boolean, description: The path is legal and ends at the goal.}
        optimal: {type: boolean, description: It is valid and no path is shorter.}
        length: {type: integer, minimum: 0, description: The moves in the path.}
        minimum: {type: integer, minimum: -1, description: The `moves` that `/solve` gives.}
        failure: {$ref: '#/components/schemas/Failure'}
    Failure:
      description: The first illegal move, or where a legal path ends short of the goal.
      type: object
      required: [reason, pose]
      properties:
        reason:
          type: string
          description: >-
            `unknown_move`, `wrong_orientation`, `out_of_bounds` or `blocked`, checked in
            that order; or `not_at_goal`, which has only `pose`.
        index: {type: integer, minimum: 0, description: 'Which move, from 0.'}
        move: {type: string, description: "The move's full name, or an unknown move's own text."}
        pose: {$ref: '#/components/schemas/Pose'}
        cell: {$ref: '#/components/schemas/Cell'}

    BadLine:
      description: The reply line for a line of a batch that is refused.
      type: object
      required: [line, error]
      properties:
        id: {$ref: '#/components/schemas/Id'}
        line: {type: integer, minimum: 1, description: 'Lines count from 1, empty ones too.'}
        error: {$ref: '#/components/schemas/Problem'}
    Problem:
      description: >-
        An error, by RFC 9457. Besides the codes of each route, any path may give 404
        `not_found`, or 405 `method_not_allowed` with `Allow`. The nginx configuration
        that ships with the service gives 502 `bad_gateway` when no replica answers.
      type: object
      required: [title, status, detail, code, request_id]
      properties:
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: 'What is wrong, where, and what to do.'}
        code: {type: string, description: The kind of error. Programs should go by this.}
        request_id: {type: string}
        row: {type: integer, minimum: 0, description: The row of a fault in the grid.}
        col: {type: integer, minimum: 0, description: 'Its column, if it is in one cell.'}
        line: {type: integer, minimum: 1, description: 'The line of a syntax fault, from 1.'}
        column: {type: integer, minimum: 1, description: 'Its column, from 1.'}
    Health:
      type: object
      required: [status]
      properties:
        status: {type: string}

  responses:
    Healthy:
      description: It does, also when overloaded.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Health'}
          example: {status: ok}
    Malformed:
      description: '`malformed_body`: empty, broken JSON or gzip, or no grid can be found in it.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            title: Bad Request
            status: 400
            detail: the body ends early, in the middle of its JSON; send all of it (line 1, column 14)
            code: malformed_body
            request_id: my-request
            line: 1
            column: 14
    Timeout:
      description: '`body_timeout`: the body did not arrive in time.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            title: Request Timeout
            status: 408
            detail: the body did not arrive within 30s, the limit set by --body-timeout
            code: body_timeout
            request_id: my-request
    TooLarge:
      description: '`too_large`: the body, grid, picture or batch is past a limit.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            title: Payload Too Large
            status: 413
            detail: row 0 has more than 4096 cells; that is the limit set by --max-side
            code: too_large
            request_id: my-request
            row: 0
    UnsupportedEncoding:
      description: '`unsupported_encoding`: a `Content-Encoding` other than gzip or identity.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            title: Unsupported Media Type
            status: 415
            detail: '`Content-Encoding: br` is not supported; use gzip, or none'
            code: unsupported_encoding
            request_id: my-request
    Invalid:
      description: |
        - `invalid_grid`: missing, ragged, under 2 × 2, or a cell that is not 0 or 1.
        - `invalid_option`: an unknown field or parameter, a wrong type or value, or a pose
          outside the grid.
        - `start_blocked`: the snake starts on a blocked cell.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            title: Unprocessable Entity
            status: 422
            detail: the cell at row 1, column 1 holds `2`; a cell must be 0 (free) or 1 (blocked)
            code: invalid_grid
            request_id: my-request
            row: 1
            col: 1
    Internal:
      description: '`internal`: a bug, which is logged.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            title: Internal Server Error
            status: 500
            detail: the service has a bug; its log has more under this request id
            code: internal
            request_id: my-request
    Overloaded:
      description: '`overloaded`: no memory or no worker is free. It is safe to try again.'
      headers:
        Retry-After:
          description: Seconds to wait first.
          schema: {type: integer}
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            title: Service Unavailable
            status: 503
            detail: no worker came free within --queue-timeout; try again shortly
            code: overloaded
            request_id: my-request
