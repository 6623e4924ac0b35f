//! Bodies that are forms, from a browser, `curl -F` or `curl --data-urlencode`.

use axum::body::Bytes;
use axum::http::{HeaderMap, header};
use futures_util::{FutureExt, stream};
use percent_encoding::percent_decode;

use crate::api::{self, Operation, Reader, Source};
use crate::http::problem::Problem;
use crate::read::{excerpt, text};

/// The kind of form that a request's `Content-Type` names. The body decides whether
/// it is one, because plain `curl -d` sends such a type with anything.
#[derive(Clone)]
pub(in crate::http) enum Form {
    None,
    UrlEncoded,
    Multipart { boundary: String },
}

impl Form {
    /// [`Form::may_start`] looks at no more bytes than this.
    const MAX_PREAMBLE: usize = 4096;

    pub fn named_in(headers: &HeaderMap) -> Self {
        let named = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
        let named = named.unwrap_or_default();
        let essence = named.split(';').next().unwrap_or_default().trim();
        if essence.eq_ignore_ascii_case("application/x-www-form-urlencoded") {
            Self::UrlEncoded
        } else if essence.eq_ignore_ascii_case("multipart/form-data") {
            multer::parse_boundary(named)
                .map_or(Self::None, |boundary| Self::Multipart { boundary })
        } else {
            Self::None
        }
    }

    /// Whether a body that begins with `start` may be this form.
    pub fn may_start(&self, start: &[u8]) -> bool {
        match self {
            Self::None => false,
            Self::UrlEncoded => name_of(start).is_some(),
            Self::Multipart { boundary } => {
                let start = &start[..start.len().min(Self::MAX_PREAMBLE)];
                memchr::memmem::find(start, format!("--{boundary}").as_bytes()).is_some()
            }
        }
    }

    /// Whether a whole body is this form.
    pub fn matches<O: Operation>(&self, body: &[u8], reader: &Reader<O>) -> bool {
        self.may_start(body) && (!matches!(self, Self::UrlEncoded) || is_encoded(body, reader))
    }

    /// The most bytes that [`Form::open`] takes beside `body`: a field, and its text.
    pub fn memory<O: Operation>(&self, body: &[u8], reader: &Reader<O>) -> usize {
        // multer copies the body, but that is then dropped, and its fields are slices of the copy.
        let field = if matches!(self, Self::UrlEncoded) { body.len() } else { 0 };
        let text = text::memory_bound(body, reader.limits.max_body);
        field + text + O::options_memory(body.len()) + (16 << 10)
    }

    /// Gives the options of a body that [`Form::matches`] to `reader`. Returns its field
    /// `grid` or else its only file, which is to be read as a body is.
    pub fn open<O: Operation>(
        &self,
        body: Vec<u8>,
        reader: &mut Reader<O>,
    ) -> Result<Vec<u8>, Problem> {
        let mut fields = Fields { reader, grid: None };
        match self {
            Self::None => return Ok(body),
            Self::UrlEncoded => fields.read_encoded(body)?,
            Self::Multipart { boundary } => {
                let read = fields.read_multipart(body, boundary).now_or_never();
                read.expect("a body in memory is never waited for")?;
            }
        }
        // A form of options alone is a request with no fields.
        Ok(fields.grid.map_or_else(|| b"{}".into(), Vec::from))
    }
}

/// The name in a `pair` that starts with `name=`.
fn name_of(pair: &[u8]) -> Option<&[u8]> {
    let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-.".contains(byte);
    let (name, rest) = pair.split_at(pair.iter().take(64).take_while(is_in_name).count());
    (!name.is_empty() && rest.starts_with(b"=")).then_some(name)
}

fn has_brackets(text: &[u8]) -> bool {
    memchr::memchr3(b'[', b'{', b'(', text).is_some()
}

/// Tells a form from code such as `grid=[[0.0e+00,…`, in which `+` is no space. A form
/// has several fields, a known one among them, or is escaped as an encoder would do it.
fn is_encoded<O: Operation>(body: &[u8], reader: &Reader<O>) -> bool {
    let body = body.trim_ascii_end();
    let names = || memchr::memchr_iter(b'&', body).map(|at| name_of(&body[at + 1..]));
    let has_known = names().chain([name_of(body)]).flatten().any(|name| reader.knows(name));
    let is_code =
        || has_brackets(body) && (!has_known || memchr::memchr2(b',', b';', body).is_some());
    has_known && names().flatten().next().is_some()
        || !is_code() && body.iter().all(u8::is_ascii_graphic)
}

/// Sorts the fields of a form into the options, which go to `reader`, and the grid.
struct Fields<'a, O: Operation> {
    reader: &'a mut Reader<O>,
    grid: Option<Bytes>,
}

impl<O: Operation> Fields<'_, O> {
    /// Reads a URL-encoded form. `form_urlencoded` cannot, because it would make text of a file
    /// before its encoding is known.
    fn read_encoded(&mut self, mut body: Vec<u8>) -> Result<(), api::Error> {
        body.truncate(body.trim_ascii_end().len());
        body.iter_mut().filter(|byte| **byte == b'+').for_each(|byte| *byte = b' ');
        for pair in body.split(|&byte| byte == b'&').filter(|pair| !pair.is_empty()) {
            let mut parts = pair.splitn(2, |&byte| byte == b'=');
            let name = parts.next().unwrap_or_default();
            let name = String::from_utf8_lossy(&name[..name.len().min(256)]);
            // A name with no `=` comes from no browser, and must not pass as left out.
            let Some(escaped) = parts.next() else {
                self.reader.set(Source::Form, &name, "")?;
                continue;
            };
            let mut value = Vec::with_capacity(escaped.len());
            value.extend(percent_decode(escaped));
            self.add(&name, value.into(), false)?;
        }
        Ok(())
    }

    async fn read_multipart(&mut self, body: Vec<u8>, boundary: &str) -> Result<(), Problem> {
        let broken = |error: multer::Error| Problem::BrokenForm(excerpt(&error.to_string()));
        let whole = stream::iter([Ok::<_, multer::Error>(Bytes::from(body))]);
        let mut form = multer::Multipart::new(whole, boundary);
        while let Some(mut field) = form.next_field().await.map_err(broken)? {
            // All of the body is there, so a field is one chunk unless it is cut short.
            let value = field.chunk().await.map_err(broken)?.unwrap_or_default();
            while field.chunk().await.map_err(broken)?.is_some() {}

            // A browser sends a file input with no file as an empty file with an empty name.
            if field.file_name() == Some("") && value.is_empty() {
                continue;
            }
            // `curl -F 'level=<file'` sends a file with no file name.
            let may_be_grid = O::TAKES_GRID && self.grid.is_none() && has_brackets(&value);
            let is_file = field.file_name().is_some() || may_be_grid;
            self.add(field.name().unwrap_or_default(), value, is_file)?;
        }
        Ok(())
    }

    fn add(&mut self, name: &str, value: Bytes, is_file: bool) -> Result<(), api::Error> {
        // This is how an unused file input looks in a URL-encoded form, or from `/docs`.
        if name == "file" && value.is_empty() && !is_file {
            return Ok(());
        }
        let is_known = self.reader.knows(name.as_bytes());
        let is_grid = if is_known { name == "grid" } else { is_file };
        if !is_grid {
            return self.reader.set_form_field(name, &value);
        }
        let is_blank = |value: &Bytes| value.trim_ascii().is_empty();
        if self.grid.as_ref().is_none_or(is_blank) {
            self.grid = Some(value);
        } else if !is_blank(&value) {
            let name = excerpt(name);
            let detail = format!(
                "the form has a second grid or file, `{name}`; send one, and clear the other"
            );
            return Err(api::Error::Options(detail));
        }
        Ok(())
    }
}
