//! Changes a map as if its text had been edited.

use super::legend::Meaning;
use super::{Legend, Prop, Tile, TileMap, bottom_middle};
use crate::maze::Cell;
use crate::maze::notes::Note;

impl TileMap {
    /// Makes some tiles, given in reading order, what a character means in a legend or else in the
    /// standard one. They become one item, start or goal. False, with no change, if it means nothing.
    ///
    /// ```
    /// use mazekit::format::read_tiles;
    /// use mazekit::maze::Cell;
    /// use mazekit::tiles::Legend;
    ///
    /// let mut map = read_tiles("S...\n####\n".as_bytes())?;
    /// assert!(map.write_character(&[Cell::new(2, 0)], 'S', &Legend::standard()));
    /// assert_eq!(map.notes().start(), Some(Cell::new(2, 0)));
    /// # Ok::<(), mazekit::format::ReadError>(())
    /// ```
    ///
    /// # Panics
    /// If there is no tile, or one is outside the map.
    pub fn write_character(&mut self, tiles: &[Cell], character: char, legend: &Legend) -> bool {
        let standard = Legend::standard();
        let meaning = legend.meaning(character).or(standard.meaning(character));
        let Some(meaning) = meaning.filter(|&meaning| *meaning != Meaning::Trail) else {
            return false;
        };
        self.props.clear(tiles);
        self.write_meaning(tiles, meaning);
        true
    }

    fn write_meaning(&mut self, tiles: &[Cell], meaning: &Meaning) {
        for &tile in tiles {
            self.set_tile(tile, meaning.tile());
            self.set_item(tile, None);
            self.remove_devices(tile);
        }
        match meaning {
            Meaning::Item(kind) => self.set_item(bottom_middle(tiles), Some(kind)),
            Meaning::Start => self.move_start(bottom_middle(tiles)),
            Meaning::Goal => self.add_goal(tiles.to_vec()),
            Meaning::Device(_) => tiles.iter().for_each(|&tile| self.add_thing(tile, meaning)),
            Meaning::Cropped(crop) => {
                let divide = self.notes.divide();
                let [min, max] = crop.corners.map(|corner| corner.map(|own| own * divide as f64));
                let is_touched = |tile: &Cell| {
                    let part = [tile.x, tile.y].map(|own| (own % divide) as f64);
                    (0..2).all(|axis| part[axis] < max[axis] && part[axis] + 1.0 > min[axis])
                };
                let touched: Vec<_> = tiles.iter().copied().filter(is_touched).collect();
                if !touched.is_empty() {
                    self.write_meaning(&touched, &crop.meaning);
                }
            }
            Meaning::Scripted(own, script) => {
                let tiles = tiles.to_vec();
                let place = if own.tile() == Tile::Open { bottom_middle(&tiles) } else { tiles[0] };
                for &tile in &tiles {
                    self.set_tile(tile, Tile::Open);
                }
                self.add_props(vec![Prop {
                    meaning: (**own).clone(),
                    script: script.clone(),
                    tiles,
                    place,
                }]);
            }
            Meaning::Exit { .. } | Meaning::Tile(_) | Meaning::GameDevice(_) | Meaning::Trail => {}
        }
    }

    pub(crate) fn move_start(&mut self, start: Cell) {
        self.notes_mut().retain(|note| !matches!(note, Note::Start(_)));
        self.other_starts.clear();
        self.add_start(start);
    }
}
