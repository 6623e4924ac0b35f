//! The handler of a batch.
//!
//! The body is read whole first, because many clients read nothing until they have
//! sent everything. It is then answered in slices. Each is a job that queues like
//! any other, and is started only when hyper wants more to send. So a batch holds
//! no worker while it writes, and stops when its client leaves.

use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderValue, header};
use axum::response::Response;
use futures_util::{StreamExt, stream};
use tracing::Instrument;

use super::reply;
use crate::admission::{JobError, Lane, Need, Reservation};
use crate::api::{Batch, BatchEstimate, Operation};
use crate::http::body::intake::Intake;
use crate::http::identity::Identity;
use crate::http::middleware::access::LoggedSize;
use crate::http::problem::Problem;
use crate::http::{App, gzip};
use crate::read::regular::Packer;

pub(in crate::http) async fn handle_batch<O: Operation>(
    State(app): State<Arc<App>>,
    request: Request,
) -> Result<Response, Problem> {
    let identity = Identity::of(request.extensions()).clone();
    let (intake, body) = Intake::<O>::receive(&app, request, true).await?;
    let accepts_gzip = intake.accepts_gzip;
    let (batch, estimate, mut reservation) =
        app.workers.run(Lane::Large, move || open(intake, body)).await??;

    // The batch reserves now all that its worst line needs, as no later slice can be refused.
    // While one slice is made and compressed, the one before may still be unsent.
    let slices = 2 * estimate.slice + gzip::memory_to_deflate(estimate.slice);
    reservation.resize(Need::Job(batch.memory() + estimate.memory + slices)).await?;
    let content_type = if batch.is_array { "application/json" } else { "application/x-ndjson" };
    let mut slices = Slices { app: app.clone(), identity, batch, deflater: None };

    let first_slice = move || -> Result<_, JobError> {
        let plain = slices.answer_first(&mut reservation, estimate.slice)?;
        let is_large = plain.len() > gzip::MAX_UNCOMPRESSED || !slices.batch.is_done();
        slices.deflater = (is_large && accepts_gzip).then(gzip::Deflater::new);
        let first = slices.encode(plain);
        Ok((slices.into_body(first, reservation)?, is_large))
    };
    let (body, is_large) = app.workers.run(Lane::Large, first_slice).await??;

    let mut response = Response::new(body);
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    if is_large {
        gzip::label(&mut response, accepts_gzip);
    }
    response
        .extensions_mut()
        .insert(LoggedSize { lines: Some(estimate.requests), ..LoggedSize::default() });
    Ok(response)
}

fn open<O: Operation>(
    mut intake: Intake<O>,
    body: Packer,
) -> Result<(Batch<O>, BatchEstimate, Reservation), Problem> {
    let body = intake.decode_body(body)?.into_bytes();
    let Intake { reader, mut reservation, .. } = intake;
    reservation.try_resize(Need::Job(body.capacity() + Batch::memory_to_open(&reader, &body)))?;
    let (batch, estimate) = Batch::new(reader, body)?;
    Ok((batch, estimate, reservation))
}

/// A batch whose reply is under way.
struct Slices<O> {
    app: Arc<App>,
    identity: Arc<Identity>,
    batch: Batch<O>,
    deflater: Option<gzip::Deflater>,
}

/// The slices that are yet to be made, and their memory.
type Rest<O> = (Slices<O>, Arc<Reservation>);

impl<O: Operation> Slices<O> {
    fn answer(&mut self) -> Vec<u8> {
        self.batch.answer_slice(
            |verdict| self.app.metrics.count_verdict(verdict),
            |_, error| Problem::Input(error).document(&self.identity),
        )
    }

    /// The first slice. If the rest may not be streamed, because slow readers hold the memory
    /// for that, it grows to the whole reply for as long as `reservation` can grow with it.
    fn answer_first(
        &mut self,
        reservation: &mut Reservation,
        max_slice: usize,
    ) -> Result<Vec<u8>, JobError> {
        let (mut first, base) = (self.answer(), reservation.bytes());
        while !self.batch.is_done()
            && reservation.try_resize(Need::Stream(reservation.bytes())).is_err()
        {
            // The text is copied as it grows, and again if it is compressed.
            reservation.try_resize(Need::Job(base + 2 * first.len() + max_slice))?;
            let next = self.answer();
            first.reserve_exact(next.len());
            first.extend(next);
        }
        Ok(first)
    }

    fn encode(&mut self, mut slice: Vec<u8>) -> Vec<u8> {
        if let Some(deflater) = &mut self.deflater {
            slice = deflater.piece(&slice, self.batch.is_done());
        }
        slice.shrink_to_fit();
        slice
    }

    /// The reply that starts with the slice `first`. If a later slice fails, hyper drops the
    /// connection without the closing chunk.
    fn into_body(self, first: Vec<u8>, reservation: Reservation) -> Result<Body, JobError> {
        if self.batch.is_done() {
            drop(self);
            return reply::whole(first, reservation);
        }
        // Each slice shares the reservation, so that it lasts until the last is sent.
        let reservation = Arc::new(reservation);
        let first = reply::reserved(first, reservation.clone());
        let rest = stream::try_unfold((self, reservation), Self::next);
        Ok(Body::from_stream(stream::iter([Ok(first)]).chain(rest)))
    }

    async fn next((mut slices, reservation): Rest<O>) -> Result<Option<(Bytes, Rest<O>)>, Problem> {
        if slices.batch.is_done() {
            return Ok(None);
        }
        let (app, identity) = (slices.app.clone(), slices.identity.clone());
        let next_slice = move || {
            let plain = slices.answer();
            let slice = reply::reserved(slices.encode(plain), reservation.clone());
            Some((slice, (slices, reservation)))
        };
        // hyper polls a body outside the span of its request.
        let next = app.workers.run_in_turn(next_slice).instrument(identity.span.clone()).await;
        next.map_err(Problem::from).inspect_err(|problem| problem.note(&app.metrics, &identity))
    }
}
