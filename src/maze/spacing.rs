//! Picks some of the frames of a film, evenly spaced.

use std::num::NonZeroUsize;

/// The numbers of the frames that are shown. The last is among them, and of two or more the first.
#[derive(Debug, Clone)]
pub(crate) struct Spacing {
    frames: usize,
    shown: usize,
    next: usize,
}

impl Spacing {
    /// There is at least one frame.
    pub fn new(frames: usize, most: Option<NonZeroUsize>) -> Self {
        Self { frames, shown: most.map_or(frames, |most| most.get().min(frames)), next: 0 }
    }
}

impl Iterator for Spacing {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let nth = self.next as u64;
        let last = self.frames as u64 - 1;
        (self.next < self.shown).then(|| {
            self.next += 1;
            (nth * last).checked_div(self.shown as u64 - 1).unwrap_or(last) as usize
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ends_are_shown_and_the_rest_is_even() {
        let shown =
            |frames, most| Spacing::new(frames, NonZeroUsize::new(most)).collect::<Vec<_>>();
        assert_eq!(shown(10, 4), [0, 3, 6, 9]);
        assert_eq!(shown(10, 1), [9]);
        assert_eq!(shown(3, 7), [0, 1, 2]);
        assert_eq!(shown(1, 0), [0]);
    }
}
