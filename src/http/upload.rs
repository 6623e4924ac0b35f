//! A body as it arrives: under one deadline, within the limit, and charged.

use std::future::poll_fn;
use std::mem;
use std::pin::Pin;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::header;
use axum::http::request::Parts;
use tokio::time::{Instant, timeout, timeout_at};

use super::App;
use super::buffer::{Buffer, Total};
use super::problem::Problem;
use crate::admission::Lane;

/// The most of a refused body that is read and thrown away.
const MOST_DISCARDED: usize = 128 << 20;

/// A client that says `Expect: 100-continue` mostly waits to be asked, but need not.
const UNASKED: Duration = Duration::from_millis(500);

/// A body not yet read to its end. If it is dropped so, the rest is discarded in
/// the background: closing on a client that is still sending would reset the
/// connection, and the client would never see the reply.
pub(super) struct Upload {
    body: Body,
    deadline: Instant,
    /// How long to wait for more of a refused body before taking it that none comes.
    linger: Option<Duration>,
}

impl Upload {
    pub fn split(request: Request, app: &App) -> (Parts, Self) {
        let (head, body) = request.into_parts();
        let timeout = app.config.body_timeout;
        let linger = if head.headers.contains_key(header::EXPECT) { UNASKED } else { timeout };
        (head, Self { body, deadline: Instant::now() + timeout, linger: Some(linger) })
    }

    /// Reads the whole body, and says in which lane its job belongs. That is
    /// `lane`, unless the body turns out too large for it.
    pub async fn read(mut self, app: &App, lane: Lane) -> Result<(Buffer, Lane), Problem> {
        let buffer = timeout_at(self.deadline, self.fill(app, lane)).await;
        let buffer = buffer.map_err(|_| Problem::BodyTimeout(app.config.body_timeout))??;
        let lane = if buffer.bytes.len() > Lane::SMALL_BODY { Lane::Large } else { lane };
        Ok((buffer, lane))
    }

    async fn fill(&mut self, app: &App, lane: Lane) -> Result<Buffer, Problem> {
        let limits = app.config.limits();
        let declared =
            self.body.size_hint().exact().map(|len| len.try_into().unwrap_or(usize::MAX));
        let total = declared.map_or(Total::AtMost(limits.max_body), Total::Exactly);
        let mut buffer = Buffer { bytes: Vec::new(), charge: app.admission.open_charge(lane) };
        let mut chunk = Bytes::new();
        // The first turn has no chunk, so it can refuse before `100 Continue` is sent.
        loop {
            let len = declared.unwrap_or(buffer.bytes.len() + chunk.len());
            if len > limits.max_body {
                return Err(Problem::BodyTooLarge { limit: limits.max_body });
            }
            if len > Lane::SMALL_BODY {
                buffer.charge.move_to_large()?;
            }
            let capacity = buffer.capacity_for(chunk.len(), total);
            if let Some(capacity) = capacity.or(buffer.bytes.is_empty().then_some(0)) {
                buffer.charge.hold_towards(capacity, len + limits.scan_memory(len))?;
                buffer.bytes.reserve_exact(capacity - buffer.bytes.len());
            }
            buffer.bytes.extend_from_slice(&mem::take(&mut chunk));

            let next = next_chunk(&mut self.body).await;
            self.linger = matches!(next, Some(Ok(_))).then_some(app.config.body_timeout);
            match next {
                Some(next) => chunk = next.map_err(|_| Problem::BrokenBody)?,
                None => return Ok(buffer),
            }
        }
    }
}

async fn next_chunk(body: &mut Body) -> Option<Result<Bytes, axum::Error>> {
    if body.is_end_stream() {
        return None;
    }
    let frame = poll_fn(|cx| Pin::new(&mut *body).poll_frame(cx)).await?;
    Some(frame.map(|frame| frame.into_data().unwrap_or_default()))
}

impl Drop for Upload {
    fn drop(&mut self) {
        if let Some(linger) = self.linger
            && !self.body.is_end_stream()
            && Instant::now() < self.deadline
        {
            let mut body = mem::take(&mut self.body);
            tokio::spawn(timeout_at(self.deadline, async move {
                let mut discarded = 0;
                while discarded < MOST_DISCARDED
                    && let Ok(Some(Ok(chunk))) = timeout(linger, next_chunk(&mut body)).await
                {
                    discarded += chunk.len();
                }
            }));
        }
    }
}
