//! The start of a text, as the formats' signs see it.

use std::borrow::Cow;

use crate::format::found::Next;
use crate::format::heading::next_map;
use crate::format::links::shaped::ShapeLine;
use crate::input::lines::{
    END_OF_BLOCK, is_empty, is_separator, is_words, lines_of, split_note, text_of, tokens_of,
};
use crate::input::scanner::numbers_of;
use crate::input::{Input, Problems, ReadError, ReadOptions, Source};
use crate::level::godot;
use crate::tiles::legend::{Genre, Legend};

/// Bytes that are enough to judge a text by, and how many of them may come from one line.
const SAMPLE_BYTES: usize = 8192;
pub(in crate::format) const SAMPLE_WIDTH: usize = 400;

/// What the rows of a text are made of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::format) enum Layout {
    Numbers,
    /// Digits that are characters of a picture.
    Digits,
    Picture,
}

pub(in crate::format) struct Text<'a> {
    /// Whole lines.
    pub head: &'a [u8],
    /// False if the input goes on after `head`.
    pub is_whole: bool,
    pub options: &'a ReadOptions,
    /// The first lines that are not blank, `---` or notes.
    pub sample: Vec<Cow<'a, str>>,
    /// How many of those may be titles.
    titles: usize,
    pub layout: Layout,
}

impl<'a> Text<'a> {
    pub fn new(head: &'a [u8], is_whole: bool, options: &'a ReadOptions) -> Self {
        let last_line = memchr::memrchr2(b'\n', b'\r', head)
            .filter(|&last| !is_whole && last >= heading_len(head));
        let head = &head[..last_line.unwrap_or(head.len())];
        let sample = sample(head);
        let titles = sample.iter().position(|line| !is_words(line)).unwrap_or(0);
        let layout = layout(&sample[titles..], options);
        Self { head, is_whole, options, sample, titles, layout }
    }

    /// The sample without its titles.
    pub fn body(&self) -> &[Cow<'a, str>] {
        &self.sample[self.titles..]
    }

    pub fn first_line(&self) -> &str {
        self.sample.first().map_or("", |line| line.trim())
    }

    /// Whether it begins, after any comments, as a scene or a resource of Godot's does.
    pub fn is_from_godot(&self) -> bool {
        let first = self.sample.iter().find(|line| !line.trim_start().starts_with(';'));
        first.is_some_and(|line| godot::is_heading(line))
    }

    /// Every line of the head that is not blank, `---` or a note.
    pub fn lines(&self) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        content_lines(self.head, usize::MAX)
    }

    /// Whether it has a line such as `@hex`, or is numbers that an option gives a shape.
    pub fn is_shaped(&self) -> bool {
        let is_given = self.options.other_shape().is_some_and(|shape| !shape.wraps())
            && self.layout != Layout::Picture
            && !self.sample.iter().any(|line| line.contains('\\'));
        is_given || self.sample.iter().any(|line| ShapeLine::is_in(line))
    }

    /// Whether the reader of a format finds no error in the head.
    pub fn is_read_by(&self, read: fn(&mut Input<'_>) -> Next) -> bool {
        // A head ends too soon for its brackets or its declared size, which is no fault of any cell.
        let is_only_cut_short = |problems: &Problems| {
            !self.is_whole && problems.iter().all(|problem| problem.cell().is_none())
        };
        let input = &mut Input::new(Source::new(self.head), self.options.clone());
        loop {
            match next_map(input, read) {
                Ok(Some(_)) => {}
                Ok(None) => return true,
                Err(ReadError::Malformed(problems)) if is_only_cut_short(&problems) => {}
                Err(_) => return false,
            }
        }
    }
}

fn layout(body: &[Cow<'_, str>], options: &ReadOptions) -> Layout {
    if body.is_empty() {
        Layout::Numbers
    } else if are_a_level(body, options) {
        Layout::Digits
    } else if !is_numbers(body) {
        Layout::Picture
    } else if are_characters(body, options.has_legend()) {
        Layout::Digits
    } else {
        Layout::Numbers
    }
}

/// Whether the lines are in the legend of a game whose walls are digits.
fn are_a_level(lines: &[Cow<'_, str>], options: &ReadOptions) -> bool {
    let is_run = |line: &Cow<'_, str>| line.trim().bytes().all(|byte| byte.is_ascii_alphanumeric());
    if !lines.iter().all(is_run) {
        return false;
    }
    let used: Vec<_> = lines.iter().flat_map(|line| line.trim().chars()).collect();
    Legend::detect(&used, &options.overrides).genre() != Genre::Any
}

/// Whether digits stand a tile each, with spaces or nothing between them, as in `111 1`.
fn are_characters(lines: &[Cow<'_, str>], has_legend: bool) -> bool {
    let count = |line: &str| tokens_of(line).count();
    if lines.iter().all(|line| count(line) <= 1) {
        return has_legend;
    }
    let is_run = |token: &str| token.len() >= 3 && token.bytes().all(|c| c == token.as_bytes()[0]);
    let mut digits = lines.iter().flat_map(|line| line.chars()).filter(char::is_ascii_digit);
    let first = digits.next();
    lines.iter().any(|line| tokens_of(line).any(is_run))
        && lines.iter().any(|line| count(line) != count(&lines[0]))
        && !lines.iter().any(|line| line.contains([',', ';', '\t', '[']))
        && (has_legend || digits.all(|digit| Some(digit) == first))
}

/// How many bytes at the start of a text are notes and blank lines.
pub(in crate::format) fn heading_len(head: &[u8]) -> usize {
    let lines = head.split_inclusive(|byte| matches!(byte, b'\r' | b'\n'));
    let is_heading = |line: &&[u8]| content_lines(line, SAMPLE_WIDTH).next().is_none();
    lines.take_while(is_heading).map(<[u8]>::len).sum()
}

fn sample(head: &[u8]) -> Vec<Cow<'_, str>> {
    let mut bytes = 0;
    let is_needed = |line: &Cow<'_, str>| {
        bytes += line.len();
        bytes <= SAMPLE_BYTES
    };
    content_lines(head, SAMPLE_WIDTH).take_while(is_needed).collect()
}

/// The lines that are not blank, `---` or notes, each cut to `width` bytes.
fn content_lines(head: &[u8], width: usize) -> impl Iterator<Item = Cow<'_, str>> {
    let cut = move |line: &'_ [u8]| {
        (width..line.len()).find(|&end| line[end] & 0xC0 != 0x80).unwrap_or(line.len())
    };
    let lines = lines_of(head).map(move |line| text_of(&line[..cut(line)]));
    lines.filter(|line| {
        !is_empty(line)
            && !matches!(line.trim(), "---" | END_OF_BLOCK)
            && split_note(line).is_none()
    })
}

/// Whether lines of numbers outweigh lines of a picture. Titles, rules and brackets are neither.
fn is_numbers(lines: &[Cow<'_, str>]) -> bool {
    let (numeric, others): (Vec<_>, Vec<_>) = lines.iter().partition(|line| is_numeric(line));
    let is_neutral =
        |line: &str| is_words(line) || is_separator(line) || tokens_of(line).next().is_none();
    match others.iter().filter(|line| !is_neutral(line)).count() {
        0 => {
            !numeric.is_empty()
                || lines[0].trim_start().starts_with('[') && !lines[0].contains("[][]")
        }
        pictorial => numeric.len() >= pictorial,
    }
}

pub(in crate::format) fn is_numeric(line: &str) -> bool {
    let (digits, all) = tokens_of(line)
        .flat_map(str::chars)
        .fold((0, 0), |(digits, all), c| (digits + usize::from(c.is_ascii_digit()), all + 1));
    let numbers = numbers_of(line).flatten().count();
    digits > 0
        && (2 * digits >= all || 2 * numbers >= tokens_of(line).count())
        && !line.contains(['|', '│', '┃', '║'])
}
