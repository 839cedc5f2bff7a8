//! The strongly connected components of a graph, by Tarjan's algorithm.
//!
//! The graph is given by a function, so only what follows from a seed is ever looked at. It keeps
//! its own stack, since a path may be as long as the input.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// A node on the path from the seed.
struct Frame<N> {
    /// Its place among the nodes that are in no component yet.
    place: usize,
    /// The least such place that it leads back to.
    low: usize,
    next: std::vec::IntoIter<N>,
}

/// The components that follow from some seeds, each after all that it leads to. `next` is asked
/// once for each node.
pub(crate) fn components<N: Copy + Eq + Hash, E>(
    seeds: impl IntoIterator<Item = N>,
    mut next: impl FnMut(N) -> Result<Vec<N>, E>,
) -> Result<Vec<Vec<N>>, E> {
    const DONE: usize = usize::MAX;
    let mut places = FxHashMap::default();
    let mut open = Vec::new();
    let mut found = Vec::new();
    let mut path = vec![Frame { place: DONE, low: DONE, next: Vec::from_iter(seeds).into_iter() }];
    while let Some(frame) = path.last_mut() {
        if let Some(node) = frame.next.next() {
            if let Some(&place) = places.get(&node) {
                frame.low = frame.low.min(place);
            } else {
                let place = open.len();
                places.insert(node, place);
                open.push(node);
                path.push(Frame { place, low: place, next: next(node)?.into_iter() });
            }
            continue;
        }
        let Frame { place, low, .. } = *frame;
        path.pop();
        match path.last_mut() {
            Some(parent) if low < place => parent.low = parent.low.min(low),
            Some(_) => {
                let component = open.split_off(place);
                places.extend(component.iter().map(|&node| (node, DONE)));
                found.push(component);
            }
            None => {}
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_component_comes_after_those_that_it_leads_to() {
        let edges = [vec![1], vec![2, 3], vec![0], vec![4], vec![3, 5], vec![], vec![5]];
        let found = components([0, 6], |node: usize| Ok::<_, ()>(edges[node].clone()));
        assert_eq!(found, Ok(vec![vec![5], vec![3, 4], vec![0, 1, 2], vec![6]]));
    }
}
