//! Refuses code that changes the grid, because code is read and never run.
//!
//! The check follows a value outward, through the methods that come after it and the calls
//! that enclose it, for as long as the value is the grid. It starts at the rows, and again at
//! each later use of the variable that holds them. A method that is not listed here is
//! refused. An enclosing call that is not listed is assumed to return the grid.

use crate::read::cell;
use crate::read::error::{ReadError, excerpt};
use crate::read::grid::nest::{CLOSING, past_closing, unmatched};
use crate::read::grid::words::{self, beside, is_listed, just_after, last_line, names};
use crate::read::marks::{is_bracket, is_gap, is_quote};

/// The most methods in a chain that are checked, and the most uses of the variable.
const MAX_USES: usize = 256;
/// Calls that return the grid unchanged, and the modules that they come from.
const KEEPERS: &str = "array asarray astype to tolist toarray tovec tonumpy values copy deepcopy \
    clone list tensor dataframe cpu cuda int long float bool iter intoiter into map collect \
    foreach np numpy pd torch";
/// Methods that only read the grid, and words in the names of such calls, as in `minimumMoves`.
const READERS: &str = "move moves solve solver solution run path bfs search step steps assert \
    expect print println log len length size shape ndim dtype count sum min max nrow ncol empty \
    isempty join tostring tocsv";
/// Enclosing calls that change the grid.
const CHANGERS: &str = "transpos* ctranspose flip* rot90 rot180 rotl* rotr* rotate* rev revers* \
    mirror* reshape permute* swap* moveaxis circshift inver* logical* bitwise* columnstack \
    fromcol* sort* shuffle* repmat roll rollaxis einsum t adjoint aperm zip unzip cbind hcat \
    horzcat stack hstack vstack dstack frame apply sapply concatenate append insert delete \
    replace not xor subtract where tile repeat kron pad triu tril resize pop shift slice splice";
/// Words that change the grid when they stand before it, or before a part of it.
const IN_PLACE: &str = "del delete swap shuffle reverse";

/// Checks the code `before` and `after` the rows.
pub fn check(text: &str, before: &str, after: &str) -> Result<(), ReadError> {
    let later_change = || {
        let variable = variable(before)?;
        let mut uses = names(after).filter(|&name| name == variable);
        uses.by_ref().take(MAX_USES).find_map(|name| change_at_use(text, name)).or(uses.next())
    };
    let Some(code) = change(before, after).or_else(later_change) else { return Ok(()) };
    let cause =
        format!("`{}` may change the grid, and code is not run", excerpt(words::trim(code)));
    Err(words::malformed(text, code, &cause).and("give the grid that results"))
}

/// The variable that is given the grid, in the statement that `before` ends with.
fn variable(before: &str) -> Option<&str> {
    let line = last_line(before.trim_end());
    // C++ needs no sign in `vector<vector<int>> grid{…}`.
    let is_unsigned =
        line.contains(">> ") || before.trim_end_matches(' ').ends_with(char::is_alphabetic);
    let unsigned = is_unsigned.then_some((line, ""));
    let (mut left, right) = line.rsplit_once('=').or(line.rsplit_once("<-")).or(unsigned)?;
    // A type may follow the name, as in `grid: Grid`, `var grid [][]int` and `grid[N][N]`.
    let is_annotated = left.trim().starts_with(char::is_lowercase) && left.contains(": ");
    if is_annotated || left.trim_end().ends_with([']', '>']) || left.contains(" [][]int") {
        (left, _) = left.rsplit_once(':').or_else(|| left.split_once('['))?;
    }
    names(left).next_back().filter(|_| !is_reader(right))
}

/// The code that changes the grid where its variable's `name` is used.
fn change_at_use<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let (before, after) = beside(text, name);
    let (before, after) = (last_line(before), just_after(after));
    let statement = just_after(&text[words::offset(text, before)..]);
    if before.ends_with(is_quote) || is_word_next(after) && !after.starts_with(" for ") {
        return None;
    } else if names(before).next_back().is_some_and(|word| is_listed(IN_PLACE, word)) {
        return Some(statement);
    }
    let mut rest = after;
    let getters = [".get(", ".at(", ".front(", ".back(", "[", "(", "{"];
    while let Some(past) = getters.iter().find_map(|get| past_closing(rest.strip_prefix(get)?)) {
        rest = past;
    }
    let index = &after[..after.len() - rest.len()];
    let rest = match past_methods(rest) {
        Ok((rest, _)) => rest.trim_start(),
        Err(method) => return Some(method),
    };
    let sign = rest.trim_start_matches(|c| "+-*/%^|&:.".contains(c));
    let assigned = sign.strip_prefix('=').filter(|value| !value.starts_with(['=', '>', '}']));
    if let Some(value) = assigned.or(rest.strip_prefix("<-")) {
        // `grid = np.array(grid)` is harmless as far as its second `grid`, which is checked next.
        let source = names(value).find(|&word| word == name || !is_listed(KEEPERS, word));
        let is_kept = after.trim_start().starts_with(['=', '<']) && source == Some(name);
        return (!is_kept || value.contains('[')).then_some(statement);
    }
    // An index gives a row or a cell, which is no longer the grid, but a slice gives a grid.
    let is_slice = index != "[:]" && index.contains(':');
    let is_update = is_slice || rest.starts_with("++") || rest.starts_with("--");
    if index.is_empty() { change(before, after) } else { is_update.then_some(statement) }
}

/// The code that changes the value which stands between `before` and `after`.
fn change<'a>(mut before: &'a str, mut after: &'a str) -> Option<&'a str> {
    let is_path = |c: char| c.is_alphanumeric() || "_.".contains(c);
    loop {
        // The `!` of `vec![…]` belongs to the name, unlike that of `.![…]`.
        let call = before.strip_suffix('!').filter(|call| call.ends_with(char::is_alphanumeric));
        let call = call.unwrap_or(before);
        before = call.trim_end_matches(is_path);
        match names(&call[before.len()..]).next_back() {
            Some(name) if name == "c_" || is_listed(CHANGERS, name) => return Some(name),
            Some(name) if is_reader(name) => return None,
            _ => {}
        }
        match past_methods(after) {
            Ok((rest, true)) => after = rest,
            result => return result.err(),
        }
        if let Some(operator) = operator_before(before).or(operator_after(before, after)) {
            return Some(operator);
        }
        // Braces hold a block or an object, not the arguments of a call.
        let open = unmatched(before.rmatch_indices(is_bracket), CLOSING)?;
        let applied = before[open..].strip_prefix(['(', '['])?;
        // What precedes the value may be applied to it: `reduce(hcat, …)` or `[… for row in …]`.
        let function = names(applied).find(|name| name.len() > 1 && is_listed(CHANGERS, name));
        let is_loop = applied.contains(" for ") && computes(applied);
        if is_loop || function.is_some() {
            return function.or(Some(applied));
        }
        (before, after) = (&before[..open], past_closing(after)?);
    }
}

/// Skips the harmless methods that `after` starts with, written `.name` or after a pipe. Returns
/// the rest and whether the value is still the grid, or else the first other method.
fn past_methods(mut after: &str) -> Result<(&str, bool), &str> {
    for _ in 0..MAX_USES {
        let next = after.trim_start();
        let piped = next.strip_prefix("|>").or(next.strip_prefix("%>%")).map(str::trim_start);
        let call = next.strip_prefix('.').or(piped).filter(|c| c.starts_with(char::is_alphabetic));
        let Some(method) = call.and_then(|call| names(call).next()) else { break };
        let arguments = beside(after, method).1;
        after = arguments.strip_prefix('(').and_then(past_closing).unwrap_or(arguments);
        let is_loop = is_listed("map foreach", method);
        if is_listed(READERS, method) {
            return Ok((after, false));
        } else if !is_listed(KEEPERS, method) || is_loop && computes(beside(arguments, after).0) {
            return Err(method);
        }
    }
    Ok((after, true))
}

fn is_reader(name: &str) -> bool {
    words::parts(name).any(|word| is_listed(READERS, word))
}

/// Whether the body of a loop does more than copy rows: it has a number, a negation, or a
/// call such as `toReversed`.
fn computes(body: &str) -> bool {
    let changes = |word: &str| word.starts_with(char::is_numeric) || is_listed(CHANGERS, word);
    body.contains(['!', '~']) || words::parts(body).any(|word| word != "t" && changes(word))
}

/// The operator that `before` ends with, unless it is punctuation, as in `Level 1 - …`.
fn operator_before(before: &str) -> Option<&str> {
    let line = last_line(before);
    let left = line.trim_end().trim_end_matches(['+', '-', '*', '/', '^', '~', '!', '<', '.']);
    let is_code = line.contains('=') || line.contains("<-") || line.rfind('(') > line.rfind(')');
    let is_number = left.trim().trim_start_matches("return ").parse::<f64>().is_ok();
    let operator = line[left.len()..].trim_matches(['.', ' ']);
    let changes = match operator {
        // The star of `print(*grid)` has nothing on its left, and is no product.
        "+" | "-" | "*" | "/" | "^" => is_number || is_code && !left.trim().ends_with(['(', ',']),
        "~" | "!" => line.ends_with(operator) && !left.ends_with(char::is_alphanumeric),
        _ => false,
    };
    changes.then_some(operator)
}

/// The operator or index that `after` starts with, unless it is punctuation, as in `… - a maze`.
fn operator_after<'a>(before: &str, after: &'a str) -> Option<&'a str> {
    let line = just_after(after);
    let right = line.trim_start_matches(|c| " +-*/^@%.=!~<>".contains(c));
    let operand = right.split(|c| is_gap(c) || CLOSING.contains(&c)).next().unwrap_or(right);
    let changes = match line[..line.len() - right.len()].trim_matches(['.', ' ']) {
        // These comparisons invert the cells, whereas `== 11` is about the answer.
        "==" | "===" | "<=" => cell::parse(operand) == Some(false),
        "!=" | "~=" | "<" => cell::parse(operand) == Some(true) || operand == "0.5",
        "+" | "-" | "*" | "/" | "* -" | "*-" | "^" | "@" | "%*%" | "<<" => {
            !operand.is_empty() && !is_word_next(&right[operand.len()..])
        }
        // MATLAB's `'` transposes, unless it is an apostrophe or closes a quotation.
        "" if line.trim_start_matches('.').starts_with(['\'', '’']) => {
            !operand.ends_with(char::is_alphabetic) && !last_line(before).contains(['\'', '‘'])
        }
        _ => line.starts_with(['[', '(']),
    };
    changes.then_some(line)
}

fn is_word_next(after: &str) -> bool {
    after.strip_prefix(' ').is_some_and(|next| next.starts_with(char::is_alphabetic))
}
