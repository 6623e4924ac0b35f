//! The SDK's exporter, with the collector's address in its errors. The SDK logs a failed
//! export as a bare "network error".

use std::time::Duration;

use axum::http::Uri;
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::error::{OTelSdkError, OTelSdkResult};
use opentelemetry_sdk::trace::{SpanData, SpanExporter};

use super::env::variable;

#[derive(Debug)]
pub(super) struct Collector {
    /// The URL without its user, password and query, which may be secret.
    pub address: String,
    exporter: opentelemetry_otlp::SpanExporter,
}

impl Collector {
    /// The SDK reads the `OTEL_*` variables itself. These checks catch settings that it would
    /// accept now, and then fail on at every export.
    pub fn new(endpoint: &str) -> Result<Self, String> {
        let url = endpoint.parse::<Uri>().ok().filter(|url| url.scheme_str() == Some("http"));
        let url =
            url.ok_or("the OTLP endpoint must be a URL with http://; leave TLS to a collector")?;
        let protocol = variable("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL")
            .or_else(|| variable("OTEL_EXPORTER_OTLP_PROTOCOL"));
        if let Some(other) = protocol.filter(|name| name != "http/protobuf") {
            return Err(format!("the OTLP protocol must be http/protobuf, not {other}"));
        }
        let (host, port) = (url.host().unwrap_or_default(), url.port_u16().unwrap_or(80));
        let exporter = opentelemetry_otlp::SpanExporter::builder().with_http().build();
        Ok(Self {
            address: format!("http://{host}:{port}{}", url.path()),
            exporter: exporter.map_err(|error| error.to_string())?,
        })
    }
}

impl SpanExporter for Collector {
    async fn export(&self, batch: Vec<SpanData>) -> OTelSdkResult {
        self.exporter.export(batch).await.map_err(|error| {
            let cause = match error {
                OTelSdkError::InternalFailure(cause) => cause,
                other => other.to_string(),
            };
            OTelSdkError::InternalFailure(format!("cannot export to {}: {cause}", self.address))
        })
    }

    fn shutdown_with_timeout(&self, timeout: Duration) -> OTelSdkResult {
        self.exporter.shutdown_with_timeout(timeout)
    }

    fn set_resource(&mut self, resource: &Resource) {
        self.exporter.set_resource(resource);
    }
}
