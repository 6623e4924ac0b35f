//! The listener, its connections, and the shutdown.

mod activity;
mod connection;
mod healthcheck;
mod listener;
mod signals;
mod socket;

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::sync::{Notify, Semaphore, oneshot, watch};
use tokio::time::{sleep, timeout};
use tracing::{debug, info, warn};

use crate::config::Config;
use crate::http::{self, App};
use crate::telemetry::{Log, export};
pub use healthcheck::healthcheck;
use signals::Signals;

/// The pause after a failed accept, which mostly means that descriptors have run out.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
/// Time to take up the requests that were sent before the signal, but are still
/// in the backlog or unread.
const MIN_SHUTDOWN_DELAY: Duration = Duration::from_millis(100);

/// Serves until SIGTERM or SIGINT, or says in one line why it cannot.
pub fn run(mut config: Config, log: &Log) -> Result<(), String> {
    let wanted_connections = config.max_connections;
    config.max_connections = listener::raise_file_limit(wanted_connections)
        .map_err(|error| format!("cannot raise the limit on open files: {error}"))?;
    let app = Arc::new(App::new(config, log.dropped_lines())?);
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(app.workers.threads())
        .enable_all()
        .build()
        .map_err(|error| format!("cannot start threads: {error}"))?;
    let served = runtime.block_on(serve(&app, wanted_connections, log));
    // Dropping the runtime would wait for jobs whose clients are gone.
    runtime.shutdown_background();
    served
}

async fn serve(app: &Arc<App>, wanted_connections: usize, log: &Log) -> Result<(), String> {
    let config = &app.config;
    let mut signals =
        Signals::watch().map_err(|error| format!("cannot watch for signals: {error}"))?;
    let (listener, address) = listener::listen(config).map_err(|error| {
        format!(
            "cannot listen on {} port {}: {error}; \
             see --host (SNAKEPATH_HOST) and --port (SNAKEPATH_PORT)",
            config.host,
            config.port()
        )
    })?;
    // This line comes first, because scripts read the port from it.
    info!(%address, workers = config.workers, version = env!("CARGO_PKG_VERSION"), "listening");
    if config.max_connections < wanted_connections {
        let max_connections = config.max_connections;
        warn!(max_connections, "--max-connections is lowered to fit the limit on open files");
    }
    log.report_export();

    // Only Ctrl-C cuts a shutdown short, because supervisors may send SIGTERM twice.
    let stop = Notify::new();
    let interrupted = async {
        signals.stop().await;
        stop.notify_one();
        signals.interrupt().await;
    };
    tokio::select! {
        () = serve_until(stop.notified(), listener, app) => {}
        () = interrupted => warn!(connections = app.connections.get(), "stopped at once"),
    }
    Ok(())
}

/// Serves until `stop` completes, and then shuts down gracefully.
async fn serve_until(stop: impl Future<Output = ()>, listener: TcpListener, app: &Arc<App>) {
    let config = &app.config;
    // Each connection holds a receiver until it ends.
    let draining = watch::Sender::new(());
    let stop_accepting = async {
        stop.await;
        app.begin_shutdown();
        info!(delay = ?config.shutdown_delay, "shutting down");
        sleep(config.shutdown_delay.max(MIN_SHUTDOWN_DELAY)).await;
    };
    tokio::select! {
        () = accept(listener, app, &draining) => {}
        () = stop_accepting => {}
    }
    draining.send_replace(());
    let drained = timeout(config.shutdown_timeout, draining.closed()).await;
    // The flush blocks, so it gets its own thread: the blocking pool may be full, and this
    // task must still react to Ctrl-C.
    let (flushing, flushed) = oneshot::channel::<()>();
    thread::spawn(move || {
        export::flush();
        drop(flushing);
    });
    let _ = flushed.await;
    match drained {
        Ok(()) => info!("stopped"),
        Err(_) => warn!(connections = app.connections.get(), "stopped at the deadline"),
    }
}

/// Accepts connections until it is dropped. Past `--max-connections`, new ones wait in the
/// kernel's backlog.
async fn accept(listener: TcpListener, app: &Arc<App>, draining: &watch::Sender<()>) {
    let service = http::service(app);
    let permits = Arc::new(Semaphore::new(app.config.max_connections));
    while let Ok(permit) = permits.clone().acquire_owned().await {
        let stream = match listener.accept().await {
            Ok((stream, _)) => stream,
            Err(error) => {
                warn!(%error, "cannot accept a connection");
                sleep(ACCEPT_PAUSE).await;
                continue;
            }
        };
        let (service, draining) = (service.clone(), draining.subscribe());
        let (open, app) = (app.connections.enter(), app.clone());
        tokio::spawn(async move {
            if let Err(error) = connection::serve(stream, service, &app.config, draining).await {
                if error.is_parse() {
                    app.metrics.count_bad_head(error.is_parse_too_large());
                }
                debug!(%error, "connection ended");
            }
            drop((open, permit));
        });
    }
}
