//! Error messages for the command line, which name flags and not routes or query parameters.

use crate::api::{Error, Operation};
use crate::read::Remedy;

/// The flag of a field, without its dashes.
pub(super) fn flag(field: &str) -> String {
    field.replace('_', "-")
}

/// The message for an `error` in the input.
pub(super) fn for_input<O: Operation>(error: &Error, is_batch: bool) -> String {
    match error {
        // These quote the input, in which a field keeps its own name.
        Error::Read(read) => error.detail(read.remedy.and_then(|remedy| advice(remedy, is_batch))),
        Error::NoAttempt => "there is nothing to check; give --path or --answer".into(),
        Error::Picture(_) => error.detail(Some("leave out --format to get JSON")),
        _ => for_flags::<O>(error),
    }
}

/// The message for an `error` in the options, which it names as flags.
pub(super) fn for_flags<O: Operation>(error: &Error) -> String {
    let names = O::FIELDS.iter().map(|field| field.name).chain(["id", "format"]);
    names.fold(error.to_string(), |message, name| {
        message.replace(&format!("`{name}`"), &format!("--{}", flag(name)))
    })
}

fn advice(remedy: Remedy, is_batch: bool) -> Option<&'static str> {
    Some(match remedy {
        Remedy::KeepLineEnds if is_batch => {
            "each line of a batch is a whole request, so leave out --batch for rows on lines"
        }
        Remedy::KeepLineEnds => return None,
        Remedy::UseBatch if is_batch => {
            "a batch is one request on each line, or one JSON array of them"
        }
        Remedy::UseBatch => "give one, or one on each line with --batch",
        Remedy::GiveAsOption => "give an option as a flag, or in a JSON request",
        Remedy::GivePoses => "make those cells free, and give --start and --goal",
        Remedy::Decompress => "pipe it through gunzip",
        Remedy::SideLimit => "that is the limit set by --max-side",
        Remedy::LengthLimit => "that is the limit set by --max-body",
    })
}
