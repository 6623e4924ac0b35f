//! The bytes of a reply, tied to the memory that is reserved for them.

use axum::body::{Body, Bytes};

use crate::admission::{JobError, Need, Reservation};

/// A reply up to this size counts as part of its connection's buffers, and needs no
/// reservation. So no number of slow readers can leave it without room.
const MAX_UNRESERVED: usize = 16 << 10;

/// A body that is all in `bytes`, and keeps only as much of `reservation` as they take.
pub(super) fn whole(mut bytes: Vec<u8>, mut reservation: Reservation) -> Result<Body, JobError> {
    bytes.shrink_to_fit();
    if bytes.len() <= MAX_UNRESERVED {
        return Ok(bytes.into());
    }
    reservation.try_resize(Need::Reply(bytes.capacity()))?;
    Ok(reserved(bytes, reservation).into())
}

/// `bytes` for hyper, which drops `reservation` once it has sent them or given up.
pub(super) fn reserved(bytes: Vec<u8>, reservation: impl Send + 'static) -> Bytes {
    struct Owner<R>(Vec<u8>, R);
    impl<R> AsRef<[u8]> for Owner<R> {
        fn as_ref(&self) -> &[u8] {
            &self.0
        }
    }
    Bytes::from_owner(Owner(bytes, reservation))
}
