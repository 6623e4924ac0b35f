//! No free text makes grading panic, a grade agrees with itself, and the last mark and the end
//! of reasoning decide it.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use snakepath::{Answer, AnswerKind, Puzzle, grade};

static PUZZLE: LazyLock<Puzzle> = LazyLock::new(|| {
    Puzzle::new("000001\n110010\n000011\n001010\n011000\n011000".parse().unwrap()).unwrap()
});

fuzz_target!(|input: &[u8]| {
    let reply = String::from_utf8_lossy(input);
    let answer = Answer::from(&*reply);

    let graded = grade(&PUZZLE, &answer, true);
    assert!((0.0..=1.0).contains(&graded.score));
    assert_eq!(graded.correct, graded.score == 1.0);
    assert!(graded.read == AnswerKind::Path || graded.score == 0.0);

    let read = |text: String| Answer::from(text.as_str());
    assert_eq!(read(format!("<think>\\boxed{{11}}</think>{reply}")), answer);
    assert_eq!(read(format!("{reply}</think>11")), Answer::Claim(11));
    if !reply.to_ascii_lowercase().contains("<think") {
        assert_eq!(read(format!("{reply}\n\\boxed{{11}}")), Answer::Claim(11));
        assert_eq!(read(format!("{reply}\n<answer>11</answer>")), Answer::Claim(11));
    }
});
