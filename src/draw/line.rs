//! One line of a text drawing, with its colours.

use std::fmt::Write as _;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::marks::Mark;
use super::palette::Rgb;

pub(super) struct Line {
    text: String,
    has_color: bool,
    trims: bool,
    style: Style,
}

impl Line {
    pub fn new(has_color: bool, trims: bool) -> Self {
        Self { text: String::new(), has_color, trims, style: Style::new() }
    }

    pub fn repeat(&mut self, character: char, count: usize, style: Style) {
        if count > 0 {
            // A plain space shows no colour, and needs none taken off but its background.
            let is_bare = character == ' ' && style.get_bg_color().is_none();
            self.switch(if is_bare { Style::new() } else { style });
            self.text.extend(std::iter::repeat_n(character, count));
        }
    }

    /// Centres a mark, or nothing, by display width. What does not fit is cut off.
    pub fn centre(&mut self, mark: Option<&Mark<'_>>, width: usize, heat: Option<Rgb>) {
        let text = mark.map_or("", |mark| fitting(&mark.text, width));
        let (room, backdrop) = (width - text.width(), backdrop(heat));
        self.repeat(' ', room / 2, backdrop);
        if let Some(mark) = mark.filter(|_| !text.is_empty()) {
            self.switch(if heat.is_some() {
                backdrop.effects(mark.role.style().get_effects())
            } else {
                mark.role.style()
            });
            self.text.push_str(text);
        }
        self.repeat(' ', room - room / 2, backdrop);
    }

    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.switch(Style::new());
        if self.trims {
            self.text.truncate(self.text.trim_end_matches(' ').len());
        }
        self.text.push('\n');
        let written = out.write_all(self.text.as_bytes());
        self.text.clear();
        written
    }

    /// A part of a line, which leaves no colour on.
    pub fn into_text(mut self) -> String {
        self.switch(Style::new());
        self.text
    }

    fn switch(&mut self, style: Style) {
        if self.has_color && style != self.style {
            _ = write!(self.text, "{}{}", self.style.render_reset(), style.render());
            self.style = style;
        }
    }
}

pub(super) fn backdrop(heat: Option<Rgb>) -> Style {
    heat.map_or(Style::new(), |heat| AnsiColor::Black.on(heat.in_terminal()))
}

/// The longest start of a text, in whole characters as they are seen, that fits a width.
fn fitting(text: &str, width: usize) -> &str {
    if text.width() <= width {
        return text;
    }
    let ends = text.grapheme_indices(true).map(|(start, grapheme)| start + grapheme.len());
    &text[..ends.take_while(|&end| text[..end].width() <= width).last().unwrap_or(0)]
}
