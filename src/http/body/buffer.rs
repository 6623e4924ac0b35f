//! Where a body collects as it arrives or is inflated. Its user charges for it.

use axum::body::Bytes;

use super::form::Form;
use crate::admission::Lane;
use crate::read::regular::Packer;

/// How long a body will be.
#[derive(Clone, Copy)]
pub(in crate::http) enum Total {
    Exactly(usize),
    AtMost(usize),
}

/// What a large body is packed under, if it may be.
#[derive(Clone)]
pub(in crate::http) struct Packing {
    pub max_side: usize,
    /// The kind of form that the body may be. A form is kept as it came.
    pub form: Form,
}

pub(in crate::http) enum Content {
    Plain(Vec<u8>),
    Packed(Box<Packer>),
}

/// A body that is plain until it is known to be large, and then packed if it may be.
pub(in crate::http) struct Buffer {
    pub content: Content,
    total: Total,
    /// Until that is decided, its limit of rows and the kind of form that it may be.
    packing: Option<Packing>,
}

impl Total {
    pub fn most(self) -> usize {
        let (Self::Exactly(most) | Self::AtMost(most)) = self;
        most
    }
}

impl Content {
    pub fn len(&self) -> usize {
        match self {
            Self::Plain(bytes) => bytes.len(),
            Self::Packed(packer) => packer.len(),
        }
    }

    pub fn memory(&self) -> usize {
        match self {
            Self::Plain(bytes) => bytes.capacity(),
            Self::Packed(packer) => packer.memory(),
        }
    }

    /// The most that [`Content::into_bytes`] holds at once.
    pub fn memory_to_unpack(&self) -> usize {
        self.memory() + if matches!(self, Self::Packed(_)) { self.len() } else { 0 }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        match self {
            Self::Plain(bytes) => bytes,
            Self::Packed(packer) => packer.into_bytes(),
        }
    }
}

impl Buffer {
    pub fn new(total: Total, packing: Option<Packing>) -> Self {
        Self { content: Content::Plain(Vec::new()), total, packing }
    }

    /// Whether the body is being packed, or is expected to be.
    pub fn packs(&self) -> bool {
        self.packing.is_some() || matches!(self.content, Content::Packed(_))
    }

    /// The most bytes held during and after a push of `more` bytes.
    pub fn memory_to_push(&self, more: usize) -> usize {
        match &self.content {
            Content::Packed(packer) => packer.memory_to_push(more),
            Content::Plain(bytes) => {
                let plain = bytes.capacity() + self.capacity_for(bytes, more).unwrap_or(0);
                let len = bytes.len() + more;
                plain + self.new_packer(len).map_or(0, |packer| packer.memory_to_push(len))
            }
        }
    }

    pub fn push(&mut self, chunk: &[u8]) {
        let capacity = match &self.content {
            Content::Plain(bytes) => self.capacity_for(bytes, chunk.len()),
            Content::Packed(_) => None,
        };
        let packer = self.new_packer(self.content.len() + chunk.len());
        match &mut self.content {
            Content::Packed(packer) => packer.push(chunk),
            Content::Plain(bytes) => {
                bytes.reserve_exact(capacity.map_or(0, |capacity| capacity - bytes.len()));
                bytes.extend_from_slice(chunk);
                if let Some(mut packer) = packer
                    && self.packing.take().is_some_and(|packing| !packing.form.may_start(bytes))
                {
                    packer.push(bytes);
                    self.content = Content::Packed(Box::new(packer));
                }
            }
        }
    }

    /// The packer that takes over at `len` bytes, if one does.
    fn new_packer(&self, len: usize) -> Option<Packer> {
        let is_large = matches!(self.total, Total::Exactly(total) if total > Lane::MAX_SMALL_BODY);
        let is_due = len > if is_large { Form::MAX_PREAMBLE } else { Lane::MAX_SMALL_BODY };
        let packing = self.packing.as_ref().filter(|_| is_due)?;
        Some(Packer::new(packing.max_side, self.total.most()))
    }

    /// The capacity to grow to for `more` bytes, if they do not fit. While the body is
    /// small, that is at most four times what has come.
    fn capacity_for(&self, bytes: &Vec<u8>, more: usize) -> Option<usize> {
        let len = bytes.len() + more;
        (len > bytes.capacity()).then(|| match self.total {
            _ if self.new_packer(len).is_some() => len,
            total if len <= Lane::MAX_SMALL_BODY => {
                (4 * len).min(total.most()).min(Lane::MAX_SMALL_BODY)
            }
            Total::Exactly(total) => total,
            Total::AtMost(limit) => (2 * len).min(limit),
        })
    }
}

/// `bytes` for hyper, which drops `charge` once it has sent them or given up.
pub(in crate::http) fn charged(bytes: Vec<u8>, reservation: impl Send + 'static) -> Bytes {
    struct Owner<C>(Vec<u8>, C);
    impl<C> AsRef<[u8]> for Owner<C> {
        fn as_ref(&self) -> &[u8] {
            &self.0
        }
    }
    Bytes::from_owner(Owner(bytes, reservation))
}
