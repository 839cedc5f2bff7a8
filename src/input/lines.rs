//! What one line of text is, in every format: blank, a separator, a note or words.

use std::borrow::Cow;

/// A source hands out only UTF-8, but a look ahead may end inside a character.
pub(crate) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)
}

/// The lines of text that is in memory, for looking ahead.
pub(crate) fn lines_of(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let end = memchr::memchr2(b'\r', b'\n', bytes).unwrap_or(bytes.len());
        let line = (!bytes.is_empty()).then(|| &bytes[..end])?;
        bytes = match &bytes[end..] {
            [b'\r', rest @ ..] => &rest[rest_of_crlf(rest)..],
            [_, rest @ ..] | rest @ [] => rest,
        };
        Some(line)
    })
}

/// How many bytes after a CR still belong to the line ending.
pub(crate) fn rest_of_crlf(after_cr: &[u8]) -> usize {
    match after_cr {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        _ => 0,
    }
}

const KNOWN: [&str; 6] = ["title", "start", "goal", "path", "label", "layer"];

/// What a spreadsheet pads a short line with.
pub(crate) fn is_padding(c: char) -> bool {
    matches!(c, ',' | ';') || c.is_whitespace()
}

/// Whether the line is nothing but padding.
pub(crate) fn is_empty(line: &str) -> bool {
    line.chars().all(|c| is_padding(c) || c == '"')
}

/// `---`, or a longer rule of `-` or `=`, or the end of a block. A tile map has no rules.
pub(crate) fn is_separator(line: &str) -> bool {
    let rule = line.trim_matches(|c| is_padding(c) || c == '"');
    rule.len() >= 3 && ['-', '='].iter().any(|&dash| rule.chars().all(|c| c == dash))
        || line == END_OF_BLOCK
}

/// What the source makes of the fence that closes a block of Markdown. It ends a map.
pub(crate) const END_OF_BLOCK: &str = "```";

/// The line as it was before a spreadsheet quoted it.
pub(crate) fn unquoted(line: &str) -> &str {
    let cell = line.trim_end_matches(is_padding).trim_start();
    cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).unwrap_or(line.trim())
}

/// Splits `name: value`. The names that mazekit knows may be in any case.
pub(crate) fn split_note(line: &str) -> Option<(&str, &str)> {
    let first = line.trim_start().trim_start_matches('"').bytes().next();
    if !first.is_some_and(|first| first.is_ascii_alphabetic()) {
        return None;
    }
    let (name, value) = unquoted(line).split_once(':')?;
    if let Some(known) = KNOWN.iter().find(|known| known.eq_ignore_ascii_case(name.trim_end())) {
        // A demo heads its drawing with `Path:`, or with the length of that.
        let is_heading =
            name != "path" && (value.trim().is_empty() || value.trim_end().ends_with(" steps"));
        if *known == "path" && is_heading {
            return None;
        }
        let is_text = matches!(*known, "title" | "label" | "layer") && !value.ends_with(",,");
        return Some((known, if is_text { value.trim() } else { value.trim_matches(is_padding) }));
    }
    let is_name = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    is_name.then(|| (name, value.trim()))
}

/// Whether a token is a word, and not a mistyped number or what a program prints for a missing one.
pub(crate) fn is_word(token: &str) -> bool {
    const MISSING: [&str; 9] =
        ["none", "nan", "null", "nil", "undefined", "na", "n/a", "true", "false"];
    let letters = token.chars().filter(|c| c.is_alphabetic()).map(char::len_utf8).sum::<usize>();
    let is_spreadsheet_error = token.starts_with('#') && !token.contains(char::is_lowercase);
    letters >= 2
        && letters >= token.bytes().filter(u8::is_ascii_digit).count()
        && !token.starts_with(|c: char| c.is_ascii_digit())
        && !is_spreadsheet_error
        && !MISSING.iter().any(|missing| missing.eq_ignore_ascii_case(token))
}

/// A line that may be a title.
pub(crate) fn is_words(line: &str) -> bool {
    let letters = line.chars().filter(|c| c.is_alphabetic()).count();
    (tokens_of(line).any(is_word) || letters > 0 && line.trim_end().ends_with(" ="))
        && 3 * letters >= line.chars().filter(|c| !c.is_whitespace()).count()
        && !line.contains('|')
}

pub(crate) fn is_in_token(c: char) -> bool {
    !c.is_whitespace()
        && !matches!(
            c,
            ',' | ';' | '[' | ']' | '(' | ')' | '"' | '\'' | '\u{feff}' | '\u{200b}' | '\x1a'
        )
}

/// The tokens of one line, for looking ahead.
pub(crate) fn tokens_of(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| !is_in_token(c)).filter(|token| !token.is_empty())
}
