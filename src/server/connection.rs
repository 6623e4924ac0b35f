//! One HTTP/1 connection, from its first request to its part in the shutdown.

use std::convert::Infallible;
use std::error::Error;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll};

use futures_util::TryFutureExt;
use hyper::body::{Body, Frame, Incoming, SizeHint};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tower::{Service, ServiceExt};

use super::activity::{Activity, Busy};
use super::socket::Socket;
use crate::config::Config;

/// The size of hyper's buffers for one connection, and so of the longest head.
const BUFFER_BYTES: usize = 64 << 10;

/// Serves requests until the connection ends. Once `draining` changes, it finishes the
/// request in flight and takes no other.
pub(super) async fn serve<S, B>(
    stream: TcpStream,
    service: S,
    config: &Config,
    mut draining: watch::Receiver<()>,
) -> hyper::Result<()>
where
    S: Service<Request<Incoming>, Response = Response<B>, Error = Infallible> + Clone,
    B: Body<Error: Into<Box<dyn Error + Send + Sync>>> + Unpin + 'static,
{
    let activity = Arc::new(Activity::default());
    let socket = Socket::new(stream, config.body_timeout, activity.clone());
    let service = service_fn(|request| {
        let busy = activity.busy();
        let response = service.clone().oneshot(request);
        response.map_ok(|response| response.map(|body| BusyBody { body, _busy: busy }))
    });
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            // The wait for a head starts when the last reply ends, so it is the idle timeout too.
            .header_read_timeout(config.idle_timeout)
            .max_buf_size(BUFFER_BYTES)
            .serve_connection(TokioIo::new(socket), service)
    );
    tokio::select! {
        result = &mut connection => return result,
        _ = draining.changed() => connection.as_mut().graceful_shutdown(),
    }
    // On its own, hyper would also wait for the rest of a head, or of a refused body.
    tokio::select! {
        result = connection => result,
        () = activity.until_idle() => Ok(()),
    }
}

/// The body of a reply, which keeps its connection busy until hyper has taken all of it.
struct BusyBody<B> {
    body: B,
    _busy: Busy,
}

impl<B: Body + Unpin> Body for BusyBody<B> {
    type Data = B::Data;
    type Error = B::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<B::Data>, B::Error>>> {
        Pin::new(&mut self.body).poll_frame(cx)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
