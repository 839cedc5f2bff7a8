//! Values sorted into numbered groups, in two flat arrays: an index from a key to its rows.

use std::ops::Index;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Groups<T> {
    /// Group `k` is `values[starts[k]..starts[k + 1]]`.
    starts: Vec<u32>,
    values: Vec<T>,
}

impl<T: Copy + Default> Groups<T> {
    /// A counting sort: linear, and each group keeps the order that its values came in.
    pub fn new(count: usize, entries: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        // Each start is built one place to the right, and moves home as its group fills.
        let mut starts = vec![0u32; count + 2];
        entries.clone().for_each(|(key, _)| starts[key + 2] += 1);
        for key in 2..starts.len() {
            starts[key] += starts[key - 1];
        }
        let mut values = vec![T::default(); starts.pop().unwrap_or(0) as usize];
        for (key, value) in entries {
            values[starts[key + 1] as usize] = value;
            starts[key + 1] += 1;
        }
        Self { starts, values }
    }
}

impl<T> Groups<T> {
    pub fn has_no_values(&self) -> bool {
        self.values.is_empty()
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }
}

impl<T> Index<usize> for Groups<T> {
    type Output = [T];

    #[inline]
    fn index(&self, key: usize) -> &[T] {
        &self.values[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}
