//! The cells of a layer of tiles, which are 12 bytes each.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::properties::Property;
use super::transform::Transform;
use crate::input::Problem;

const CELL_BYTES: usize = 12;
const NO_SOURCE: u16 = u16::MAX;
const FLIPPED_ACROSS: u16 = 1 << 12;
const FLIPPED_DOWN: u16 = 1 << 13;
const TRANSPOSED: u16 = 1 << 14;

/// A tile of a tile set, with its flips.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct TileId {
    pub source: u16,
    pub atlas: [u16; 2],
    alternative_and_flips: u16,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Cell {
    pub x: i16,
    pub y: i16,
    pub tile: TileId,
}

impl TileId {
    pub fn alternative(self) -> u16 {
        self.alternative_and_flips & (FLIPPED_ACROSS - 1)
    }

    /// About the middle of its cell. The transposing comes first.
    pub fn flips(self) -> Transform {
        let has = |flip: u16| self.alternative_and_flips & flip != 0;
        let [across, down] =
            [FLIPPED_ACROSS, FLIPPED_DOWN].map(|own| if has(own) { -1.0 } else { 1.0 });
        let mut axes = [[across, 0.0], [0.0, down]];
        if has(TRANSPOSED) {
            axes.reverse();
        }
        Transform { axes, ..Transform::NONE }
    }
}

/// From the `tile_map_data` of a `TileMapLayer`, in base64 or as decimals.
pub(super) fn of_layer(data: Property<'_>) -> Result<Vec<Cell>, Problem> {
    let bytes = match data.items().next().and_then(Property::text) {
        Some(text) => STANDARD.decode(text).map_err(|_| data.must_be("sound base64"))?,
        None => data.items().map(|own| whole(own, u8::try_from)).collect::<Result<_, _>>()?,
    };
    match &bytes[..] {
        [] => Ok(Vec::new()),
        [0, 0, cells @ ..] => decode(cells, data),
        _ => Err(data.must_be("of version 0, which is the one that is known")),
    }
}

/// From the `layer_N/tile_data` of a `TileMap`.
pub(super) fn of_map(data: Property<'_>) -> Result<Vec<Cell>, Problem> {
    let numbers = data.items().map(|own| whole(own, i32::try_from).map(i32::to_le_bytes));
    decode(numbers.collect::<Result<Vec<_>, _>>()?.as_flattened(), data)
}

fn whole<T, E>(item: Property<'_>, narrow: fn(i64) -> Result<T, E>) -> Result<T, Problem> {
    let number = item.value.as_num().filter(|number| number.fract() == 0.0);
    number
        .and_then(|number| narrow(number as i64).ok())
        .ok_or_else(|| item.must_be("whole numbers that fit its type"))
}

/// In reading order. Of two at one place the later counts.
fn decode(bytes: &[u8], data: Property<'_>) -> Result<Vec<Cell>, Problem> {
    let (records, []) = bytes.as_chunks::<CELL_BYTES>() else {
        return Err(data.must_be("whole cells of 12 bytes, and is cut short"));
    };
    let cell = |record: &[u8; CELL_BYTES]| {
        let word = |nth: usize| u16::from_le_bytes([record[2 * nth], record[2 * nth + 1]]);
        let tile =
            TileId { source: word(2), atlas: [word(3), word(4)], alternative_and_flips: word(5) };
        Cell { x: word(0).cast_signed(), y: word(1).cast_signed(), tile }
    };
    let mut cells: Vec<_> = records.iter().rev().map(cell).collect();
    cells.sort_by_key(|cell| (cell.y, cell.x));
    cells.dedup_by_key(|cell| (cell.y, cell.x));
    cells.retain(|cell| cell.tile.source != NO_SOURCE);
    Ok(cells)
}
