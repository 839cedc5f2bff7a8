//! The lines of one drawing, laid out by display column.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::glyph::Glyph;
use crate::input::lines::{is_separator, is_word, split_note, text_of};
use crate::input::{Notices, Position, Problem, Problems, ReadError, Source};
use crate::maze::{Direction, Links, Size};
use crate::support::limits;

pub(super) struct SheetLine {
    pub text: String,
    /// One for each display column.
    pub glyphs: Vec<Glyph>,
    pub number: usize,
}

impl SheetLine {
    pub fn new(text: &str, number: usize, post: Option<char>) -> Self {
        let text = in_usual_characters(text, post);
        // Where the top has full stops for posts, the lines below have colons or apostrophes.
        let lower = text
            .trim_start()
            .chars()
            .next()
            .filter(|&first| post == Some('.') && ":'".contains(first));
        let post = lower.or(post).filter(|&post| is_post_line(&text, post));
        let mut glyphs = Vec::with_capacity(text.len());
        if text.chars().all(is_one_column) {
            glyphs.extend(text.chars().map(|character| Glyph::of(character, post)));
        } else {
            for grapheme in text.graphemes(true) {
                let glyph =
                    grapheme.chars().next().map_or(Glyph::Text, |first| Glyph::of(first, post));
                glyphs.extend(std::iter::repeat_n(glyph, grapheme.width()));
            }
        }
        if text.contains('.') && text.chars().all(is_one_column) {
            mark_full_stops(&text, &mut glyphs);
        }
        Self { text, glyphs, number }
    }

    pub fn at(&self, column: usize) -> Glyph {
        self.glyphs.get(column).copied().unwrap_or(Glyph::Blank)
    }

    pub fn position(&self, column: usize) -> Position {
        Position::new(self.number, column + 1)
    }

    /// The columns of the glyphs that pass a test.
    pub fn columns(&self, test: fn(Glyph) -> bool) -> impl DoubleEndedIterator<Item = usize> {
        self.glyphs
            .iter()
            .enumerate()
            .filter(move |&(_, &glyph)| test(glyph))
            .map(|(column, _)| column)
    }

    pub fn has_structure(&self) -> bool {
        self.glyphs.iter().any(|glyph| glyph.is_structure())
    }

    /// How many times its wall is broken.
    fn gaps(&self) -> usize {
        let pieces = self.glyphs.split(|glyph| !glyph.is_structure());
        pieces.filter(|piece| !piece.is_empty()).count().saturating_sub(1)
    }

    pub fn has_junctions(&self) -> bool {
        self.glyphs.iter().any(|glyph| glyph.marks_a_row())
            || self.glyphs.windows(2).any(|pair| pair == [Glyph::Block; 2])
    }

    /// The text between each pair of `boundaries`, which are columns in order.
    pub fn texts_between(&self, boundaries: &[usize]) -> Vec<String> {
        let mut texts = vec![String::new(); boundaries.len() - 1];
        let mut column = 0;
        let mut passed = 0;
        for grapheme in self.text.graphemes(true) {
            while boundaries.get(passed).is_some_and(|&boundary| boundary < column) {
                passed += 1;
            }
            if passed > 0 && boundaries.get(passed).is_some_and(|&boundary| column < boundary) {
                texts[passed - 1].push_str(grapheme);
            }
            column += grapheme.width();
        }
        texts
    }
}

/// The oldest programs draw upright walls with `I` or `!`, and end a line of colons in a full stop.
fn in_usual_characters(line: &str, post: Option<char>) -> String {
    let trimmed = line.trim();
    match (post, trimmed.strip_suffix(['.', ':'])) {
        (Some(_), _) if has_lettered_uprights(line) => line.replace(['I', '!'], "|"),
        (Some('.'), Some(body)) if body.starts_with(':') => {
            line.replacen(trimmed, &format!("{body}:"), 1)
        }
        _ => line.into(),
    }
}

pub(super) fn has_lettered_uprights(line: &str) -> bool {
    let trimmed = line.trim();
    (trimmed.starts_with(['I', '!']) || trimmed.ends_with(['I', '!']))
        && !line.contains('|')
        && !line.split(['I', '!', ' ']).any(is_word)
}

/// Full stops that are no part of a label are the dots of a path.
fn mark_full_stops(text: &str, glyphs: &mut [Glyph]) {
    let characters: Vec<_> = text.chars().collect();
    let mut start = 0;
    for run in glyphs.chunk_by_mut(|a, b| a == b) {
        let text = &characters[start..][..run.len()];
        if run[0] == Glyph::Text && text.iter().all(|&c| ".SGE".contains(c)) {
            let dots = run.iter_mut().zip(text).filter(|&(_, &character)| character == '.');
            dots.for_each(|(glyph, _)| *glyph = Glyph::Trail);
        }
        start += run.len();
    }
}

fn is_one_column(character: char) -> bool {
    matches!(character, ' '..='~' | '\u{2500}'..='\u{259f}')
}

/// Whether a line is made of `post`s and the walls between them, allowing for a slip.
pub(super) fn is_post_line(line: &str, post: char) -> bool {
    let line = line.trim();
    let has_wall = line.match_indices(post).any(|(at, post)| {
        line[..at].ends_with(['-', '=']) || line[at + post.len()..].starts_with(['-', '='])
    });
    let is_between_posts = line.len() > 1 && line.starts_with(post) && line.ends_with(post);
    if !has_wall && !is_between_posts {
        return false;
    }
    let foreign = line
        .chars()
        .filter(|&c| {
            c != post && !matches!(c, '-' | '=' | '|' | ' ' | '*') && !(c == '.' && post == '+')
        })
        .count();
    foreign <= line.matches(post).count() / 2 && !(line.starts_with('|') && foreign > 0)
}

/// The character at the junctions of a line. The rarer ones are tiles too, and must have walls.
pub(super) fn post_of(line: &str) -> Option<char> {
    let rare = || {
        let line = line.trim();
        let post = line.chars().next().filter(|&first| "*#.:x@·•".contains(first))?;
        let is_plain = line.chars().all(|c| c == post || c == '-' || c == ' ');
        (is_plain && line.contains('-') && line.ends_with(post)).then_some(post)
    };
    ['+', 'o', 'O'].into_iter().find(|&post| is_post_line(line, post)).or_else(rare)
}

/// Reads the lines of one drawing, of which some may have been read already. Blank lines in it are dropped.
///
/// If it `is_boxed`, a line of junctions below another does not begin the next drawing.
pub(super) fn read(
    source: &mut Source<'_>,
    mut lines: Vec<SheetLine>,
    is_boxed: bool,
    problems: &mut Problems,
    notices: &mut Notices,
) -> Result<Vec<SheetLine>, ReadError> {
    let mut post = lines.first().and_then(|top| post_of(&top.text));
    let mut has_inside = lines.iter().any(|line| !line.has_junctions());
    let mut after_gap = false;
    let mut columns: usize = lines.iter().map(|line| line.glyphs.len()).sum();
    while let Some(line) = source.line()? {
        let text = line.text().into_owned();
        let position = line.position;
        if lines.is_empty() {
            // The top line may be the one that is lost.
            let below = text_of(source.next_filled_line()?);
            post = post_of(&text);
            if post.is_none() && text.contains('|') {
                post = post_of(&below);
            }
        }
        let next = SheetLine::new(&text, position.line, post);
        let last = lines.last();
        let is_blank = next.glyphs.iter().all(|&glyph| glyph == Glyph::Blank);
        // A row that is open from side to side is spaces, as wide as the drawing.
        let is_open_row = last.is_some_and(|last| {
            next.glyphs.len() >= last.text.trim_end().width() || lines.len() == 1 && !is_blank
        }) && !next.has_structure()
            && (is_blank || next.glyphs.first() == Some(&Glyph::Blank));
        if is_blank && !is_open_row {
            after_gap = true;
            continue;
        }
        let is_text = split_note(&text).is_some() || !is_open_row && !next.has_structure();
        if let Some(last) = last {
            if is_text && !is_separator(&text) {
                let below = SheetLine::new(&text_of(source.next_filled_line()?), 0, post);
                if below.has_structure()
                    && split_note(&below.text).is_none()
                    && !are_two_borders(last, &below, true)
                {
                    let message =
                        "this line stands inside a drawing and is no part of it; remove it";
                    problems.add(|| Problem::at(position, message));
                    continue;
                }
            }
            let is_seam =
                (has_inside && !is_boxed || after_gap) && are_two_borders(last, &next, has_inside);
            // With nothing between them, two lines of posts may as well be a slip in one maze.
            let gaps =
                (is_seam && !after_gap).then(|| [&lines[0], last, &next].map(SheetLine::gaps));
            if is_text
                || is_separator(&text)
                || is_seam && gaps.is_none_or(|[_, bottom, top]| bottom.max(top) <= 2)
            {
                if !is_text && gaps.is_some_and(|[first, bottom, top]| top != first || bottom > 1) {
                    let message = "a new maze may begin here; if so, put a blank line above it, and if not, a line is missing or doubled";
                    notices.slip(Problem::at(position, message));
                }
                source.unread();
                break;
            }
        }
        has_inside |= !next.has_junctions();
        after_gap = false;
        columns += next.glyphs.len();
        limits::check_size(Size::new(1, columns / 4))?;
        lines.push(next);
    }
    while lines.len() > 1 && lines.last().is_some_and(|last| !last.has_structure()) {
        lines.pop();
    }
    join_blocks(&mut lines);
    Ok(lines)
}

/// Whether one drawing ends with `above` and the next begins with `below`.
fn are_two_borders(above: &SheetLine, below: &SheetLine, has_inside: bool) -> bool {
    let is_joined = above.glyphs.iter().zip(&below.glyphs).any(|(&upper, &lower)| {
        upper.has_arm(Direction::South) && lower.has_arm(Direction::North)
            || !has_inside && upper == Glyph::Post
    });
    above.has_junctions() && below.has_junctions() && !is_joined
}

/// Gives each full block the arms that lead to the blocks beside it.
fn join_blocks(lines: &mut [SheetLine]) {
    if !lines.iter().any(|line| line.glyphs.contains(&Glyph::Block)) {
        return;
    }
    for y in 0..lines.len() {
        for x in 0..lines[y].glyphs.len() {
            if lines[y].glyphs[x] == Glyph::Block {
                let arms = Links::from_fn(|way| {
                    let (dx, dy) = way.delta();
                    lines
                        .get(y.wrapping_add_signed(dy))
                        .is_some_and(|line| line.at(x.wrapping_add_signed(dx)).is_structure())
                });
                lines[y].glyphs[x] = Glyph::Wall(arms);
            }
        }
    }
}
