//! The pipeline for one request: its body, and then one job that reads, answers and
//! encodes it.
//!
//! The job goes in stages, and is charged for each before it starts. If a stage lacks
//! memory, or turns out too slow for the small lane, the job gives up its worker and
//! queues again.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{self, State};
use axum::http::{HeaderValue, header};
use axum::response::Response;

use crate::admission::{Lane, Need};
use crate::api::{Format, Operation, Request, Verdict};
use crate::http::body::buffer::{Content, charged};
use crate::http::body::intake::Intake;
use crate::http::middleware::access::LoggedSize;
use crate::http::problem::Problem;
use crate::http::{App, gzip};

/// The most work in the small lane: about two milliseconds, or `dp` on twice its largest grid.
const MAX_SMALL_WORK: usize = 2 * Lane::MAX_SMALL_BODY;
/// The most bytes that the careful reader gets in the small lane, which take about as long.
const MAX_SMALL_TEXT: usize = 16 << 10;

/// A first guess at the careful reader's memory for the text around regular rows.
const STAND_IN: usize = 64 << 10;

/// An SVG opened on its own is a page of this origin, so it may run and load nothing.
const SVG_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

pub(in crate::http) async fn handle_single<O: Operation>(
    State(app): State<Arc<App>>,
    request: extract::Request,
) -> Result<Response, Problem> {
    let (intake, body) = Intake::<O>::receive(&app, request, false).await?;
    let mut job = Job { intake, stage: Stage::Decode(body) };
    loop {
        match app.workers.run(job.intake.lane, move || job.run()).await?? {
            Progress::Done(response, verdict) => {
                app.metrics.count_verdict(verdict);
                return Ok(response);
            }
            Progress::Paused(paused) => job = *paused,
        }
        let memory = job.memory();
        job.intake.reservation.resize(job.intake.lane, Need::Job(memory)).await?;
    }
}

struct Job<O: Operation> {
    intake: Intake<O>,
    stage: Stage<O>,
}

/// What a job does next, and with what.
enum Stage<O: Operation> {
    Decode(Content),
    /// With the memory that is set aside for the careful reader.
    ReadRegular(Content, usize),
    Unpack(Content),
    ParseFull(Vec<u8>),
    Answer(Request<O>),
}

enum Progress<O: Operation> {
    Paused(Box<Job<O>>),
    Done(Response, Verdict),
}

impl<O: Operation> Job<O> {
    /// The most bytes that the job holds in its next stage.
    fn memory(&self) -> usize {
        let reader = &self.intake.reader;
        reader.defaults_memory()
            + match &self.stage {
                // This stage learns what it needs as it goes, and charges that itself.
                Stage::Decode(body) => body.memory(),
                Stage::ReadRegular(body, set_aside) => {
                    body.memory() + reader.regular_memory(body.len()) + set_aside
                }
                Stage::Unpack(body) => body.memory_to_unpack(),
                Stage::ParseFull(body) => body.capacity() + reader.parse_memory(body),
                Stage::Answer(request) => request.memory(reader.format),
            }
    }

    fn is_too_slow_for_small_lane(&self) -> bool {
        match &self.stage {
            Stage::Decode(_) | Stage::ReadRegular(..) | Stage::Unpack(_) => false,
            Stage::ParseFull(body) => body.len() > MAX_SMALL_TEXT,
            Stage::Answer(request) => {
                request.work() > MAX_SMALL_WORK || self.intake.reader.format != Format::Json
            }
        }
    }

    fn run(mut self) -> Result<Progress<O>, Problem> {
        loop {
            if self.intake.lane == Lane::Small && self.is_too_slow_for_small_lane() {
                self.intake.lane = Lane::Large;
                return Ok(Progress::Paused(Box::new(self)));
            }
            let memory = self.memory();
            if self.intake.reservation.try_resize(Need::Job(memory)).is_err() {
                return Ok(Progress::Paused(Box::new(self)));
            }
            let reader = &self.intake.reader;
            self.stage = match self.stage {
                Stage::Decode(body) => Stage::ReadRegular(self.intake.decode_body(body)?, STAND_IN),
                Stage::ReadRegular(body, set_aside) => read_regular(&self.intake, body, set_aside)?,
                Stage::Unpack(body) => Stage::ParseFull(body.into_bytes()),
                Stage::ParseFull(body) => Stage::Answer(reader.parse_full(&body)?),
                Stage::Answer(request) => return answer(self.intake, request),
            };
        }
    }
}

/// Tries the fast path. If only memory was lacking, the next stage is another try with more,
/// because the careful reader would need far more still.
fn read_regular<O: Operation>(
    Intake { reader, lane, .. }: &Intake<O>,
    mut body: Content,
    set_aside: usize,
) -> Result<Stage<O>, Problem> {
    let mut needed = set_aside;
    let may_read = |stand_in: &[u8]| {
        if *lane == Lane::Small && stand_in.len() > MAX_SMALL_TEXT {
            return false;
        }
        needed = needed.max(reader.parse_memory(stand_in));
        needed == set_aside
    };
    let read = match &mut body {
        Content::Plain(bytes) => reader.read_regular(bytes, may_read),
        Content::Packed(packer) => reader.read_packed(packer, may_read),
    };
    Ok(match read.transpose()? {
        Some(request) => Stage::Answer(request),
        None if needed > set_aside => Stage::ReadRegular(body, needed),
        None => Stage::Unpack(body),
    })
}

fn answer<O: Operation>(intake: Intake<O>, request: Request<O>) -> Result<Progress<O>, Problem> {
    let Intake { reader, mut reservation, accepts_gzip, .. } = intake;
    let ((rows, cols), format) = (request.sides(), reader.format);
    let (mut reply, verdict) = request.reply(format)?;
    drop((request, reader));

    let is_large = reply.len() > gzip::MAX_UNCOMPRESSED;
    // With no room to compress it, the reply is still good as it is.
    let to_deflate = Need::Job(reply.capacity() + gzip::memory_to_deflate(reply.len()));
    let deflate = is_large && accepts_gzip && reservation.try_resize(to_deflate).is_ok();
    if deflate {
        reply = gzip::Deflater::new().piece(&reply, true);
    }
    reply.shrink_to_fit();
    reservation.try_resize(Need::Job(reply.capacity()))?;

    let mut response = Response::new(Body::from(charged(reply, reservation)));
    if is_large {
        gzip::label(&mut response, deflate);
    }
    let content_type = match format {
        Format::Json => "application/json",
        Format::Text => "text/plain; charset=utf-8",
        Format::Svg => "image/svg+xml",
    };
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    if format != Format::Json {
        headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(SVG_POLICY));
        headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    }
    response.extensions_mut().insert(LoggedSize {
        rows: Some(rows),
        cols: Some(cols),
        lines: None,
    });
    Ok(Progress::Done(response, verdict))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::Verify;
    use crate::http::tests::app;
    use crate::support::grids;

    #[tokio::test]
    async fn a_regular_body_is_not_unpacked_for_want_of_a_little_memory() {
        let grid = grids::to_json(&vec![vec![0; 600]; 600], ",");
        let body = format!(r#"{{"grid":{grid},"path":"{}"}}"#, "R".repeat(2 * STAND_IN));
        let request = extract::Request::new(Body::from(body));
        let (intake, body) = Intake::<Verify>::receive(&app(), request, false).await.unwrap();

        let Ok(Stage::ReadRegular(body, more)) = read_regular(&intake, body, STAND_IN) else {
            panic!("it should ask for more memory");
        };
        assert!(matches!(read_regular(&intake, body, more), Ok(Stage::Answer(_))));
    }
}
