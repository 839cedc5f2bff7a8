//! What turns the characters of one map into tiles.

use std::borrow::Cow;

use crate::analyze::GuessedEnds;
use crate::format::found::FoundTiles;
use crate::input::{Input, Notices, ReadOptions, Usage};
use crate::tiles::{Layer, Legend};

pub(in crate::format) struct Decoder<'a> {
    /// They change once the map turns out to be a level.
    pub options: Cow<'a, ReadOptions>,
    pub notices: &'a mut Notices,
    pub usage: &'a mut Usage,
    /// Of the layer that is being decoded.
    pub legend: Legend,
    pub guessed_ends: GuessedEnds,
    is_level: bool,
}

impl<'a> Decoder<'a> {
    pub fn new(Input { options, notices, usage, .. }: &'a mut Input<'_>) -> Self {
        Self {
            options: Cow::Borrowed(options),
            notices,
            usage,
            legend: Legend::empty(),
            guessed_ends: GuessedEnds::default(),
            is_level: false,
        }
    }

    pub fn count_in_tiles(&mut self) {
        self.is_level = true;
        self.options.to_mut().count_in_tiles();
    }

    pub fn finish(self, layers: Vec<Layer>) -> FoundTiles {
        FoundTiles {
            layers,
            is_picked: self.options.game.is_some(),
            is_level: self.is_level,
            legend: Some(self.legend),
            guessed_ends: self.guessed_ends,
            ..FoundTiles::default()
        }
    }
}
