//! The checks that the fuzz targets run, and no part of the API. Each panics on a fault.

use crate::api::{
    Batch, Error, Format, Generate, Limits, Operation, Parse, Reader, Repair, Request, Solve,
    Verify,
};
use crate::read::regular::Packer;

/// The most characters in a message, which may quote only a little of its input.
const MAX_MESSAGE_CHARS: usize = 512;

/// No operation panics or gives a long message, on this request or on this batch.
pub fn answer(query: &str, body: &[u8]) {
    // The limits are small enough for a fuzzer to pass, and to keep it fast.
    answer_with::<Solve>(query, body, 130);
    answer_with::<Verify>(query, body, 130);
    answer_with::<Repair>(query, body, 130);
    answer_with::<Parse>(query, body, 130);
    answer_with::<Generate>(query, body, 16);
}

fn answer_with<O: Operation>(query: &str, body: &[u8], max_side: usize) {
    let check = |error: Error| {
        assert!(error.to_string().chars().count() < MAX_MESSAGE_CHARS, "{error}");
    };
    let limits = Limits { max_side, max_body: 4096 };
    let reader = |is_batch: bool| Reader::<O>::new(limits, is_batch).with_query(query);
    if let Err(error) = reader(false).and_then(|reader| reader.read(body)?.reply(reader.format)) {
        check(error);
    }
    match reader(true).and_then(|reader| Batch::new(reader, body.to_vec())) {
        Ok((mut batch, _)) => {
            while !batch.is_done() {
                batch.answer_slice(|_| {}, |_, error| check(error));
            }
        }
        Err(error) => check(error),
    }
}

/// The fast path agrees with the full parser, on the whole body and on its chunks, whose
/// lengths `chunk_len` gives. Says whether it gave a request or a refusal, if either.
pub fn compare(body: &[u8], max_side: usize, mut chunk_len: impl FnMut() -> usize) -> Option<bool> {
    let limits = Limits { max_side, max_body: usize::MAX };
    // `parse` replies with the grid as it was read, and `verify` takes fields of free text.
    let parsed = compare_with::<Parse>(body, limits, &mut chunk_len);
    let verified = body.contains(&b'{').then(|| compare_with::<Verify>(body, limits, chunk_len));
    parsed.max(verified.flatten())
}

fn compare_with<O: Operation>(
    body: &[u8],
    limits: Limits,
    mut chunk_len: impl FnMut() -> usize,
) -> Option<bool> {
    let (mut packer, mut rest) = (Packer::new(Some(limits.max_side), body.len()), body);
    while let Some(chunk) = rest.split_off(..chunk_len().min(rest.len()).max(1)) {
        let bound = packer.memory_to_push(chunk.len());
        packer.push(chunk);
        assert!(packer.memory() <= bound, "{}", body.escape_ascii());
    }

    let reader = Reader::<O>::new(limits, false);
    let packed = reader.read_packed(&mut packer);
    if packed.is_none() {
        assert!(packer.into_bytes() == body, "{}", body.escape_ascii());
    }
    let reply = |request: Result<Request<O>, Error>| {
        Ok::<_, Error>(String::from_utf8(request?.reply(Format::Json)?.0))
    };
    let whole = reader.read_packed(&mut Packer::from_bytes(Some(limits.max_side), body.to_vec()));
    let outcome = whole.as_ref().zip(packed.as_ref()).map(|(whole, _)| whole.is_ok());
    let full = reply(reader.parse_full(body));
    for fast in [whole, packed, Some(reader.read(body))].into_iter().flatten() {
        assert_eq!(reply(fast), full, "{}", body.escape_ascii());
    }
    outcome
}
