//! Refuses options in the text around a grid, where they would be ignored. An option is a
//! field of the request, or a start or goal under any usual name.

use crate::puzzle::Grid;
use crate::read::error::{Fault, ReadError, Remedy, excerpt};
use crate::read::grid::words::{self, is_listed, normalize};
use crate::read::marks::{is_quote, is_space};

const STARTS: &str =
    "start starts starting begin begins source src origin init initial entrance snake head tail";
const GOALS: &str =
    "goal end ends target finish destination dest dst exit endpoint stop final reach";
const VALUES: &str = "true false bfs dp horizontal vertical";
/// Words that may stand between the name of a pose and its numbers.
const LINKS: &str = "a and at cell cells coord* in is lies location occupies on orientation point \
    pos pose position square the c";

/// Checks a `part` of the text for the `fields` of the request and for poses. The `grid` is
/// `None` if it has not been read.
pub fn check(
    text: &str,
    part: &str,
    fields: &[&str],
    grid: Option<&Grid>,
) -> Result<(), ReadError> {
    let part = words::sample(part);
    let mut names = part.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-'));
    let field = names.find(|name| !name.is_empty() && sets_field(part, name, fields));
    let Some(name) = field.or_else(|| moved_pose(part, grid)) else { return Ok(()) };
    let detail = "is given a value in the text around the grid, where it would be ignored";
    let error =
        words::refusal(Fault::InvalidOption, text, name, &format!("`{}` {detail}", excerpt(name)));
    Err(error.with(Remedy::GiveAsOption))
}

/// Whether `name` is a field with a value, as in `id=7` and `--algorithm dp`, or any key of
/// a JSON request that was pasted with text around it.
fn sets_field(part: &str, name: &str, fields: &[&str]) -> bool {
    let (before, after) = words::beside(part, name);
    let lead = || words::last_line(before).chars().rfind(|&c| !is_quote(c) && !is_space(c));
    let is_key = || after.starts_with(['"', '\'']) && matches!(lead(), None | Some('{' | ','));
    let sign = after.trim_start_matches(|c| is_quote(c) || is_space(c) || c == '*');
    // `Format:` is more often a heading than an option.
    let has_colon = sign.starts_with([':', '：']) && !name.eq_ignore_ascii_case("format");
    let has_value = || {
        let mut next = words::names(words::just_after(after)).take(4);
        next.any(|word| words::number(word).is_some() || is_listed(VALUES, word))
    };
    let is_field = fields.iter().any(|field| normalize(field).eq(normalize(name)));
    !name.eq_ignore_ascii_case("grid")
        && (has_colon && is_key()
            || is_field && (has_colon || sign.starts_with(['=', '＝']) || has_value()))
}

/// The name of a start or goal that `part` places anywhere but in its usual corner.
fn moved_pose<'a>(part: &'a str, grid: Option<&Grid>) -> Option<&'a str> {
    let is_usual = |is_goal: bool, [row, col]: [usize; 2]| match grid {
        _ if !is_goal => row == 0 && col <= 1,
        Some(grid) => row + 1 == grid.rows() && (col + 1..=col + 2).contains(&grid.cols()),
        // Until the size is known, only a pair that could be taken for a row is refused.
        None => row.max(col) > 1,
    };
    let mut poses = words::parts(part).filter_map(|word| pose_name(part, word)).peekable();
    while let Some((name, is_goal)) = poses.next() {
        let end = poses.peek().map_or(part.len(), |(next, _)| words::offset(part, next));
        let after = words::beside(&part[..end], name).1;
        // YAML puts the parts of a pose on the lines below its name.
        let line = words::just_after(after);
        let clause = if line.trim() == ":" { after } else { line.split(". ").next()? };
        // The place follows the name, as in `target: 1,2`, or stands in brackets further on.
        let in_brackets = clause.split_once('(').map_or("", |(_, inside)| inside);
        if [clause, in_brackets].iter().any(|place| is_moved(place, |at| is_usual(is_goal, at))) {
            return Some(name);
        }
    }
    None
}

/// The name of a start or goal that `word` begins with, and whether it is a goal.
fn pose_name<'a>(part: &str, word: &'a str) -> Option<(&'a str, bool)> {
    let name = ["row", "col", "pos", "x", "y"].iter().find_map(|axis| word.strip_suffix(axis));
    let name = name.unwrap_or(word);
    let has_place =
        words::beside(part, word).1.trim_start_matches([' ', '=', ':']).starts_with('(');
    let is_in =
        |list, preposition| is_listed(list, name) || has_place && is_listed(preposition, name);
    let is_goal = is_in(GOALS, "to");
    (is_goal || is_in(STARTS, "from")).then_some((name, is_goal))
}

/// Whether `place` starts with a cell that is not usual, with one coordinate, or with `vertical`.
fn is_moved(place: &str, is_usual: impl Fn([usize; 2]) -> bool) -> bool {
    let (mut numbers, mut has_axis) = (Vec::new(), false);
    for word in words::parts(place) {
        match words::number(word) {
            Some(number) => numbers.push(number),
            // The `x` of `6 x 6` follows a number.
            None if is_listed("x", word) && !numbers.is_empty() => break,
            None if is_listed("row col column x y", word) => has_axis = true,
            None if is_listed("vertical", word) => return true,
            None if is_listed(LINKS, word) => {}
            None => break,
        }
    }
    let (cells, odd) = numbers.as_chunks();
    cells.iter().any(|&cell| !is_usual(cell)) || has_axis && !odd.is_empty()
}
