//! Disjoint sets, for Kruskal's and Eller's algorithms and for labelling components.
//!
//! The smaller index always becomes the root. That needs no rank array, and lets one forward
//! pass number the sets in the order of their first members.

#[derive(Debug, Clone, Default)]
pub(crate) struct UnionFind {
    /// `parent[i] <= i`, and equal only at a root.
    parent: Vec<u32>,
}

impl UnionFind {
    pub fn new(len: usize) -> Self {
        Self { parent: (0..len as u32).collect() }
    }

    /// Makes each element a set of its own again.
    pub fn reset(&mut self) {
        self.parent.iter_mut().zip(0..).for_each(|(parent, own)| *parent = own);
    }

    #[inline]
    pub fn find(&mut self, element: usize) -> usize {
        let mut at = element;
        loop {
            let parent = self.parent[at] as usize;
            let grandparent = self.parent[parent];
            if grandparent as usize == parent {
                return parent;
            }
            self.parent[at] = grandparent;
            at = grandparent as usize;
        }
    }

    /// Joins two sets, and says whether they were apart.
    #[inline]
    pub fn union(&mut self, a: usize, b: usize) -> bool {
        let a = self.find(a);
        let b = self.find(b);
        self.parent[a.max(b)] = a.min(b) as u32;
        a != b
    }

    /// Joins an element that is still alone to the set of an earlier one. That needs no search.
    #[inline]
    pub fn attach(&mut self, element: usize, earlier: usize) {
        self.parent[element] = self.parent[earlier];
    }

    /// The number of each element's set, counting sets by first member, and how many there are.
    pub fn into_labels(self) -> (Vec<u32>, usize) {
        let mut labels = self.parent;
        let mut count = 0;
        for element in 0..labels.len() {
            let parent = labels[element] as usize;
            let is_root = parent == element;
            labels[element] = if is_root { count } else { labels[parent] };
            count += u32::from(is_root);
        }
        (labels, count as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_are_numbered_by_their_first_member() {
        let mut sets = UnionFind::new(5);
        assert!(sets.union(4, 1) && sets.union(3, 0) && !sets.union(1, 4));
        assert_eq!(sets.into_labels(), (vec![0, 1, 2, 0, 1], 3));
    }
}
