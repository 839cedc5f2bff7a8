//! Two pieces of work at once, with the same results where no thread can be had.

use std::thread;

/// Does `second` on a thread of its own, or after `first` if that fails.
pub(crate) fn both<T: Send>(first: impl FnOnce() -> T, second: impl Fn() -> T + Sync) -> [T; 2] {
    let (own, theirs) = thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, &second);
        (first(), helper.ok().and_then(|helper| helper.join().ok()))
    });
    [own, theirs.unwrap_or_else(second)]
}
