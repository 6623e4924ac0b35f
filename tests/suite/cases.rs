//! Reads the suite from the binary.

use std::process::Command;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::solvers::Board;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub id: usize,
    pub grid: Vec<Vec<u8>>,
    pub moves: i32,
    pub about: Option<String>,
}

impl Case {
    pub fn board(&self) -> Board {
        Board::new(self.grid.clone())
    }
}

pub static TEXT: LazyLock<String> = LazyLock::new(|| {
    let output = command().output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    String::from_utf8(output.stdout).unwrap()
});

pub static CASES: LazyLock<Vec<Case>> =
    LazyLock::new(|| TEXT.lines().map(|line| serde_json::from_str(line).unwrap()).collect());

pub fn named() -> impl Iterator<Item = &'static Case> {
    CASES.iter().filter(|case| case.about.is_some())
}

pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_snakepath"));
    command.arg("suite");
    command
}
