//! The largest independent set of a bipartite graph, by Hopcroft-Karp and König's theorem.

use crate::support::groups::Groups;

const NONE: u32 = u32::MAX;

struct Matching<'a> {
    /// The right neighbours of each left vertex.
    edges: &'a Groups<u32>,
    /// The left partner of each right vertex.
    partner: Vec<u32>,
    /// The left vertices that have no partner.
    free: Vec<u32>,
    /// For each left vertex, the length of the shortest alternating path to it from a free one.
    depth: Vec<u32>,
}

/// Which left vertices and which right vertices are in the set.
pub(super) fn largest_independent_set(
    edges: &Groups<u32>,
    right_count: usize,
) -> (Vec<bool>, Vec<bool>) {
    let free = (0..edges.len() as u32).collect();
    let mut matching =
        Matching { edges, partner: vec![NONE; right_count], free, depth: vec![NONE; edges.len()] };
    while matching.layer() {
        matching.augment();
    }
    let is_reached = |left: u32| left != NONE && matching.depth[left as usize] != NONE;
    (
        (0..edges.len() as u32).map(is_reached).collect(),
        matching.partner.iter().map(|&left| !is_reached(left)).collect(),
    )
}

impl Matching<'_> {
    /// Sets `depth`, and says whether a path leads to a right vertex that has no partner.
    fn layer(&mut self) -> bool {
        self.depth.fill(NONE);
        let mut queue = self.free.clone();
        for &left in &queue {
            self.depth[left as usize] = 0;
        }
        let mut can_grow = false;
        let mut next = 0;
        while let Some(&left) = queue.get(next) {
            next += 1;
            for &right in &self.edges[left as usize] {
                let partner = self.partner[right as usize];
                can_grow |= partner == NONE;
                if partner != NONE && self.depth[partner as usize] == NONE {
                    self.depth[partner as usize] = self.depth[left as usize] + 1;
                    queue.push(partner);
                }
            }
        }
        can_grow
    }

    /// Flips as many paths through the layers as can be found without sharing a vertex.
    fn augment(&mut self) {
        let Self { edges, partner, free, depth } = self;
        // Each left vertex on the path, with how many of its edges have been tried.
        let mut path: Vec<(u32, usize)> = Vec::new();
        free.retain(|&root| {
            path.push((root, 0));
            while let Some((left, tried)) = path.last_mut() {
                let Some(&right) = edges[*left as usize].get(*tried) else {
                    depth[*left as usize] = NONE;
                    path.pop();
                    continue;
                };
                *tried += 1;
                match partner[right as usize] {
                    NONE => {
                        for (left, tried) in path.drain(..) {
                            partner[edges[left as usize][tried - 1] as usize] = left;
                            depth[left as usize] = NONE;
                        }
                        return false;
                    }
                    next if depth[next as usize] as usize == path.len() => path.push((next, 0)),
                    _ => {}
                }
            }
            true
        });
    }
}
