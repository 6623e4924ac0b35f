//! The handler of one request: it receives the body, and then one job reads, answers and
//! encodes it.
//!
//! The job goes in stages, and reserves the memory of each before it starts. If a stage lacks
//! memory, or turns out too slow for the small lane, the job gives up its worker and queues
//! again. So a small request changes threads only once. Taking a body out of gzip or a form
//! differs: it reserves as it goes, and is refused if there is no room.

use std::sync::Arc;

use axum::extract::{self, State};
use axum::http::{HeaderValue, header};
use axum::response::Response;

use super::reply;
use crate::admission::{Lane, Need};
use crate::api::{Format, Operation, Request, Verdict};
use crate::http::body::intake::Intake;
use crate::http::middleware::access::LoggedSize;
use crate::http::problem::Problem;
use crate::http::{App, gzip};
use crate::read::regular::Packer;

/// The most work in the small lane: about two milliseconds, or `dp` on twice its largest grid.
const MAX_SMALL_WORK: usize = 2 * Lane::MAX_SMALL_BODY;
/// The most bytes of unpacked text that are parsed in the small lane, which take about as long.
const MAX_SMALL_TEXT: usize = 16 << 10;

/// An SVG opened on its own is a page of this origin, so it may run and load nothing.
const SVG_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

pub(in crate::http) async fn handle_single<O: Operation>(
    State(app): State<Arc<App>>,
    request: extract::Request,
) -> Result<Response, Problem> {
    let (intake, body) = Intake::<O>::receive(&app, request, false).await?;
    let mut job = Job { intake, stage: Stage::Decode(body) };
    loop {
        match app.workers.run(job.intake.reservation.lane, move || job.run()).await?? {
            Progress::Done(response, verdict) => {
                app.metrics.count_verdict(verdict);
                return Ok(response);
            }
            Progress::Paused(paused, need) => {
                job = *paused;
                job.intake.reservation.resize(need).await?;
            }
        }
    }
}

struct Job<O: Operation> {
    intake: Intake<O>,
    stage: Stage<O>,
}

/// What a job does next, and with what.
enum Stage<O: Operation> {
    /// Takes the body out of its gzip or form.
    Decode(Packer),
    /// Tries the fast path, which nearly always leads straight to `Answer`.
    ReadPacked(Packer),
    Unpack(Packer),
    ParseFull(Vec<u8>),
    Answer(Request<O>),
}

enum Progress<O: Operation> {
    /// The job must queue again, once it has this memory.
    Paused(Box<Job<O>>, Need),
    Done(Response, Verdict),
}

impl<O: Operation> Job<O> {
    /// The most bytes that the job holds in its next stage.
    fn memory(&self) -> usize {
        let reader = &self.intake.reader;
        reader.defaults_memory()
            + match &self.stage {
                Stage::Decode(body) => body.memory(),
                Stage::ReadPacked(body) => reader.packed_memory(body),
                Stage::Unpack(body) => body.memory_to_unpack(),
                Stage::ParseFull(body) => body.capacity() + reader.parse_memory(body),
                Stage::Answer(request) => request.memory(reader.format),
            }
    }

    fn is_too_slow_for_small_lane(&self) -> bool {
        match &self.stage {
            Stage::Decode(_) | Stage::Unpack(_) => false,
            Stage::ReadPacked(body) => body.unpacked()[0].len() > MAX_SMALL_TEXT,
            Stage::ParseFull(body) => body.len() > MAX_SMALL_TEXT,
            Stage::Answer(request) => {
                request.work() > MAX_SMALL_WORK || self.intake.reader.format != Format::Json
            }
        }
    }

    fn run(mut self) -> Result<Progress<O>, Problem> {
        loop {
            let need = Need::Job(self.memory());
            if self.intake.reservation.lane == Lane::Small && self.is_too_slow_for_small_lane() {
                self.intake.reservation.lane = Lane::Large;
                return Ok(Progress::Paused(Box::new(self), need));
            }
            if self.intake.reservation.try_resize(need).is_err() {
                return Ok(Progress::Paused(Box::new(self), need));
            }
            let reader = &self.intake.reader;
            self.stage = match self.stage {
                Stage::Decode(body) => Stage::ReadPacked(self.intake.decode_body(body)?),
                Stage::ReadPacked(mut body) => match reader.read_packed(&mut body) {
                    Some(request) => Stage::Answer(request?),
                    None => Stage::Unpack(body),
                },
                Stage::Unpack(body) => Stage::ParseFull(body.into_bytes()),
                Stage::ParseFull(body) => Stage::Answer(reader.parse_full(&body)?),
                Stage::Answer(request) => return answer(self.intake, request),
            };
        }
    }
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

    let mut response = Response::new(reply::whole(reply, reservation)?);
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
