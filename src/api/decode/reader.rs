//! From bytes to a request. The content decides how a body is read.
//!
//! The fast path packs the rows of a regular grid, and has the careful reader judge
//! the text around them. Whatever it gives up on goes to the careful reader whole:
//! an object to serde, and anything else to the reader of grids as text.

use super::field::Source;
use super::given::Given;
use super::json;
use super::options::{Options, Parsed, Slot};
use super::value::{Raw, Value};
use crate::api::reply::SHORT_REPLY;
use crate::api::{Error, Format, Operation, Request, Size};
use crate::read::regular::{self, Packer};
use crate::read::{Fault, ReadError, grid, marks, text};

/// How large a request may be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// The most rows or columns.
    pub max_side: usize,
    /// The most bytes in a body.
    pub max_body: usize,
}

/// What a name in a query string or a form stands for.
#[derive(Clone)]
enum Parameter<O: 'static> {
    Field(Slot<O>),
    Format,
}

/// Reads bodies, with the options from a query string, a form or flags as their defaults.
#[derive(Clone)]
pub(crate) struct Reader<O> {
    pub limits: Limits,
    pub format: Format,
    is_batch: bool,
    defaults: Options<O>,
    /// The bytes of text that they were read from.
    defaults_len: usize,
    given: Given,
}

impl<O: Operation> Reader<O> {
    pub fn new(limits: Limits, is_batch: bool) -> Self {
        let (format, defaults, given) = Default::default();
        Self { limits, format, is_batch, defaults, defaults_len: 0, given }
    }

    /// Takes the text after `?` in a URL.
    pub fn with_query(mut self, query: &str) -> Result<Self, Error> {
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            self.set(Source::Query, &name, &value)?;
        }
        Ok(self)
    }

    /// Whether a form may have a field of this name.
    pub fn knows(&self, name: &[u8]) -> bool {
        self.parameters(Source::Form).any(|(known, _)| known.as_bytes() == name)
    }

    /// The names that `source` may give. A batch has no `format`.
    fn parameters(
        &self,
        source: Source,
    ) -> impl Iterator<Item = (&'static str, Parameter<O>)> + Clone + use<O> {
        let fields = Slot::all().filter(move |(_, slot)| slot.is_in(source));
        let format = (!self.is_batch).then_some(("format", Parameter::Format));
        fields.map(|(name, slot)| (name, Parameter::Field(slot))).chain(format)
    }

    /// Takes one option as text. For `grid` it only notes that the name is taken.
    pub fn set(&mut self, source: Source, name: &str, text: &str) -> Result<(), Error> {
        let noun = if source == Source::Query { "query parameter" } else { "form field" };
        let (name, parameter) = self.given.claim(noun, name, self.parameters(source))?;
        let value = Value { name, raw: Raw::Text(text) };
        self.defaults_len += text.len();
        Ok(match parameter {
            Parameter::Format => value.store(&mut self.format),
            Parameter::Field(Slot::Grid) => Ok(()),
            Parameter::Field(Slot::Id) => value.store(&mut self.defaults.id),
            Parameter::Field(Slot::Own(field)) => (field.set)(&mut self.defaults.operation, value),
        }?)
    }

    /// The same for a form's field that may be a file, in any encoding that a body may have.
    pub fn set_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let text = text::decode(bytes, self.limits.max_body)?.string;
        self.set(Source::Form, name, text.trim_end_matches(['\r', '\n']))
    }

    /// The most bytes that the defaults hold.
    pub fn defaults_memory(&self) -> usize {
        O::options_memory(self.defaults_len)
    }

    /// Reads a body in any form.
    pub fn read(&self, body: &[u8]) -> Result<Request<O>, Error> {
        self.read_regular(body, |_| true).unwrap_or_else(|| self.parse_full(body))
    }

    /// The fast path alone. It gives up, too, if `may_read` refuses a text that the
    /// careful reader is about to get, which lets the caller charge for that.
    pub fn read_regular(
        &self,
        body: &[u8],
        may_read: impl FnMut(&[u8]) -> bool,
    ) -> Option<Result<Request<O>, Error>> {
        let max_side = self.limits.max_side;
        self.read_fast(body.len(), may_read, |careful| regular::read(body, max_side, careful))
    }

    /// The same for a body that was packed as it arrived.
    pub fn read_packed(
        &self,
        body: &mut Packer,
        may_read: impl FnMut(&[u8]) -> bool,
    ) -> Option<Result<Request<O>, Error>> {
        self.read_fast(body.len(), may_read, |careful| body.read(careful))
    }

    fn read_fast(
        &self,
        len: usize,
        mut may_read: impl FnMut(&[u8]) -> bool,
        fast: impl FnOnce(&mut dyn FnMut(&[u8]) -> Parsed<O>) -> Option<Parsed<O>>,
    ) -> Option<Result<Request<O>, Error>> {
        // A stand-in with no grid makes the fast path give up.
        let no_grid = || Ok((None, self.defaults.clone()));
        let found =
            fast(&mut |stand_in| if may_read(stand_in) { self.find(stand_in) } else { no_grid() });
        found.map(|found| self.finish(found, len))
    }

    /// The careful reader alone, which takes any body but needs more time and memory.
    pub fn parse_full(&self, body: &[u8]) -> Result<Request<O>, Error> {
        self.finish(self.find(body), body.len())
    }

    fn finish(&self, found: Parsed<O>, len: usize) -> Result<Request<O>, Error> {
        let (grid, Options { id, operation }) = found?;
        let input = operation.input(grid)?;
        // Only a grid that is yet to be made can get this far.
        let ((rows, cols), limit) = (O::sides(&input), self.limits.max_side);
        if rows.max(cols) > limit {
            let detail =
                format!("`rows` and `cols` must be at most {limit}, the limit set by --max-side");
            return Err(Error::Options(detail));
        }
        Ok(Request { id, operation, options_memory: O::options_memory(len), input })
    }

    pub(super) fn find(&self, body: &[u8]) -> Parsed<O> {
        let text::Text { string: mut text, is_damaged } = text::decode(body, self.limits.max_body)?;
        let read_json =
            |text: String| json::read(text, self.defaults.clone(), self.limits.max_side);

        if text.trim_ascii_start().trim_start_matches(marks::is_space).is_empty() {
            if O::TAKES_GRID {
                let detail = "the input is empty; give a grid, such as [[0,0],[0,0]]";
                return Err(ReadError::new(Fault::Malformed, detail));
            }
            return Ok((None, self.defaults.clone()));
        }
        if json::is_object(&text) {
            if let Some(at) = is_damaged.then(|| text.find('\u{fffd}')).flatten() {
                return Err(json::not_utf8(&text, at));
            }
            return read_json(text);
        }
        let Some(object) = json::in_code_fence(&text).filter(|_| !is_damaged) else {
            return self.find_grid(&text);
        };
        text.truncate(object.end);
        text.drain(..object.start);
        read_json(text).or_else(|error| {
            // A fence may as well hold code, such as `{'grid': …}`, which is read as text.
            let found = self.find_grid(&text::decode(body, self.limits.max_body)?.string);
            if error.fault == Fault::Malformed { found } else { found.or(Err(error)) }
        })
    }

    fn find_grid(&self, text: &str) -> Parsed<O> {
        if !O::TAKES_GRID {
            let detail = r#"the input is no JSON object; give options as in {"rows":12}, or none"#;
            return Err(ReadError::new(Fault::Malformed, detail));
        }
        let grid = grid::read(text, self.limits.max_side, !self.given.has("start"))?;
        Ok((Some(grid), self.defaults.clone()))
    }

    /// The most bytes that the fast path takes, beside a body of `len` bytes and the
    /// careful reader.
    pub fn regular_memory(&self, len: usize) -> usize {
        regular::memory_bound(len, self.limits.max_side)
    }

    /// The most bytes that the careful reader takes, beside `body`. A buffer that grows
    /// counts three times: it doubles, and is copied as it does.
    pub fn parse_memory(&self, body: &[u8]) -> usize {
        // JSON is copied to replace its odd spaces. After that serde copies
        // a string with escapes, into a buffer that grows.
        let has_escapes = memchr::memchr(b'\\', body).is_some();
        let has_odd_spaces = !body.is_ascii() || memchr::memchr2(0x0b, 0x0c, body).is_some();
        let copies = if has_escapes { 3 } else { has_odd_spaces.into() };
        let text = (1 + copies) * text::memory_bound(body, self.limits.max_body);
        // A grid grows by rows, and is then copied into strips.
        let grid = 3 * Size::within(body.len(), self.limits.max_side).grid_memory();
        text + grid + O::options_memory(body.len()) + SHORT_REPLY
    }
}
