//! Keeps `man/` current. `UPDATE_MANUAL=1 cargo test manual` rewrites it.
//!
//! A tool's page comes from its arguments, and `maze(5)` from the pages of `docs/` on formats.

use mazekit::cli::{MANUAL_DATE, tidy_roff};
use mazekit::format::Format;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::support::{TOOLS, root, sh, variants};

#[track_caller]
fn assert_current(name: &str, page: &str) {
    let path = root().join("man").join(name);
    if std::env::var_os("UPDATE_MANUAL").is_some() {
        std::fs::write(&path, page).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).is_ok_and(|old| old == page),
        "man/{name} is out of date; run UPDATE_MANUAL=1 cargo test manual"
    );
}

#[test]
fn each_tool_s_page_is_current() {
    for tool in TOOLS {
        assert_current(&format!("{tool}.1"), &sh(&format!("{tool} --generate man")).clean());
    }
}

#[test]
fn the_title_line_has_all_five_fields() {
    sh("maze-draw --generate man")
        .prints(0, &[&format!(".TH MAZE-DRAW 1 {MANUAL_DATE} mazekit \"mazekit manual\"\n")]);
}

#[test]
fn the_formats_page_is_current_and_has_every_format() {
    let pages = ["formats", "maze-formats", "tile-formats", "editors", "game-file"]
        .map(|name| std::fs::read_to_string(root().join(format!("docs/{name}.md"))).unwrap());
    // The titles of the later pages become headings.
    let markdown = pages.join("\n#");
    for format in variants::<Format>() {
        assert!(markdown.contains(&format!("\n## {format}\n")), "docs/ has no section on {format}");
    }
    assert_current("maze.5", &tidy_roff(&roff(&markdown)));
}

fn roff(markdown: &str) -> String {
    let mut page = format!(
        ".TH MAZE 5 {MANUAL_DATE} mazekit \"mazekit manual\"\n.SH NAME\nmaze \\- the file formats of mazekit\n",
    );
    let escaped = |text: &str| {
        let characters = text.chars().map(|character| match character {
            '\\' => "\\e".into(),
            '-' => "\\-".into(),
            '\'' => "\\(aq".into(),
            '^' => "\\(ha".into(),
            '.' => "\\&.".into(),
            _ if character.is_ascii() => character.to_string(),
            _ => format!("\\[u{:04X}]", u32::from(character)),
        });
        characters.collect::<String>()
    };
    let mut is_title = false;
    let mut column = 0;
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            // A row is too wide for a terminal, so its other cells hang below its first.
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                column = 0;
                page += ".TP\n";
            }
            Event::Start(Tag::TableCell) if column > 1 => page += ".br\n",
            Event::End(TagEnd::TableCell) => {
                column += 1;
                page += if page.ends_with('\n') { "\\&\n" } else { "\n" };
            }
            Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }) => is_title = true,
            Event::Text(_) if std::mem::take(&mut is_title) => page += ".SH DESCRIPTION",
            Event::Start(Tag::Heading { .. }) => page += ".SH ",
            Event::Start(Tag::Paragraph) => page += ".PP\n",
            Event::Start(Tag::Item) => page += ".IP \\(bu 2\n",
            Event::Start(Tag::CodeBlock(_)) => page += ".PP\n.RS 4\n.nf\n",
            Event::End(TagEnd::CodeBlock) => page += ".fi\n.RE\n",
            Event::End(TagEnd::Heading(_) | TagEnd::Paragraph | TagEnd::Item)
            | Event::SoftBreak => page += "\n",
            Event::Text(text) => page += &escaped(&text),
            Event::Code(text) => page.extend(["\\fB", &escaped(&text), "\\fR"]),
            _ => {}
        }
    }
    page + ".SH \"SEE ALSO\"\n"
        + &TOOLS.map(|tool| format!(".BR {} (1)", escaped(tool))).join(",\n")
        + "\n"
}
