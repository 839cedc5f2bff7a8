//! The one rule that tells a title from a row, and a prompt from the row that follows it.

use crate::input::lines::{is_separator, is_word, lines_of, split_note, text_of, tokens_of};
use crate::input::note_names::speaks_of_an_end;
use crate::input::scanner::numbers_of;

/// Whether a line is a title, and not a row with a typo in it. `below` is the next line that is not
/// blank, and `fits` says whether a token could be part of a row in the format at hand.
///
/// A title has words that no row has. The more it is shaped like the line below, the more of it
/// must be such words.
pub(super) fn is_title(line: &str, below: &str, fits: impl Fn(&str) -> bool) -> bool {
    // MATLAB prints `A =` above a matrix.
    if line.trim_end().ends_with(" =") && line.trim_start().starts_with(char::is_alphabetic) {
        return tokens_of(line).count() == 2 && !fits(line);
    }
    if speaks_of_an_end(line) {
        return true;
    }
    let tokens: Vec<_> = tokens_of(line).collect();
    let fitting = tokens.iter().filter(|token| fits(token)).count();
    let words = tokens.iter().filter(|token| is_word(token) && !fits(token)).count();
    let is_repeated = tokens.len() > 1 && tokens.iter().all(|token| *token == tokens[0]);
    if words == 0 || is_repeated || line.trim_start().starts_with("[[") {
        return false;
    }
    if !is_as_wide(line, below) {
        return fitting <= words + 1 || line.trim_start().starts_with("# ") && !fits("#");
    }
    let first = tokens[0];
    let is_headed = first == "#" && !fits(first)
        || is_word(first) && (first.starts_with(char::is_uppercase) || first.starts_with("maze"));
    words > fitting || words == fitting && is_headed
}

pub(super) fn is_number(token: &str) -> bool {
    numbers_of(token).next().flatten().is_some()
}

/// In numbers if the line below is several, and else in characters.
pub(super) fn is_as_wide(line: &str, below: &str) -> bool {
    let count = tokens_of(below).count();
    if count > 1 && tokens_of(below).all(is_number) {
        return tokens_of(line).count() == count;
    }
    line.trim_end().chars().count() == below.trim_end().chars().count()
}

/// How many bytes at the start of a text are a program's questions. Their answers were typed, so
/// they are not in the output, and the first row follows on the same line.
pub(super) fn prompt_len(head: &[u8]) -> usize {
    /// A shorter row cannot be told from a title's number.
    const LEAST_ROW: usize = 3;
    const MOST_PROMPT: usize = 400;
    let mut lines = lines_of(head).map(text_of);
    let Some(line) = lines.next().filter(|line| split_note(line).is_none()) else { return 0 };
    let marks = line.char_indices().take(MOST_PROMPT).filter(|(_, own)| "?:>".contains(*own));
    let mut ends = marks.map(|(at, _)| at + 1 + usize::from(line[at + 1..].starts_with(' ')));
    let mut below = None;
    let is_before_a_row = |&end: &usize| {
        let (prompt, row) = line.split_at(end);
        if !prompt.starts_with(char::is_alphabetic) || !tokens_of(prompt).any(is_word) {
            return false;
        }
        let below = below.get_or_insert_with(|| lines.next().unwrap_or_default());
        let is_long = if row.contains(|c: char| c.is_ascii_digit()) && row.contains(' ') {
            // No title goes on after a question.
            let is_asked = prompt.trim_end().ends_with('?');
            (is_asked || tokens_of(row).count() >= LEAST_ROW) && tokens_of(row).all(is_number)
        } else {
            row.trim().chars().count() > LEAST_ROW && !row.contains(char::is_lowercase)
        };
        is_long && is_as_wide(row, below) && !is_separator(row)
    };
    ends.find(is_before_a_row).unwrap_or(0)
}
