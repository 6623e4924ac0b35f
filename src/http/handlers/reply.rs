//! The bytes of a reply, tied to the memory that is reserved for them.

use axum::body::Bytes;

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
