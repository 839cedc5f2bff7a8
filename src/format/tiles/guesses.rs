//! What the characters of a maze in blocks mean where the legend falls short: its wall and its path.

use super::decoder::Decoder;
use super::page::Page;
use crate::analyze::GuessedEnds;
use crate::format::polarity::Polarity;
use crate::input::{Expected, Position, Problem, ReadOptions, Subject, View, advice};
use crate::maze::Size;
use crate::support::text::quoted;
use crate::tiles::legend::Meaning;
use crate::tiles::{Legend, Tile, TileMap};

const ARROWS: &str = "^v<>V←↑→↓";

/// In a map with no wall, makes a wall of the character that has a maze's shape.
pub(super) fn find_wall(page: &Page, decoder: &mut Decoder<'_>) {
    let Decoder { legend, options, notices, .. } = decoder;
    let corner = page.corner();
    let has_walls = page.used_characters().any(|used| legend.tile(used) == Some(Tile::Solid));
    let is_floor = |wall: &char| {
        legend.meaning(*wall) == Some(&Meaning::Tile(Tile::Open))
            || options.overrides.meaning(*wall).is_some()
    };
    if has_walls
        || options.legend.is_some()
        || page.height() < 3
        || corner.first().is_none_or(is_floor)
    {
        return;
    }
    let position = Position::new(page.line_of(0), 1);
    let pair = || {
        let [first, second] = corner[..] else { return None };
        let is_wall = |c| c == first || c == second;
        (first != second && page.printing(&is_wall, true)?.is_doubled())
            .then(|| String::from_iter([first, second]))
    };
    let maze_wall =
        pair().or_else(|| page.printing(&|c| c == corner[0], true).map(|_| corner[0].into()));
    // A level may be made of platforms or ladders alone, in any shape.
    let is_meant = options.expected != Expected::Anything
        || matches!(legend.tile(corner[0]), Some(Tile::OneWay | Tile::Hazard));
    match maze_wall {
        Some(wall) if !is_meant => {
            *legend = legend.clone().with_tiles(&wall, Tile::Solid);
        }
        _ if legend.tile(corner[0]) == Some(Tile::Open) && page.is_framed() => {
            let wall = quoted(&corner[0].to_string());
            notices.doubt(
                Problem::at(position, "the map has no wall")
                    .advising(format!("if {wall} is one, give --solid {wall}")),
            );
        }
        _ => {}
    }
}

/// Makes the ends of `A` and `B`, if a map has one of each and no other ends.
pub(super) fn find_ends(page: &Page, decoder: &mut Decoder<'_>) {
    let Decoder { legend, options, .. } = decoder;
    let is_free =
        |own: char| legend.meaning(own).is_none() && page.used_characters().any(|used| used == own);
    let is_lone = |own: u8| memchr::memchr_iter(own, &page.codes).count() == 1;
    let has_ends =
        page.used_characters().any(|own| legend.meaning(own).is_some_and(Meaning::is_end));
    if options.legend.is_none()
        && !has_ends
        && "AB".chars().all(is_free)
        && b"AB".map(is_lone) == [true; 2]
    {
        *legend = legend.clone().with("A", &Meaning::Start).with("B", &Meaning::Goal);
    }
}

/// Takes out the space or the comma after each tile, in a map whose floor is another character.
pub(super) fn close_up(page: &mut Page, options: &ReadOptions) {
    let open = Meaning::Tile(Tile::Open);
    let meaning =
        |own: char| options.overrides.meaning(own).or(options.legend.as_ref()?.meaning(own));
    let has_floor =
        page.used_characters().any(|own| own == '.' || own != ' ' && meaning(own) == Some(&open));
    let Some(filler) = page.filler() else { return };
    if has_floor && options.overrides.meaning(filler.into()).is_none() {
        page.keep_every_other();
    }
}

/// In a map of digits, those that the options do not name mean what they do in a grid.
pub(super) fn number_the_rest(page: &Page, decoder: &mut Decoder<'_>) {
    let Decoder { legend, options, .. } = decoder;
    let is_numeric = |own: char| own.is_ascii_digit() || options.overrides.meaning(own).is_some();
    let has_other_walls =
        page.used_characters().any(|own| own != '0' && legend.tile(own) == Some(Tile::Solid));
    if options.legend.is_none()
        && options.overrides.has_numbers()
        && page.used_characters().all(is_numeric)
    {
        let Polarity { zero, one } = Polarity::given(&options.overrides);
        let mut usual = Legend::empty().with_tiles("0", zero);
        if !has_other_walls {
            usual = usual.with_tiles("1", one).with_tiles("23456789", Tile::Solid);
        }
        *legend = usual.overridden_by(legend);
    }
}

/// A doubt if there is a space between each two tiles, which would be read as a way through.
pub(super) fn doubt_of_spaces(page: &Page, decoder: &Decoder<'_>) -> Option<Problem> {
    let is_wall = |&code: &u8| decoder.legend.tile(page.character(code)) == Some(Tile::Solid);
    let is_mask = decoder.options.expected == Expected::Mask;
    let is_spaced = |row: &[u8]| row.iter().skip(1).step_by(2).all(|&code| code == b' ');
    let has_spaced_wall =
        |row: &[u8]| row.windows(5).any(|run| is_mask || run.iter().step_by(2).all(is_wall));
    if page.height() < if is_mask { 2 } else { 3 }
        || decoder.options.expected == Expected::TileMap
        || !page.row_codes().all(is_spaced)
    {
        return None;
    }
    let line = page.line_of(page.row_codes().position(has_spaced_wall)?);
    let message = "the tiles seem to have spaces between them, which would be ways through";
    // They are all gaps in the border too, so the note that those are meant settles it.
    let problem = Problem::at(Position::new(line, 2), message).about(Subject::Border);
    Some(problem.advising(advice::CONFIRM_TILES))
}

/// In a walled map with no spaces, a row that stops short beside some floor would open a way.
pub(super) fn doubt_of_short_row(page: &Page, legend: &Legend) -> Option<Problem> {
    let width = page.width();
    if page.codes.len() == width * page.height() || page.used_characters().any(|own| own == ' ') {
        return None;
    }
    let is_wall = |code: &u8| legend.tile(page.character(*code)) == Some(Tile::Solid);
    let rows: Vec<_> = page.row_codes().collect();
    let is_side = |row: &&[u8]| row.len() == width && row.iter().all(is_wall);
    let is_walled = rows.first().is_some_and(is_side)
        && rows.last().is_some_and(is_side)
        && rows.iter().all(|row| row.first().is_some_and(is_wall));
    let leaks = |rows: &[&[u8]]| {
        let len = rows[1].len();
        let mut beside = [rows[0], rows[2]].into_iter().flat_map(|row| row.iter().skip(len));
        len < width && !(rows[1].last().is_some_and(is_wall) && beside.all(is_wall))
    };
    if !is_walled {
        return None;
    }
    let y = 1 + rows.windows(3).position(leaks)?;
    let message = format!("this row is {} tiles long, not {width}", rows[y].len());
    Some(Problem::at(Position::new(page.line_of(y), rows[y].len() + 1), message))
}

/// The maze with its path, if some dots, stars or arrows in it form one. For tools that count in tiles
/// floor and pellets stay what they are.
pub(super) fn with_drawn_path(
    page: &Page,
    size: Size,
    decoder: &mut Decoder<'_>,
) -> Option<TileMap> {
    let used: Vec<_> = page.used_characters().collect();
    let is_free = |mark: &char| {
        // We write a row that is open from side to side as dots, so that it is not blank.
        let is_open_row =
            |row: &[u8]| row.len() == size.width && row.iter().all(|&code| code == b'.');
        let is_floor = *mark == '.' && (!used.contains(&' ') || page.row_codes().any(is_open_row));
        !is_floor && decoder.options.overrides.meaning(*mark).is_none()
    };
    let is_default = decoder.legend.meaning('+') == Some(&Meaning::Trail)
        && !used.iter().any(|used| "+Xx".contains(*used));
    if !is_default || decoder.options.legend.is_some() {
        return None;
    }
    let keeps_known = decoder.options.keeps_items || decoder.options.view == Some(View::Tiles);
    let is_wall = |character| decoder.legend.tile(character) == Some(Tile::Solid);
    let is_mark = |mark: &char| used.contains(mark) && !is_wall(*mark) && is_free(mark);
    let mut marks: Vec<String> = "*oO·•@.".chars().filter(is_mark).map(Into::into).collect();
    marks.retain(|mark| {
        !keeps_known || mark.chars().all(|own| decoder.legend.meaning(own).is_none())
    });
    // Alone, the arrow that points up is a hazard.
    let arrows: String = ARROWS.chars().filter(is_mark).collect();
    if arrows.chars().any(|arrow| arrow != '^') {
        marks.insert(0, arrows);
    }
    if marks.is_empty() || page.printing(&is_wall, false).is_none() {
        return None;
    }
    let legend = decoder.legend.clone();
    let notices = decoder.notices.len();
    for mark in marks {
        let is_pellet = mark != "." && !mark.starts_with(|own| ARROWS.contains(own));
        let mut places = page.codes.iter().filter(|&&code| mark.contains(page.character(code)));
        // One or two pellets are only pellets.
        if is_pellet && places.nth(2).is_none() {
            continue;
        }
        decoder.legend = legend.clone().with(&mark, &Meaning::Trail);
        if let Some(map) =
            page.clone().into_map(size, decoder).ok().filter(|map| is_solved(map, is_pellet))
        {
            return Some(map);
        }
        decoder.notices.truncate(notices);
    }
    decoder.legend = legend;
    decoder.guessed_ends = GuessedEnds::default();
    None
}

/// Whether a path of some length leads to a goal, and is all that there is in the map.
/// Only marks that cannot be pellets may stop short of it.
fn is_solved(map: &TileMap, is_pellet: bool) -> bool {
    let notes = map.notes();
    let (Some(start), Some(steps)) = (notes.start(), notes.path()) else { return false };
    let end = steps.iter().try_fold(start, |at, &way| map.size().neighbour(at, way.direction()));
    steps.len() >= 2
        && map.items().is_empty()
        && (!is_pellet || notes.goals().any(|goal| Some(goal) == end))
}
