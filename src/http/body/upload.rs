//! A body as it arrives: under one deadline, within the limit, and in reserved memory.

use std::future::poll_fn;
use std::mem;
use std::pin::Pin;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::header;
use axum::http::request::Parts;
use tokio::time::{Instant, timeout, timeout_at};

use crate::admission::{Lane, MIN_RATE, Need, Reservation};
use crate::api::Size;
use crate::http::App;
use crate::http::problem::Problem;
use crate::read::regular::Packer;

/// An upload's rate is judged over this long.
const RATE_WINDOW: Duration = Duration::from_secs(2);
/// An upload that holds no more than this may be as slow as it likes.
const RATE_EXEMPT_BYTES: usize = 16 << 10;

/// The most of a refused body that is read and thrown away.
const MAX_DISCARDED: usize = 128 << 20;
/// How long to wait for the body of a refused request that has `Expect: 100-continue`. Most
/// such clients never send it, but they may.
const EXPECT_CONTINUE_LINGER: Duration = Duration::from_millis(500);

/// A body that is not yet read to its end. If it is dropped early, the rest is discarded in
/// the background: closing on a client that is still sending would reset the
/// connection, and the client would never see the reply.
pub(in crate::http) struct Upload {
    body: Body,
    deadline: Instant,
    /// How long to wait for more of a refused body before concluding that none is coming.
    linger: Option<Duration>,
}

/// The stretch of an upload whose rate is being watched.
struct Window {
    end: Instant,
    /// The length of the body, and the count of shortages, at its start.
    len: usize,
    shortages: usize,
}

impl Upload {
    /// Splits a request into its head and its upload, whose deadline starts now.
    pub fn split(request: Request, app: &App) -> (Parts, Self) {
        let (head, body) = request.into_parts();
        let timeout = app.config.body_timeout;
        let linger = if head.headers.contains_key(header::EXPECT) {
            EXPECT_CONTINUE_LINGER
        } else {
            timeout
        };
        (head, Self { body, deadline: Instant::now() + timeout, linger: Some(linger) })
    }

    /// Reads the whole body, and packs its rows if there is a `max_side`. Its memory is reserved
    /// in `lane`, unless it is too large for that.
    pub async fn read(
        mut self,
        app: &App,
        lane: Lane,
        max_side: Option<usize>,
    ) -> Result<(Packer, Reservation), Problem> {
        let limit = app.config.max_body;
        let declared =
            self.body.size_hint().exact().map(|len| len.try_into().unwrap_or(usize::MAX));
        // This comes before the first read, which would send `100 Continue`.
        if declared > Some(limit) {
            return Err(Problem::BodyTooLarge { limit });
        }
        let mut body = Packer::new(max_side, declared.unwrap_or(limit));
        let mut reservation = app.memory.reservation(lane);
        let mut window = Window::after(0, &reservation);
        let mut holds_little = true;

        while let Some(chunk) = self.next(app, &mut window, body.len(), &reservation).await? {
            let len = body.len() + chunk.len();
            if len > limit {
                return Err(Problem::BodyTooLarge { limit });
            }
            let (expected, bytes) = (declared.unwrap_or(len), body.memory_to_push(chunk.len()));
            if !holds_little {
                // Only text that is not packed outgrows what was reserved below.
                if bytes > reservation.bytes() {
                    reservation.try_resize(Need::Upload { bytes, goal: expected })?;
                }
                body.push(&chunk);
                continue;
            }

            let (start, is_large) = (Instant::now(), expected > Lane::MAX_SMALL_BODY);
            if is_large {
                reservation.lane = Lane::Large;
            }
            let is_known_large = is_large && declared.is_some();
            let goal =
                if is_known_large { final_memory(app, declared, max_side.is_some()) } else { 0 };
            reservation.resize(Need::Upload { bytes, goal }).await?;
            body.push(&chunk);
            if is_large && body.memory() > Lane::MAX_SMALL_BODY {
                // This is its last chance to wait, so it takes all that it is expected to need.
                holds_little = false;
                let bytes = final_memory(app, declared, body.is_packing()).max(body.memory());
                reservation.resize(Need::Upload { bytes, goal: bytes }).await?;
                if is_known_large && !body.is_packing() {
                    body.reserve_all();
                }
            }
            // The time that it waited for memory is not held against the client.
            self.deadline += start.elapsed();
            window.end += start.elapsed();
        }
        Ok((body, reservation))
    }

    /// The next chunk, after `len` bytes.
    async fn next(
        &mut self,
        app: &App,
        window: &mut Window,
        len: usize,
        reservation: &Reservation,
    ) -> Result<Option<Bytes>, Problem> {
        loop {
            let next = timeout_at(self.deadline.min(window.end), next_chunk(&mut self.body)).await;
            let now = Instant::now();
            if let Ok(None) = next {
                self.linger = None;
                return Ok(None);
            }
            if now >= self.deadline {
                return Err(Problem::BodyTimeout(app.config.body_timeout));
            }
            match next {
                Ok(Some(Ok(chunk))) => {
                    self.linger = Some(app.config.body_timeout);
                    return Ok(Some(chunk));
                }
                Ok(_) => {
                    self.linger = None;
                    return Err(Problem::BrokenBody);
                }
                Err(_) => {
                    let is_slow = len - window.len < MIN_RATE * RATE_WINDOW.as_secs() as usize;
                    if is_slow
                        && reservation.bytes() > RATE_EXEMPT_BYTES
                        && reservation.others_starved_since(window.shortages)
                    {
                        return Err(Problem::BodyStalled);
                    }
                    *window = Window::after(len, reservation);
                }
            }
        }
    }
}

impl Window {
    fn after(len: usize, reservation: &Reservation) -> Self {
        Self { end: Instant::now() + RATE_WINDOW, len, shortages: reservation.shortages() }
    }
}

/// The memory that a large body is expected to need by its end.
fn final_memory(app: &App, declared: Option<usize>, is_packed: bool) -> usize {
    // The text that it holds now may be copied, and a few rows may wait to be packed.
    let slack = 5 * Lane::MAX_SMALL_BODY;
    let size = Size::within(declared.unwrap_or(app.config.max_body), app.config.max_side);
    // Packed rows are copied as they grow. Text of unknown length gets a start of 1 MiB.
    slack + if is_packed { 2 * size.grid_memory() } else { declared.unwrap_or(1 << 20) }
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
                while discarded < MAX_DISCARDED
                    && let Ok(Some(Ok(chunk))) = timeout(linger, next_chunk(&mut body)).await
                {
                    discarded += chunk.len();
                }
            }));
        }
    }
}
