//! Splits text in brackets into tokens.

use crate::read::cell;
use crate::read::marks::{is_bracket, is_gap, is_space};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Open,
    /// A closing bracket, or the end of the text where one should be.
    Close,
    /// A comma or a semicolon.
    Separator(u8),
    Word(&'a str),
}

/// A cursor in `text`. To look ahead, copy it.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    pub text: &'a str,
    /// Where the last token starts.
    pub start: usize,
    /// Where the last token ends.
    pub end: usize,
}

impl<'a> Tokens<'a> {
    #[inline]
    pub fn next(&mut self) -> Token<'a> {
        let rest = self.text[self.end..].trim_start_matches(is_space);
        let (token, len) = match rest.as_bytes().first() {
            None => (Token::Close, 0),
            Some(b']' | b'}' | b')') => (Token::Close, 1),
            Some(b'[' | b'{' | b'(') => (Token::Open, 1),
            Some(&byte @ (b',' | b';')) => (Token::Separator(byte), 1),
            Some(_) => {
                let len = rest.find(|c| is_gap(c) || is_bracket(c)).unwrap_or(rest.len());
                let len = len + cell::scalar_len(rest, len).unwrap_or(0);
                (Token::Word(&rest[..len]), len)
            }
        };
        self.start = self.text.len() - rest.len();
        self.end = self.start + len;
        token
    }

    pub fn peek(mut self) -> Token<'a> {
        self.next()
    }

    /// The text of the last token.
    pub fn last(self) -> &'a str {
        &self.text[self.start..self.end]
    }

    /// If the last token opens the brackets of a type, as in `new int[9] {` or
    /// `[]int{`, extends it over them.
    pub fn pass_type(&mut self) -> bool {
        let inside = self.text[self.end..].trim_start_matches(|c: char| c.is_ascii_digit());
        let ("[", Some(after)) = (self.last(), inside.strip_prefix(']')) else { return false };
        let name = after.trim_start_matches(char::is_alphanumeric);
        let is_type = name.trim_start_matches(is_space).starts_with('{');
        if is_type {
            self.end = self.text.len() - after.len();
        }
        is_type
    }

    /// If the last token opens a comment, extends it over the comment.
    pub fn pass_comment(&mut self) -> bool {
        let (word, rest) = (self.last(), &self.text[self.start..]);
        let len = if word.starts_with("/*") {
            rest.find("*/").map(|end| end + 2)
        } else if word.starts_with("//") || matches!(word, "#" | "%" | "--") {
            memchr::memchr2(b'\n', b'\r', rest.as_bytes())
        } else {
            return false;
        };
        self.end = self.start + len.unwrap_or(rest.len());
        true
    }
}
