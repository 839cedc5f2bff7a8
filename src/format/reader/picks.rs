//! Picks maps of a stream by their numbers.

use super::{Provenance, Reader, Reading};
use crate::input::{Format, Problem, ReadError};
use crate::support::text::counted;

impl Reader<'_> {
    /// The next map that the options pick. What is wrong with the others has no bearing on it.
    pub(super) fn next_picked(&mut self) -> Option<Reading> {
        let Some(last) = self.last_pick() else { return self.next_written() };
        while self.count <= last {
            let Some(reading) = self.next_written() else { return Some(self.missing(last)) };
            let ends_input = reading.map.is_err() && self.is_done && !self.format.holds_one_map();
            if ends_input {
                self.count = last + 1;
            }
            if ends_input || self.input.options.picks().any(|own| own == reading.provenance.number)
            {
                return Some(reading);
            }
        }
        None
    }

    /// The levels of a project are picked by name.
    pub(super) fn last_pick(&self) -> Option<usize> {
        if self.format == Format::Ldtk { None } else { self.input.options.picks().max() }
    }

    fn missing(&mut self, pick: usize) -> Reading {
        let count = counted(std::mem::replace(&mut self.count, pick + 1), "map");
        let message = format!("there is no map {pick}; the input has {count}, numbered from 0");
        let map = Err(ReadError::Refused(Problem::new(message)));
        Reading { map, provenance: Provenance::new(self.format, None) }
    }
}
