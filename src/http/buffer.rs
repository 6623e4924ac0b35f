//! Bytes that count against `--max-inflight` for as long as they live.

use axum::body::Bytes;

use super::problem::Problem;
use crate::admission::Charge;

/// A request's body, and the charge for all that the request holds.
pub(super) struct Buffer {
    pub bytes: Vec<u8>,
    pub charge: Charge,
}

/// How long a body will be.
#[derive(Clone, Copy)]
pub(super) enum Total {
    Exactly(usize),
    AtMost(usize),
}

impl Buffer {
    /// The capacity to grow to for `more` bytes, if they do not fit. A client is
    /// charged for at most four times what it has sent.
    pub fn capacity_for(&self, more: usize, total: Total) -> Option<usize> {
        let len = self.bytes.len() + more;
        (len > self.bytes.capacity()).then(|| match total {
            // Steps of four that end on the total copy a third of it, where doubling copies all.
            Total::Exactly(total) => (total >> (2 * (total / len).max(1).ilog(4))).max(len),
            Total::AtMost(most) => (2 * len).min(most),
        })
    }

    /// Makes the charge cover the bytes and `more`.
    pub fn hold_beside(&mut self, more: usize) -> Result<(), Problem> {
        Ok(self.charge.hold(self.bytes.capacity() + more)?)
    }
}

/// `bytes` for hyper, which drops `charge` once it has sent them or given up.
pub(super) fn charged(bytes: Vec<u8>, charge: impl Send + 'static) -> Bytes {
    struct Owner<C>(Vec<u8>, C);
    impl<C> AsRef<[u8]> for Owner<C> {
        fn as_ref(&self) -> &[u8] {
            &self.0
        }
    }
    Bytes::from_owner(Owner(bytes, charge))
}
