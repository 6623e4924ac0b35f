//! What both pipelines do with a request before its operation sees it.

use axum::extract::Request;

use super::buffer::{Content, Packing};
use super::form::Form;
use super::upload::Upload;
use crate::admission::{Lane, Need, Reservation};
use crate::api::{Format, Operation, Reader};
use crate::http::problem::Problem;
use crate::http::{App, gzip};

/// A request whose body has arrived.
pub(in crate::http) struct Intake<O> {
    /// Holds the options from the query string, as defaults for the body.
    pub reader: Reader<O>,
    /// Where its first job belongs.
    pub lane: Lane,
    pub reservation: Reservation,
    pub accepts_gzip: bool,
    is_gzip: bool,
    form: Form,
    packing: Option<Packing>,
}

impl<O: Operation> Intake<O> {
    /// Checks the query and the headers, and reads the body.
    pub async fn receive(
        app: &App,
        request: Request,
        is_batch: bool,
    ) -> Result<(Self, Content), Problem> {
        let (head, upload) = Upload::split(request, app);
        let limits = app.config.limits();
        let reader =
            Reader::new(limits, is_batch).with_query(head.uri.query().unwrap_or_default())?;
        let (is_gzip, accepts_gzip) =
            (gzip::is_sent(&head.headers)?, gzip::is_accepted(&head.headers));
        let form = Form::named_in(&head.headers);
        // The headers keep one of hyper's read buffers alive, which nobody is charged for.
        drop(head);

        let is_quick = !is_batch && !is_gzip && reader.format == Format::Json;
        let lane = if is_quick { Lane::Small } else { Lane::Large };
        let packing =
            (!is_batch).then(|| Packing { max_side: limits.max_side, form: form.clone() });
        let (body, reservation) =
            upload.read(app, lane, packing.clone().filter(|_| !is_gzip)).await?;
        let lane = if body.len() > Lane::MAX_SMALL_BODY { Lane::Large } else { lane };
        Ok((Self { reader, lane, reservation, accepts_gzip, is_gzip, form, packing }, body))
    }

    /// Takes the body out of its gzip and its form, if it is in either. It runs in a job.
    pub fn decode_body(&mut self, mut body: Content) -> Result<Content, Problem> {
        if self.is_gzip {
            let limit = self.reader.limits.max_body;
            body = gzip::inflate(
                &body.into_bytes(),
                limit,
                self.packing.take(),
                &mut self.reservation,
            )?;
        }
        match body {
            Content::Plain(bytes) if self.form.matches(&bytes, &self.reader) => {
                let memory = bytes.capacity() + self.form.memory(&bytes, &self.reader);
                self.reservation.try_resize(Need::Job(memory))?;
                Ok(Content::Plain(self.form.open(bytes, &mut self.reader)?))
            }
            other => Ok(other),
        }
    }
}
