//! What can be reached in a graph that is given by a function.

/// For each of `count` nodes, whether it is a seed or follows from one. `next` is asked once each.
pub(crate) fn spread<I: IntoIterator<Item = usize>>(
    count: usize,
    seeds: impl IntoIterator<Item = usize>,
    mut next: impl FnMut(usize) -> I,
) -> Vec<bool> {
    let mut reached = vec![false; count];
    let mut pending = Vec::from_iter(seeds);
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut reached[node], true) {
            pending.extend(next(node));
        }
    }
    reached
}
