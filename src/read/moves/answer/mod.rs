//! Finds the answer in free text, and tells a claim from a path.

use memchr::{memchr_iter, memmem};

use super::name;
use super::words::is_one_of;
use crate::puzzle::{Answer, Attempt};
use crate::read::marks::{is_line_end, is_quote, is_space};

impl From<&str> for Answer {
    fn from(text: &str) -> Self {
        // What one step takes holds nothing more for itself or an earlier step to find,
        // so one round is enough.
        let steps: [fn(&str) -> Option<&str>; 4] = [tagged, boxed, fenced, labelled];
        let text = steps.iter().fold(text, |text, take| take(text).unwrap_or(text));
        claim(text).map_or_else(|| Self::Path(Attempt::from(text)), Self::Claim)
    }
}

/// Inside the last `<answer>…</answer>`.
fn tagged(text: &str) -> Option<&str> {
    let last_close = tags(text, "</answer>").next_back()?;
    let open = tags(&text[..last_close], "<answer>").next_back()?;
    let inside = &text[open + "<answer>".len()..];
    Some(&inside[..tags(inside, "</answer>").next()?])
}

/// Where `tag` stands, in any case.
fn tags(text: &str, tag: &str) -> impl DoubleEndedIterator<Item = usize> {
    memchr_iter(b'<', text.as_bytes()).filter(move |&at| {
        text.get(at..at + tag.len()).is_some_and(|found| found.eq_ignore_ascii_case(tag))
    })
}

/// Inside the last `\boxed{…}` whose brace is closed.
fn boxed(text: &str) -> Option<&str> {
    const OPEN: &str = r"\boxed{";
    // No box can close past a later one that stays open, so each byte is read once.
    let mut end = text.len();
    memmem::rfind_iter(text.as_bytes(), OPEN).find_map(|at| {
        let inside = &text[at + OPEN.len()..std::mem::replace(&mut end, at)];
        let mut depth = 1_usize;
        let close = inside.bytes().position(|byte| {
            depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
            depth == 0
        })?;
        Some(&inside[..close])
    })
}

/// Inside the last pair of three or more backticks, without the name of its language.
fn fenced(mut text: &str) -> Option<&str> {
    let mut last = None;
    while let Some((_, opened)) = text.split_once("```")
        && let Some((inside, rest)) = opened.trim_start_matches('`').split_once("```")
    {
        (last, text) = (Some(inside), rest.trim_start_matches('`'));
    }
    let inside = last?;
    let Some((first_line, code)) = inside.split_once(is_line_end) else { return last };
    let word = first_line.trim();
    let is_language = word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+#-".contains(&byte))
        && name::read(word).is_none()
        && !code.trim().is_empty();
    Some(if is_language { code } else { inside })
}

/// After the last `Answer:` or `**Answer**:`.
fn labelled(text: &str) -> Option<&str> {
    let colon = memchr_iter(b':', text.as_bytes()).rfind(|&at| {
        let label = text[..at].trim_end_matches('*').as_bytes().last_chunk::<6>();
        label.is_some_and(|label| label.eq_ignore_ascii_case(b"answer"))
    })?;
    Some(&text[colon + 1..])
}

/// The number of moves that the whole of `text` claims.
fn claim(text: &str) -> Option<i64> {
    // Markdown and LaTeX around the words, as in `**11**` and `$11 \text{ moves}$`.
    let is_markup = |c: char| is_space(c) || is_quote(c) || r"*_$\{}()".contains(c);
    let mut words = text
        .trim_end_matches(|c| is_markup(c) || matches!(c, '.' | '!' | '。'))
        .split(is_markup)
        .filter(|word| !matches!(*word, "" | "text" | "textbf" | "mathrm" | "mathbf"));
    let (first, second) = (words.next()?, words.next());
    if words.next().is_some() {
        return None;
    }
    match second {
        None if is_one_of(first, &["impossible", "infeasible", "unsolvable"]) => Some(-1),
        Some(noun) if is_one_of(first, &["no"]) => {
            is_one_of(noun, &["path", "solution"]).then_some(-1)
        }
        Some(unit) if !is_one_of(unit, &["moves", "move"]) => None,
        _ => integer(first),
    }
}

fn integer(word: &str) -> Option<i64> {
    let (sign, digits) = match word.strip_prefix(['-', '−']) {
        Some(digits) => (-1, digits),
        None => (1, word.strip_prefix('+').unwrap_or(word)),
    };
    let value = digits.chars().try_fold(0_i64, |sum, digit| {
        Some(sum.saturating_mul(10).saturating_add(sign * i64::from(digit.to_digit(10)?)))
    });
    value.filter(|_| !digits.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn claims_are_found() {
        for (text, claim) in [
            ("11", 11),
            (" 11 moves.\n", 11),
            ("1 Move", 1),
            ("-1", -1),
            ("−1", -1),
            ("Impossible!", -1),
            ("infeasible", -1),
            ("**UNSOLVABLE**.", -1),
            ("No path", -1),
            ("no_path", -1),
            ("no\nsolution", -1),
            ("99999999999999999999", i64::MAX),
            ("-99999999999999999999", i64::MIN),
            ("Answer: 9. No, wait. FINAL ANSWER: 11", 11),
            ("**Answer:** 11", 11),
            ("**Answer**: \\(11\\).", 11),
            ("<answer>9</answer> or <Answer>11</Answer> \\boxed{7} <answer>8", 11),
            ("<answer>11</answer> ends with </answer>", 11),
            ("<answer>So \\boxed{Answer: 11}</answer>", 11),
            ("\\boxed{9} $\\boxed{11 \\text{ moves}}$ ```7``` Answer: 8", 11),
            ("\\boxed{\\boxed{11}} \\boxed{7", 11),
            ("\\boxed{\\text{no solution}}", -1),
            ("```\n9\n``` and ```text\n11\n``` Answer: 8", 11),
            ("```11```", 11),
            ("```impossible\n```", -1),
            ("````\r\nAnswer: 11\r\n````", 11),
        ] {
            assert_eq!(Answer::from(text), Answer::Claim(claim), "{text}");
        }
    }

    #[test]
    fn paths_are_found() {
        for text in [
            "right, cw, down x2",
            "I go down first. No. Answer:\n1. right\n2. cw\n3. down\n4. down",
            "```json\n[\"right\", \"rotate_clockwise\", \"down\", \"down\"]\n```",
            "```right\ncw\ndown\ndown\n```",
            "```\n1 right\n2 cw\n3 down\n4 down```",
            r"\boxed{\text{right},\ \text{rotate\_clockwise},\ \text{down} \times 2}",
            "<answer>\n```\nR CW DD\n```\n</answer>",
        ] {
            assert_eq!(Answer::from(text), Answer::Path("r cw d d".into()), "{text}");
        }
        assert_eq!(Answer::from("<answer></answer> 11"), Answer::Path(Attempt::default()));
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
            ("no", "no"),
        ] {
            let Answer::Path(attempt) = Answer::from(text) else { panic!("{text} is a claim") };
            assert_eq!(attempt.unknown(), Some(unknown), "{text}");
        }
    }

    /// Each of these would take hours if its time were quadratic.
    #[test]
    fn repeated_marks_are_read_once() {
        for mark in ["\\boxed{", "<answer>", "</answer>", "```", "``` ", "*:", "answer:", "{"] {
            let text = mark.repeat(300_000) + "\\boxed{";
            assert!(matches!(Answer::from(text.as_str()), Answer::Path(_)), "{mark}");
        }
    }
}
