//! Two pieces of work at once, with the same results where no thread can be had.

use std::sync::Mutex;
use std::thread;

/// Does `second` on a thread of its own if that `is_worth_it` and can be had, else after `first`.
pub(crate) fn both_if<A, B: Send>(
    is_worth_it: bool,
    first: impl FnOnce() -> A,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if !is_worth_it {
        return (first(), second());
    }
    // A thread that cannot start would take its work with it.
    let second = Mutex::new(Some(second));
    let do_second = || Some(second.lock().ok()?.take()?());
    let (own, theirs) = thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, do_second);
        (first(), helper.ok().and_then(|helper| helper.join().ok()?))
    });
    (own, theirs.or_else(do_second).expect("the second thread has not panicked"))
}
