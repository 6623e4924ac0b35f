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

use crate::admission::{Lane, MIN_RATE, Need, Reservation};
use crate::api::Size;
use crate::http::App;
use crate::http::problem::Problem;
use crate::read::regular::Packer;

/// An upload's rate is judged over this long.
const RATE_WINDOW: Duration = Duration::from_secs(2);
/// An upload that holds no more than this may be as slow as it likes.
const RATE_EXEMPT_BYTES: usize = 16 << 10;

/// Room for the text that a body holds when it turns large, or for a few rows that wait to
/// be packed.
const SLACK: usize = 5 * Lane::MAX_SMALL_BODY / 2;

/// The most of a refused body that is read and thrown away.
const MAX_DISCARDED: usize = 128 << 20;
/// A client that says `Expect: 100-continue` mostly waits to be asked, but need not.
const EXPECT_CONTINUE_LINGER: Duration = Duration::from_millis(500);

/// A body not yet read to its end. If it is dropped so, the rest is discarded in
/// the background: closing on a client that is still sending would reset the
/// connection, and the client would never see the reply.
pub(in crate::http) struct Upload {
    body: Body,
    deadline: Instant,
    /// How long to wait for more of a refused body before taking it that none comes.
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
        let max_len = declared.unwrap_or(limit);
        // What a large body is expected to need in the end.
        let large_memory = |is_packed: bool| match declared {
            Some(len) if !is_packed => len + SLACK,
            _ => 2 * Size::within(max_len, app.config.max_side).grid_memory() + 2 * SLACK,
        };
        let mut body = Packer::new(max_side, max_len);
        let mut reservation = app.memory.reservation(lane);
        let mut window = Window::after(0, &reservation);

        while let Some(chunk) = self.next(app, &mut window, body.len(), &reservation).await? {
            let len = body.len() + chunk.len();
            if len > limit {
                return Err(Problem::BodyTooLarge { limit });
            }
            let (expected, bytes) = (declared.unwrap_or(len), body.memory_to_push(chunk.len()));
            if body.len() > Lane::MAX_SMALL_BODY {
                // Only irregular rows or an undeclared length outgrow what was reserved below.
                if bytes > reservation.bytes() {
                    reservation.try_resize(Need::Upload { bytes, goal: expected })?;
                }
                body.push(&chunk);
                continue;
            }

            // The body still holds little, so it may wait for memory.
            let start = Instant::now();
            let mut goal = bytes;
            if expected > Lane::MAX_SMALL_BODY {
                (reservation.lane, goal) = (Lane::Large, large_memory(max_side.is_some()));
            }
            reservation.resize(Need::Upload { bytes, goal }).await?;
            body.push(&chunk);
            if len > Lane::MAX_SMALL_BODY {
                // This is its last chance to wait, so it takes all that it is expected to need.
                let bytes = large_memory(body.is_packing()).max(body.memory());
                reservation.resize(Need::Upload { bytes, goal: bytes }).await?;
                if declared.is_some() && !body.is_packing() {
                    body.reserve_all();
                }
            }
            // The time that it waited is not held against the client.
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
