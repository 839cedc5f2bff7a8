//! Says what the text and the dots inside a drawing are: labels, ends, or a path.

use crate::analyze::GuessedEnds;
use crate::format::trail::{Arrows, Trail, arrow};
use crate::input::{Notices, Problem};
use crate::maze::notes::Note;
use crate::maze::{Cell, Links, Maze, Notes};
use crate::support::text::LABEL_BASES;

/// What people draw a path with, beside dots and stars. Alone they are labels.
const SIGNS: &str = ".xXoO#@+^v<>←↑→↓";

pub(super) struct Marks {
    /// In reading order.
    pub labels: Vec<(Cell, String)>,
    /// The cells that hold a dot or a star.
    pub dotted: Vec<Cell>,
    /// The passages that do.
    pub trail: Maze,
}

impl Marks {
    /// The notes of the drawing. `above` are those that stand above it.
    pub fn into_notes(
        self,
        maze: &Maze,
        above: &Notes,
        notices: &mut Notices,
    ) -> (Notes, GuessedEnds) {
        let (mut ends, others) = self.ends();
        let mut known = above.clone().over(&ends);
        known.retain(|note| matches!(note, Note::Start(_) | Note::Goal(_)));
        if above.path().is_none() {
            if let Some(start) = ends.start().filter(|_| others.is_empty() && self.has_gap_marks())
            {
                // It is followed as far as it goes, so that a check can say where it stops.
                let path = self.trail.follow(start, |_, _| true);
                if !path.is_empty() {
                    ends.push(Note::Path(path.into_iter().map(Into::into).collect()));
                }
                return (ends, GuessedEnds::default());
            }
            if let Some(trail) = self.path_of_signs(maze, &others, &known) {
                let guessed = trail.add_to(&mut known);
                return (known, guessed);
            }
            let trail = self
                .numbered_path(maze, &others, &ends)
                .or_else(|| self.path_among_labels(maze, &known));
            if let Some(trail) = trail.filter(|trail| {
                !others.is_empty() && known.start().is_none_or(|start| start == trail.start)
            }) {
                let guessed = trail.add_to(&mut known);
                return (known.over(&self.as_labels()), guessed);
            }
            // Dots in most cells are a floor or pellets.
            if others.is_empty()
                && (2..=maze.size().area() * 3 / 4).contains(&self.marked_cells([]).len())
            {
                notices.remark(Problem::new(
                    "the dots or stars do not form one path; they are left out",
                ));
            }
        }
        for (cell, text) in others {
            ends.add_label(*cell, text);
        }
        (ends, GuessedEnds::default())
    }

    fn has_gap_marks(&self) -> bool {
        self.trail.passage_count() > 0
    }

    /// The path through some cells and all the dots.
    fn path_through(
        &self,
        maze: &Maze,
        cells: impl IntoIterator<Item = Cell>,
        ends: &Notes,
        arrows: &Arrows,
    ) -> Option<Trail> {
        let (passages, marks) =
            (if self.has_gap_marks() { &self.trail } else { maze }, self.marked_cells(cells));
        Trail::pointed(passages, &marks, ends, arrows)
            .filter(|trail| !marks.is_empty() && !trail.steps.is_empty())
    }

    /// The path, if the labels other than the ends are nothing but its marks.
    fn path_of_signs(&self, maze: &Maze, signs: &[&(Cell, String)], ends: &Notes) -> Option<Trail> {
        let is_sign = |(_, text): &&(Cell, String)| {
            text.chars().count() == 1 && SIGNS.contains(text.as_str())
        };
        if signs.len() == 1 || !signs.iter().all(is_sign) {
            return None;
        }
        let pointing = |(cell, text): &&(Cell, String)| Some((*cell, arrow(text.parse().ok()?)?));
        let arrows = signs.iter().filter_map(pointing).collect();
        self.path_through(maze, signs.iter().map(|&&(cell, _)| cell), ends, &arrows)
            .filter(|trail| signs.is_empty() || trail.steps.len() > 1)
    }

    /// Dots between labelled cells, or in the cells between two labels such as `A` and `B`.
    fn path_among_labels(&self, maze: &Maze, ends: &Notes) -> Option<Trail> {
        let named =
            if self.labels.len() <= 2 && !self.dotted.is_empty() { &self.labels[..] } else { &[] };
        if named.is_empty() && !self.has_gap_marks() {
            return None;
        }
        let is_first = |(cell, text): &&(Cell, String)| {
            matches!(text.as_str(), "0" | "A") && self.trail.links(*cell).count() <= 1
        };
        let mut ends = ends.clone();
        if let Some(&(cell, _)) =
            self.labels.iter().find(is_first).filter(|_| ends.start().is_none())
        {
            ends.push(Note::Start(cell));
        }
        self.path_through(maze, named.iter().map(|&(cell, _)| cell), &ends, &Arrows::new())
    }

    /// The start and the goals that `S` and `G`, `E` or `F` would be, and the other labels.
    fn ends(&self) -> (Notes, Vec<&(Cell, String)>) {
        const LABELS_BELOW_F: usize = 15;
        let count = |mark: &str| {
            self.labels.iter().filter(|(_, text)| text.eq_ignore_ascii_case(mark)).count()
        };
        let goal = match [count("S"), count("G"), count("F")] {
            [1, 0, 1] if self.labels.len() == 2 => "F",
            [1, 0, _] => "E",
            _ => "G",
        };
        let mut ends = Notes::default();
        if count("S") > 1 {
            return (ends, self.labels.iter().collect());
        }
        let mut others: Vec<_> = self.labels.iter().collect();
        for (mark, note) in [("S", Note::Start as fn(Cell) -> Note), (goal, Note::Goal)] {
            let found = others.extract_if(.., |(_, text)| text.eq_ignore_ascii_case(mark));
            found.for_each(|&(cell, _)| ends.push(note(cell)));
        }
        // Among the digits of base 36 they are only letters, and so they are in lower case.
        let is_small = |(_, text): &(Cell, String)| matches!(text.as_str(), "s" | "g" | "e");
        let may_count_up = count("S") == 0
            || self.labels.len() > LABELS_BELOW_F
            || others.iter().any(|(_, text)| text.contains(char::is_numeric));
        if may_count_up && others.iter().any(|(_, text)| text.eq_ignore_ascii_case("f"))
            || others.iter().any(|(_, text)| {
                text.contains(char::is_alphabetic) && !SIGNS.contains(text.as_str())
            }) && self.labels.iter().any(is_small)
        {
            return (Notes::default(), self.labels.iter().collect());
        }
        (ends, others)
    }

    fn as_labels(&self) -> Notes {
        let mut notes = Notes::default();
        for (cell, text) in &self.labels {
            notes.add_label(*cell, text);
        }
        notes
    }

    /// The cells that a dot is in or beside, with some more, in reading order.
    fn marked_cells(&self, more: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let beside = self.trail.cells().filter(|&cell| self.trail.passages(cell) != Links::NONE);
        let mut marks: Vec<_> = beside.chain(self.dotted.iter().copied()).chain(more).collect();
        marks.sort_by_key(|cell| cell.reading_order());
        marks.dedup();
        marks
    }

    /// The book prints a path as its cells' distances. On every cell they are only distances.
    fn numbered_path(
        &self,
        maze: &Maze,
        numbered: &[&(Cell, String)],
        ends: &Notes,
    ) -> Option<Trail> {
        if self.labels.len() >= maze.cells().filter(|&cell| maze.links(cell) != Links::NONE).count()
        {
            return None;
        }
        let in_base = |base| {
            let value = |&&(cell, ref text): &&(Cell, String)| {
                Some((usize::from_str_radix(text, base).ok()?, cell))
            };
            let mut cells = numbered.iter().map(value).collect::<Option<Vec<_>>>()?;
            cells.sort_by_key(|&(number, _)| number);
            let counts_up =
                cells.first()?.0 <= 1 && cells.windows(2).all(|pair| pair[1].0 == pair[0].0 + 1);
            counts_up.then_some(cells)
        };
        let middle = LABEL_BASES.into_iter().find_map(in_base)?.into_iter().map(|(_, cell)| cell);
        let cells: Vec<_> =
            ends.start().into_iter().chain(middle).chain(ends.goals().take(1)).collect();
        // A few numbers from 1 are as likely the names of rooms.
        let has_zero = numbered.iter().any(|(_, text)| text == "0");
        Trail::along(maze, &cells).filter(|trail| trail.steps.len() >= if has_zero { 1 } else { 3 })
    }
}
