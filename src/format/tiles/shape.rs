//! Recognises a maze in blocks while it is still being read. A row is true where it has a wall.

/// Narrower ones are too easily something else.
const MIN_WIDTH: usize = 5;

/// The top or bottom of a maze: all wall, but for an opening or two.
pub(crate) fn is_border(row: &[bool]) -> bool {
    let gaps = row.iter().filter(|&&is_wall| !is_wall).count();
    row.len() >= MIN_WIDTH
        && gaps <= 2
        && gaps < row.len() / 2
        && row.iter().step_by(2).all(|&is_wall| is_wall)
}

/// Odd sides, every post a wall and every cell open. Rows may be short.
pub(crate) fn is_maze(rows: impl Iterator<Item = Vec<bool>>, width: usize) -> bool {
    let mut height = 0;
    let mut rows = rows.inspect(|_| height += 1).enumerate();
    let fits = |y: usize, row: &[bool]| {
        (y % 2..width).step_by(2).all(|x| (row.get(x) == Some(&true)) == y.is_multiple_of(2))
    };
    width >= MIN_WIDTH
        && width % 2 == 1
        && rows.all(|(y, row)| fits(y, &row))
        && height >= 3
        && height % 2 == 1
}
