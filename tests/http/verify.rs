//! `POST /verify`.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::harness::{LEFT, Server};
use crate::support::{grids, oracle};

fn verify(server: &Server, path: Value) -> Value {
    server.post("/verify", format!(r#"{{"grid":{LEFT},"path":{path}}}"#)).json()
}

/// Removes the hint, and the score that follows from it.
#[track_caller]
fn without_hint(mut reply: Value, has_one: bool) -> Value {
    let fields = reply.as_object_mut().unwrap();
    assert_eq!(fields.remove("hint").is_some(), has_one);
    let score = fields.remove("score").unwrap().as_f64().unwrap();
    assert!(if has_one { (0.0..1.0).contains(&score) } else { score == 1.0 }, "{score}");
    reply
}

#[test]
fn a_hint_names_the_first_mistake() {
    let hint = &verify(&Server::start(""), json!("right x3"))["hint"];
    let pose = oracle::pose_json((0, 2, false));
    let better = ["down", "rotate_clockwise"];
    assert_eq!(
        *hint,
        json!({"index": 2, "kind": "dead_end", "pose": pose, "better": better, "remaining": -1})
    );
}

#[test]
fn an_answer_is_a_claim_or_a_path() {
    let server = Server::start("");
    let answer = |grid: &str, answer: Value| {
        server.post("/verify", json!({"grid": grid, "answer": answer}).to_string()).json()
    };
    assert_eq!(
        answer("00\n01", json!("I looked hard. Answer: impossible")),
        json!({"correct": true, "score": 1.0, "read": "claim", "claim": -1, "valid": false, "optimal": false, "length": 0, "minimum": -1})
    );
    for (claim, correct) in
        [(json!(11), true), (json!(11.0), true), (json!("\\boxed{11}"), true), (json!(-1), false)]
    {
        assert_eq!(answer(LEFT, claim)["correct"], correct);
    }
    assert_eq!(answer("00\n00", json!("<answer>down</answer>"))["optimal"], true);
    assert_eq!(answer(LEFT, json!("who knows"))["failure"]["reason"], "unknown_move");
    assert_eq!(server.metric("outcomes_total{outcome=\"claim_correct\"}"), 4.0);
    assert_eq!(server.metric("outcomes_total{outcome=\"claim_wrong\"}"), 1.0);
}

#[test]
fn an_answer_has_a_score_and_says_what_was_read() {
    let server = Server::start("");
    let shortest = "R R CW R D D D D CCW R D";
    // The last two columns are the scores without and with `require_path`.
    for (grid, answer, read, scores) in [
        (LEFT, shortest, "path", [1.0; 2]),
        (LEFT, &format!("{shortest} cw"), "path", [10.0 / 11.0; 2]),
        (LEFT, "Answer: right, right, left", "path", [2.0 / 11.0; 2]),
        (LEFT, "Answer: 11", "claim", [1.0, 0.0]),
        (LEFT, "Answer: impossible", "claim", [0.0; 2]),
        (LEFT, "The answer is right, in 11 moves", "nothing", [0.0; 2]),
        (LEFT, &format!("{shortest} <think>"), "nothing", [0.0; 2]),
        (LEFT, "", "nothing", [0.0; 2]),
        ("00\n01", "Answer: impossible", "claim", [1.0; 2]),
        ("00\n01", "down", "path", [0.0; 2]),
    ] {
        for (require_path, score) in [false, true].into_iter().zip(scores) {
            let body = json!({"grid": grid, "answer": answer, "require_path": require_path});
            let reply = server.post("/verify", body.to_string()).json();
            let expected = [json!(score == 1.0), json!(score), json!(read)];
            assert_eq!(
                ["correct", "score", "read"].map(|name| reply[name].clone()),
                expected,
                "{body}"
            );
        }
    }

    let at_goal = server.post("/verify?goal=0,0,horizontal", r#"{"grid":"00\n00","path":"cw"}"#);
    assert_eq!(at_goal.json()["score"], 0.0);
    let drawn =
        server.post("/verify?require_path=1&format=text", r#"{"grid":"00\n00","answer":1}"#);
    assert!(drawn.text().starts_with("The answer is not a path\nIt only says 1 move."));
}

/// The samples are model-labelled, and follow the kinds of fault in public bug reports.
#[test]
fn sample_replies_get_their_grades() {
    let server = Server::start("");
    for line in include_str!("../data/answers.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let body = json!({"grid": case["grid"], "answer": case["answer"]});
        assert_eq!(
            server.post("/verify", body.to_string()).json()["correct"],
            case["correct"],
            "{line}"
        );
    }
}

#[test]
fn a_record_with_a_prompt_is_graded_as_it_stands() {
    let server = Server::start("");
    let mut record = server.post("/generate?seed=1&include_prompt=1", "").json();
    let exercise = server.post("/generate?seed=1&format=text", "");
    assert!(record["prompt"].as_str().unwrap().starts_with(exercise.text()));
    assert!(server.post("/generate?seed=1", "").json().get("prompt").is_none());

    // A reply that repeats the prompt has given no answer.
    record["answer"] = record["prompt"].clone();
    assert_eq!(server.post("/verify", record.to_string()).json()["read"], "nothing");
    let solved = server.post("/generate?seed=1&include_path=1", "").json();
    record["answer"] = json!(format!("<answer>{}</answer>", solved["path"]));
    assert_eq!(server.post("/verify?require_path=1", record.to_string()).json()["score"], 1.0);
}

#[test]
fn valid_paths_as_people_print_them() {
    let server = Server::start("");
    for path in [
        json!(
            "[right, right, rotate clockwise, right, down, down, down, down, rotate counterclockwise, right, down]"
        ),
        json!("R -> R -> CW -> R -> D -> D -> D -> D -> CCW -> R -> D"),
        json!(["Right", "r", "rotate", "RIGHT", "d", "d", "d", "d", "Anti-Clockwise", "r", "d"]),
    ] {
        assert_eq!(
            verify(&server, path),
            json!({"correct": true, "score": 1.0, "valid": true, "optimal": true, "length": 11, "minimum": 11})
        );
    }
    let detour = json!("r r cw ccw cw r d d d d ccw r d");
    assert_eq!(
        verify(&server, detour),
        json!({
            "correct": false, "valid": true, "optimal": false, "length": 13, "minimum": 11,
            "score": 3.0 / 11.0,
            "hint": {
                "index": 3, "kind": "detour", "pose": oracle::pose_json((0, 2, true)),
                "better": ["right", "down"], "remaining": 0,
            },
        })
    );
}

#[test]
fn the_first_fault_is_named() {
    let server = Server::start("");
    let flat = |row: usize, col: usize| oracle::pose_json((row, col, false));
    for (path, length, failure) in [
        (
            "down left",
            2,
            json!({"reason": "blocked", "index": 0, "move": "down", "pose": flat(0, 0), "cell": {"row": 1, "col": 0}}),
        ),
        (
            "r Left up d",
            4,
            json!({"reason": "unknown_move", "index": 1, "move": "Left", "pose": flat(0, 1)}),
        ),
        (
            "ccw",
            1,
            json!({"reason": "wrong_orientation", "index": 0, "move": "rotate_counterclockwise", "pose": flat(0, 0)}),
        ),
        (
            "r r cw r d d d d ccw r r",
            11,
            json!({"reason": "out_of_bounds", "index": 10, "move": "right", "pose": flat(4, 4)}),
        ),
        ("r r", 2, json!({"reason": "not_at_goal", "pose": flat(0, 2)})),
        ("", 0, json!({"reason": "not_at_goal", "pose": flat(0, 0)})),
    ] {
        let expected = json!({"correct": false, "valid": false, "optimal": false, "length": length, "minimum": 11, "failure": failure});
        assert_eq!(without_hint(verify(&server, path.into()), true), expected);
    }
}

#[test]
fn random_walks_agree_with_the_oracle() {
    const MOVES: [&str; 4] = ["right", "down", "rotate_clockwise", "rotate_counterclockwise"];
    let (server, mut rng) = (Server::start(""), Rng::with_seed(5));
    let mut illegal = 0;
    for _ in 0..300 {
        let grid = grids::scatter(&mut rng, 5, 6, 15);
        let (start, _) = oracle::corners(&grid);
        let (mut pose, mut path) = (start, Vec::new());
        for _ in 0..rng.usize(..12) {
            let (name, next) =
                rng.choice(oracle::moves(&grid, pose).collect::<Vec<_>>()).unwrap_or(("", pose));
            path.extend((next != pose).then_some(name));
            pose = next;
        }
        let ask = |path: &[&str]| {
            let body =
                json!({"grid": grid, "path": path, "goal": oracle::pose_json(pose), "id": 1});
            server.post("/verify", body.to_string()).json()
        };
        let minimum = &oracle::reply(&grid, start, pose)["moves"];
        let optimal = *minimum == path.len();
        assert_eq!(
            without_hint(ask(&path), !optimal),
            json!({"id": 1, "correct": optimal, "valid": true, "optimal": optimal, "length": path.len(), "minimum": minimum})
        );

        for wrong in MOVES
            .into_iter()
            .filter(|&wrong| oracle::moves(&grid, pose).all(|(name, _)| name != wrong))
        {
            let failure = &ask(&[&path[..], &[wrong]].concat())["failure"];
            assert_eq!(
                [&failure["index"], &failure["move"], &failure["pose"]],
                [&json!(path.len()), &json!(wrong), &oracle::pose_json(pose)]
            );
            illegal += 1;
        }
    }
    assert!(illegal > 500, "only {illegal} illegal moves");
}

#[test]
fn a_picture_shows_the_failing_move_as_text() {
    let server = Server::start("");
    let draw = |format: &str, path: Value| {
        server.post(
            &format!("/verify?format={format}"),
            format!(r#"{{"grid":{LEFT},"path":{path}}}"#),
        )
    };
    assert!(draw("text", json!(["r", "left"])).text().contains("left"));
    let svg = draw("svg", json!(["r", "<script>"]));
    assert!(svg.text().contains("&lt;script") && !svg.text().contains("<script"));

    let spin = |turns: usize| json!(format!("r r {}", "rotate ".repeat(turns)));
    assert_eq!(draw("svg", spin(4094)).status, 200);
    draw("svg", spin(4095)).problem(413, "too_large", "4096 moves");
}
