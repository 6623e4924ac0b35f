use super::*;

#[track_caller]
fn assert_claims(claim: i64, replies: &[&str]) {
    for &reply in replies {
        assert_eq!(Answer::from(reply), Answer::Claim(claim), "{reply}");
    }
}

#[track_caller]
fn assert_no_answer(replies: &[&str]) {
    for &reply in replies {
        let answer = Answer::from(reply);
        let is_nothing = matches!(&answer, Answer::Path(attempt) if attempt.runs().is_empty());
        assert!(is_nothing, "{reply}: {answer:?}");
    }
}

#[test]
fn a_claim_has_many_spellings() {
    assert_claims(
        11,
        &["11", " 11 moves.\n", "+11 Steps", r"\[ 11\,\text{moves} \]", r"11~moves\;"],
    );
    assert_claims(-1, &["-1", "−1", "–1", "—1", "-1 (impossible)", "-1 (no path exists)"]);
    assert_claims(
        -1,
        &["Impossible!", "**UNSOLVABLE**.", "no_path", "no\nsolution", "unreachable"],
    );
    assert_claims(
        -1,
        &["No valid path", "It cannot be done.", r"\text{no solution}", r"\texttt{impossible}"],
    );
    assert_claims(i64::MAX, &["99999999999999999999", "Answer: 99999999999999999999"]);
    assert_claims(i64::MIN, &["-99999999999999999999", "Answer: -99999999999999999999"]);
    assert_no_answer(&["11 (impossible)", "1,1", ",11", r"1\,1", "no path exists unless I err"]);
}

#[test]
fn every_mark_is_read() {
    assert_claims(
        11,
        &[
            "So <Answer>11</ANSWER> of 2",
            "11</answer> of 2",
            "Of 2, <answer>11",
            r"So \boxed{11} of 2",
            "**Answer**: \\(11\\).",
            r"\textbf{Final answer:} 11",
            "Thus the **final answer** is: 11.",
            "The answer is\n\n$$\n11\n$$",
            "Of 2.\n### ✅ Final Answer\r\n\r\n11",
            "最终答案：11。",
            r#"{"answer": 11, "reasoning": "2 turns"}"#,
            r#"{"answer" : "11 moves", "sure": true}"#,
            "Answer:\n```text\n11\n```",
            "**Answer:** Here it is.\n```\n11\n```\nThat has 2 rotations.",
            "Final Answer: The final answer is $11$. I hope it is correct.",
            r#"{"answer": 11, "why": {"turns": 2}, "slides": 9}"#,
        ],
    );
    assert_no_answer(&["My answer\n11", "The answer isn't 11", r"\boxed{11", "Answers: 11"]);
}

#[test]
fn marks_may_stand_inside_each_other() {
    assert_claims(
        11,
        &[
            r"<answer>So \boxed{Answer: 11}</answer> with 2 turns",
            r"\boxed{\text{Answer: } 11} with 2 turns",
            r"\boxed{\boxed{11}} \boxed{7",
            r"\boxed{<answer>11</answer>}",
            "Answer: 11</answer>",
            "````\r\nAnswer: 11\r\n````",
        ],
    );
}

#[test]
fn the_last_mark_that_holds_an_answer_wins() {
    let marks =
        ["<answer>N</answer>", r"\boxed{N}", "Answer: N", "The answer is N.", "# Answer\nN"];
    for (first, second) in marks.iter().flat_map(|first| marks.map(|second| (first, second))) {
        for (earlier, later) in [("9", "11"), ("down, down", "11"), ("11", "unclear")] {
            let (first, second) = (first.replace('N', earlier), second.replace('N', later));
            assert_claims(11, &[&format!("{first}\n\n{second}")]);
        }
    }
    assert_claims(11, &["<answer>11</answer> ends with </answer>, and the answer is right."]);
    assert_eq!(Answer::from("\\boxed{11}\nAnswer: right, left"), Answer::Path("right left".into()));
}

#[test]
fn a_code_fence_counts_only_without_a_mark() {
    assert_claims(11, &["```\n9\n``` and ```text\n11\n```", "```11```, and the answer is unique"]);
    assert_claims(11, &["```9```\nAnswer: 11", "Answer: 11\n```\n9\n```"]);
    assert_claims(-1, &["```impossible\n```"]);
    assert_no_answer(&[
        "```11```\nAnswer: unsure",
        "```11```\nThe answer is not 11.",
        "Answer: 9 or so, though my script says\n```11```",
    ]);
}

#[test]
fn reasoning_and_end_tokens_are_dropped() {
    assert_claims(11, &[r"<think>\boxed{9}</think>11", "9</think>8</THINKING>\n11"]);
    assert_claims(11, &["11<|im_end|>\n<|endoftext|>", "11</s><pad>", "11<｜end▁of▁sentence｜>"]);
    assert_no_answer(&[
        r"<think>\boxed{11}</think>",
        r"<thinking>\boxed{11}",
        "right <think>hm</think> \\boxed{11} <think>or",
    ]);
}

#[test]
fn another_number_takes_back_a_claim_after_a_label() {
    assert_claims(11, &["Answer: 11\nTwo turns.", "Answer: 11\n\nAll 11 moves are needed."]);
    assert_claims(11, &["\\boxed{11}\nAnswer: 9\nor 7"]);
    assert_no_answer(&[
        "Answer: 11\nNo, 13.",
        "Answer: impossible\n\nNo, 13.",
        "Answer: 11\n```\n0\n```\nNo, 13.",
        "Answer: 11\n<answer>11 or 13</answer>",
        "Answer: 11\nAnswer: 11\nNo, 13.",
        "```\nAnswer: 11\n```\nNo, 13.",
        r#"{"answer": 11} No, 13."#,
    ]);
}

#[test]
fn paths_are_found() {
    for reply in [
        "right, cw, down x2",
        "I go down first. No. Answer:\n1. right\n2. cw\n3. down\n4. down",
        "Answer:\r\n\r\nStep 1:\r\n\r\nright, cw\r\n\r\nStep 2: down x2\r\n\r\n4 moves in all.",
        "The answer is right, cw\n\nthen down, down.\n\nNone is shorter.",
        "## Answer\nThe path of 4 moves is:\n```\nR CW DD\n```\nDone.",
        "```\nAnswer: R CW DD\n```\nDone.",
        r#"{"answer": ["right", "cw", "down", "down"], "length": 4}"#,
        "```json\n[\"right\", \"rotate_clockwise\", \"down\", \"down\"]\n```",
        "```right\ncw\ndown\ndown\n```",
        "```\n1 right\n2 cw\n3 down\n4 down```",
        r"\boxed{\text{right},\ \text{rotate\_clockwise},\ \text{down} \times 2}",
        r"\boxed{R\to CW\rightarrow\text{D} \to D}",
        r"Answer: right $\rightarrow$ cw $\to$ 2x down",
        "<answer>\n```\nR CW DD\n```\n</answer>",
    ] {
        assert_eq!(Answer::from(reply), Answer::Path("r cw d d".into()), "{reply}");
    }
    assert_eq!(Answer::from("Answer: down"), Answer::Path("d".into()));
    assert_eq!(Answer::from("<answer></answer> 11"), Answer::Path(Attempt::default()));
    assert_no_answer(&["The answer is down.", "The answer is right, with 11 moves"]);
}

#[test]
fn other_text_is_an_unknown_move() {
    for (text, unknown) in [
        ("It takes 11 moves", "It"),
        ("11 or 12", "11"),
        ("11.5", "11"),
        (".5", "5"),
        ("11 rotations", "11"),
        ("99999999999999999999x", "99999999999999999999x"),
        ("not impossible", "not"),
        ("**Answer:**\n\nno", "no"),
        ("<think>right", "<think"),
        (r"right, \rightarrow, down", r"\rightarrow"),
        (r"right \top down", r"\top"),
    ] {
        let Answer::Path(attempt) = Answer::from(text) else { panic!("{text} is a claim") };
        assert_eq!(attempt.unknown(), Some(unknown), "{text}");
    }
}

/// Each of these would take many minutes if its time were quadratic, or overflow the stack if it nested.
#[test]
fn repeated_marks_are_read_once() {
    let enclosures = [r"\boxed{", "<answer>", "</answer>", r"<answer>\boxed{", "```", "``` ", "{"];
    let labels = ["answer:", "Answer: 1\n", "the answer is ", "\nanswer", "\"answer\":[", "*:"];
    for mark in enclosures.iter().chain(&labels).chain(&["</think>", "<|a|>", "|>", "\n\n1"]) {
        let text = format!("Answer: x{} 2 3", mark.repeat(50_000));
        assert_no_answer(&[&text]);
        assert!(without_reasoning(&mark.repeat(50_000)).is_ok());
    }
}
