//! One request to `/solve` or `/verify`: its body, then one job that decodes,
//! answers and encodes.

use std::sync::Arc;

use axum::body::Body;
use axum::extract;
use axum::http::{HeaderValue, header};
use axum::response::Response;

use super::buffer::{Buffer, charged};
use super::problem::Problem;
use super::upload::Upload;
use super::{App, gzip, memory, solve, verify};
use crate::admission::{Charge, Lane};
use crate::decode::{Decoder, Format, Query, Request, Task};
use crate::picture;
use crate::telemetry::{Verdict, Work};

/// An SVG opened on its own is a page of this origin, so it may run and load nothing.
const SVG_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

pub(super) async fn answer(
    app: Arc<App>,
    task: Task,
    request: extract::Request,
) -> Result<Response, Problem> {
    let (head, upload) = Upload::split(request, &app);
    let query = Query::of_one(task, head.uri.query().unwrap_or_default())?;
    let job = Job {
        decoder: Decoder { query, limits: app.config.limits() },
        inflate: gzip::is_sent(&head.headers)?,
        deflate: gzip::is_accepted(&head.headers),
    };
    // The head pins one of hyper's buffers, which nobody is charged for.
    drop(head);
    let lane = if job.inflate || query.format != Format::Json { Lane::Large } else { Lane::Small };
    let (body, lane) = upload.read(&app, lane).await?;
    let (response, verdict) = app.admission.run(lane, move || job.run(body)).await??;
    app.metrics.count_verdict(verdict);
    Ok(response)
}

/// Appends the JSON reply to a request of either task.
pub(super) fn write(request: &Request, out: &mut Vec<u8>) -> Verdict {
    match &request.attempt {
        Some(attempt) => verify::write(request, attempt, out),
        None => solve::write(request, out),
    }
}

fn draw(request: &Request, format: picture::Format) -> Result<(String, Verdict), Problem> {
    match &request.attempt {
        Some(attempt) => verify::draw(request, attempt, format),
        None => Ok(solve::draw(request, format)),
    }
}

struct Job {
    decoder: Decoder,
    inflate: bool,
    deflate: bool,
}

impl Job {
    fn run(self, body: Buffer) -> Result<(Response, Verdict), Problem> {
        let (request, mut charge) = self.decode(body)?;
        let (picture, content_type) = match self.decoder.query.format {
            Format::Json => (None, "application/json"),
            Format::Text => (Some(picture::Format::Text), "text/plain; charset=utf-8"),
            Format::Svg => (Some(picture::Format::Svg), "image/svg+xml"),
        };
        let (rows, cols) = (request.puzzle.grid().rows(), request.puzzle.grid().cols());
        if picture.is_some() && rows.max(cols) > picture::MAX_SIDE {
            return Err(Problem::TooLargeToDraw {
                limit: picture::MAX_SIDE,
                of: "rows and columns",
            });
        }

        charge.hold(memory::answer(&request, picture.is_some()))?;
        let mut bytes = Vec::with_capacity(128);
        let verdict = match picture {
            None => write(&request, &mut bytes),
            Some(format) => {
                let (drawing, verdict) = draw(&request, format)?;
                bytes = drawing.into_bytes();
                verdict
            }
        };
        drop(request);

        let mut response = self.encode(Buffer { bytes, charge })?;
        let headers = response.headers_mut();
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
        if picture.is_some() {
            headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(SVG_POLICY));
            headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        }
        response.extensions_mut().insert(Work { rows: Some(rows), cols: Some(cols), lines: None });
        Ok((response, verdict))
    }

    /// The body is gone before the search begins.
    fn decode(&self, mut body: Buffer) -> Result<(Request, Charge), Problem> {
        let limits = self.decoder.limits;
        if self.inflate {
            gzip::inflate(&mut body, limits.max_body)?;
        }
        body.hold_beside(limits.scan_memory(body.bytes.len()))?;
        let request = match self.decoder.scan(&body.bytes) {
            Some(request) => request?,
            None => {
                body.hold_beside(limits.read_memory(&body.bytes))?;
                self.decoder.read(&body.bytes)?
            }
        };
        Ok((request, body.charge))
    }

    fn encode(&self, mut reply: Buffer) -> Result<Response, Problem> {
        let is_large = reply.bytes.len() > gzip::PLAIN_UP_TO;
        // With no room to compress it, the reply is still good as it is.
        let deflate =
            is_large && self.deflate && reply.hold_beside(gzip::STATE + reply.bytes.len()).is_ok();
        if deflate {
            reply.bytes = gzip::Deflater::new().piece(&reply.bytes, true);
        }
        if is_large {
            reply.bytes.shrink_to_fit();
        }
        reply.hold_beside(0)?;
        let mut response = Response::new(Body::from(charged(reply.bytes, reply.charge)));
        if is_large {
            gzip::label(&mut response, deflate);
        }
        Ok(response)
    }
}
