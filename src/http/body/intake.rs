//! What both handlers do first: check the query and the headers, receive the body, and
//! take it out of its gzip or form.

use axum::extract::Request;

use super::form::Form;
use super::upload::Upload;
use crate::admission::{Lane, Need, Reservation};
use crate::api::{Format, Operation, Reader};
use crate::http::problem::Problem;
use crate::http::{App, gzip};
use crate::read::regular::Packer;

/// A request whose body has arrived.
pub(in crate::http) struct Intake<O> {
    /// Holds the options from the query string, as defaults for the body.
    pub reader: Reader<O>,
    pub reservation: Reservation,
    pub accepts_gzip: bool,
    is_gzip: bool,
    form: Form,
    /// The limit under which its rows are packed. A batch has many grids, and is not packed.
    max_side: Option<usize>,
}

impl<O: Operation> Intake<O> {
    /// Checks the query and the headers, and reads the body.
    pub async fn receive(
        app: &App,
        request: Request,
        is_batch: bool,
    ) -> Result<(Self, Packer), Problem> {
        let (head, upload) = Upload::split(request, app);
        let limits = app.config.limits();
        let reader =
            Reader::new(limits, is_batch).with_query(head.uri.query().unwrap_or_default())?;
        let (is_gzip, accepts_gzip) =
            (gzip::is_sent(&head.headers)?, gzip::is_accepted(&head.headers));
        let form = Form::named_in(&head.headers);
        // The headers keep one of hyper's read buffers alive, for which no memory is reserved.
        drop(head);

        let is_quick = !is_batch && !is_gzip && reader.format == Format::Json;
        let lane = if is_quick { Lane::Small } else { Lane::Large };
        let max_side = (!is_batch).then_some(limits.max_side);
        let is_wrapped = is_gzip || matches!(form, Form::Multipart { .. });
        let (body, reservation) = upload.read(app, lane, max_side.filter(|_| !is_wrapped)).await?;
        Ok((Self { reader, reservation, accepts_gzip, is_gzip, form, max_side }, body))
    }

    /// Takes the body out of its gzip and its form, if it is in either. This runs in a job, and
    /// reserves memory as it goes, because only the result tells how much is needed.
    pub fn decode_body(&mut self, mut body: Packer) -> Result<Packer, Problem> {
        let Self { reader, reservation, form, .. } = self;
        if self.is_gzip {
            let limit = reader.limits.max_body;
            body = gzip::inflate(&body.into_bytes(), limit, self.max_side, reservation)?;
        }
        if !form.may_start(body.head()) {
            return Ok(body);
        }
        reservation.try_resize(Need::Job(body.memory_to_unpack()))?;
        let mut bytes = body.into_bytes();
        let rows = self.max_side.map_or(0, |_| reader.regular_memory(bytes.len()));
        let is_form = form.matches(&bytes, reader);
        let fields = if is_form { form.memory(&bytes, reader) } else { 0 };
        reservation.try_resize(Need::Job(bytes.capacity() + fields + rows))?;
        if is_form {
            bytes = form.open(bytes, reader)?;
        }
        Ok(Packer::from_bytes(self.max_side, bytes))
    }
}
