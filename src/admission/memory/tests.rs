//! The rules on who waits for memory, on a paused clock.

use tokio::task::JoinHandle;
use tokio::time::sleep;

use super::*;

const MIB: usize = 1 << 20;
const TIMEOUT: Duration = Duration::from_secs(5);
const SECOND: Duration = Duration::from_secs(1);

/// Pools of 8 MiB for the small lane, 112 for the large one and 8 for the fallback.
fn memory() -> Arc<Memory> {
    Arc::new(Memory::new(128 * MIB, 100 * MIB, TIMEOUT))
}

fn upload(bytes: usize) -> Need {
    Need::Upload { bytes, goal: bytes }
}

#[track_caller]
fn holding(memory: &Arc<Memory>, lane: Lane, need: Need) -> Reservation {
    let mut reservation = memory.reservation(lane);
    reservation.try_resize(need).unwrap();
    reservation
}

/// Replies that hold this many MiB of the large pool.
fn replies(memory: &Arc<Memory>, mib: usize) -> Vec<Reservation> {
    (0..mib).map(|_| holding(memory, Lane::Large, Need::Reply(MIB))).collect()
}

/// Drops `held` after a while.
fn release(after: Duration, held: impl Send + 'static) -> JoinHandle<()> {
    tokio::spawn(async move {
        sleep(after).await;
        drop(held);
    })
}

/// Whether the reservation is resized, and how long that takes.
async fn timed(reservation: &mut Reservation, need: Need) -> (bool, Duration) {
    let start = Instant::now();
    (reservation.resize(need).await.is_ok(), start.elapsed())
}

#[tokio::test(start_paused = true)]
async fn an_upload_leaves_a_quarter_for_jobs_and_waits_until_there_is_room() {
    let memory = memory();
    let (_kept, released) = (replies(&memory, 80), replies(&memory, 1));
    let mut request = memory.reservation(Lane::Large);
    assert_eq!(timed(&mut request, upload(3 * MIB)).await, (true, Duration::ZERO));
    assert_eq!(timed(&mut request, Need::Job(31 * MIB)).await, (true, Duration::ZERO));
    drop(request);

    release(2 * SECOND, released);
    let mut request = memory.reservation(Lane::Large);
    assert_eq!(timed(&mut request, upload(4 * MIB)).await, (true, 2 * SECOND));
    assert_eq!((memory.held(Lane::Large), memory.waiting(Lane::Large)), (84 * MIB, 0));
}

#[tokio::test(start_paused = true)]
async fn an_upload_begins_only_if_it_could_finish() {
    let memory = memory();
    let _replies = replies(&memory, 80);
    let mut request = memory.reservation(Lane::Large);
    let begin = |goal| Need::Upload { bytes: 100, goal };
    assert_eq!(timed(&mut request, begin(5 * MIB)).await, (false, TIMEOUT));
    assert_eq!(timed(&mut request, begin(4 * MIB)).await, (true, Duration::ZERO));
    assert_eq!(request.bytes(), 100);
}

#[tokio::test(start_paused = true)]
async fn the_waits_of_a_request_share_one_timeout() {
    let memory = memory();
    let _kept = replies(&memory, 100);
    release(3 * SECOND, replies(&memory, 12));
    let mut request = memory.reservation(Lane::Large);
    assert_eq!(timed(&mut request, Need::Job(10 * MIB)).await, (true, 3 * SECOND));
    assert_eq!(timed(&mut request, Need::Job(13 * MIB)).await, (false, 2 * SECOND));
    assert_eq!(request.bytes(), 10 * MIB);
}

#[tokio::test(start_paused = true)]
async fn a_job_that_holds_much_waits_only_for_a_quarter_more() {
    let memory = memory();
    let _replies = replies(&memory, 100);
    for (held, more, waited) in [
        (3 * MIB, 28 * MIB, TIMEOUT),
        (3 * MIB, 28 * MIB + 1, Duration::ZERO),
        (Lane::MAX_SMALL_BODY, 50 * MIB, TIMEOUT),
    ] {
        let mut request = holding(&memory, Lane::Large, Need::Job(held));
        assert_eq!(timed(&mut request, Need::Job(held + more)).await, (false, waited));
    }
}

#[tokio::test(start_paused = true)]
async fn a_waiter_that_hangs_up_is_no_longer_counted() {
    let memory = memory();
    let _replies = replies(&memory, 112);
    let mut request = memory.reservation(Lane::Large);
    let waiter = tokio::spawn(async move { request.resize(upload(3 * MIB)).await });
    sleep(SECOND).await;
    assert_eq!(memory.waiting(Lane::Large), 1);
    waiter.abort();
    assert!(waiter.await.unwrap_err().is_cancelled());
    assert_eq!(memory.waiting(Lane::Large), 0);
}

#[tokio::test(start_paused = true)]
async fn a_small_request_may_use_the_large_pool_but_not_the_reverse() {
    let memory = memory();
    let _first = holding(&memory, Lane::Small, Need::Job(5 * MIB));
    release(SECOND, replies(&memory, 4));
    let _kept = replies(&memory, 108);
    let mut large = memory.reservation(Lane::Large);
    assert_eq!(large.try_resize(Need::Job(3 * MIB)), Err(JobError::NoMemory));

    let mut small = memory.reservation(Lane::Small);
    assert_eq!(timed(&mut small, Need::Job(4 * MIB)).await, (true, SECOND));
    assert_eq!((memory.held(Lane::Small), memory.held(Lane::Large)), (5 * MIB, 112 * MIB));
}

#[tokio::test(start_paused = true)]
async fn however_many_replies_are_held_a_request_of_two_mebibytes_gets_its_memory() {
    let memory = memory();
    // The last four are in the fallback, and there is room for no more.
    let _replies = replies(&memory, 116);
    let mut request = memory.reservation(Lane::Large);
    assert_eq!(timed(&mut request, upload(2 * MIB)).await, (true, Duration::ZERO));
    assert_eq!(timed(&mut request, Need::Job(2 * MIB)).await, (true, Duration::ZERO));

    // It may neither grow past that, nor wait to, nor stay as a reply.
    assert_eq!(timed(&mut request, Need::Job(2 * MIB + 1)).await, (false, Duration::ZERO));
    assert_eq!(timed(&mut request, Need::Reply(1)).await, (false, Duration::ZERO));
    assert_eq!(request.bytes(), 2 * MIB);
}

#[tokio::test(start_paused = true)]
async fn a_request_that_began_in_the_fallback_may_wait_for_more_but_not_stream_from_it() {
    let memory = memory();
    let _kept = replies(&memory, 70);
    release(3 * SECOND, replies(&memory, 42));
    let mut request = holding(&memory, Lane::Large, upload(MIB));
    assert_eq!(request.try_resize(Need::Stream(MIB)), Err(JobError::NoMemory));
    assert_eq!(timed(&mut request, upload(5 * MIB)).await, (true, 3 * SECOND));
}

#[tokio::test(start_paused = true)]
async fn an_upload_that_outgrows_a_busy_fallback_waits_in_the_large_pool() {
    let memory = memory();
    let _kept = replies(&memory, 70);
    release(SECOND, replies(&memory, 14));
    let mut uploads: Vec<_> = (0..6).map(|_| holding(&memory, Lane::Large, upload(MIB))).collect();
    assert_eq!(timed(&mut uploads[0], upload(5 * MIB)).await, (true, SECOND));
    assert_eq!(memory.held(Lane::Large), 80 * MIB);
}

#[tokio::test(start_paused = true)]
async fn a_request_waits_for_the_fallback_too() {
    let memory = memory();
    let _replies = replies(&memory, 112);
    let jobs: Vec<_> = (0..4).map(|_| holding(&memory, Lane::Large, Need::Job(2 * MIB))).collect();
    release(SECOND, jobs);
    let mut request = memory.reservation(Lane::Large);
    assert_eq!(timed(&mut request, Need::Job(MIB)).await, (true, SECOND));
}

#[test]
fn the_largest_request_fits_the_least_budget_and_leaves_nothing_held() {
    for largest in [4 * MIB, 100 * MIB + 1] {
        let memory = Arc::new(Memory::new(Memory::to_fit(largest), largest, TIMEOUT));
        let mut request = holding(&memory, Lane::Large, upload(largest));
        request.try_resize(Need::Job(10 * largest)).unwrap();
        assert_eq!(request.bytes(), largest);
        drop(request);
        assert_eq!(memory.held(Lane::Large), 0);
    }
}

#[test]
fn a_shortage_counts_only_against_memory_that_could_have_helped() {
    let memory = memory();
    let small = holding(&memory, Lane::Small, upload(MIB));
    let large = holding(&memory, Lane::Large, upload(50 * MIB));
    let mark = large.shortages();
    assert!(!large.others_starved_since(mark));
    assert!(memory.reservation(Lane::Large).try_resize(Need::Job(70 * MIB)).is_err());
    assert!(large.others_starved_since(mark) && !small.others_starved_since(mark));
}
