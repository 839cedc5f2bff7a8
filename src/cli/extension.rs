//! What the extension of `-o` promises, and whether the output keeps that promise.

use anyhow::{Result, bail};
use clap::ValueEnum;

use super::Session;
use crate::support::text::listed;

/// How much it matters if a file holds something else than its extension names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Strictness {
    /// No program that opens it would take anything else, whatever `--format` says.
    Firm,
    /// `--format` may overrule it.
    Usual,
    /// It is also a plain word.
    Loose,
}

const PICTURES: &str = "maze-draw writes png, svg, gif and pdf";
const FORMATS: &str = "maze-convert writes it";

/// Extensions, what they promise, and who keeps that promise.
const EXTENSIONS: [(&str, Strictness, &str); 8] = [
    (
        "png svg jpg jpeg gif bmp webp tif tiff pbm pgm ppm pnm ico avif apng svgz eps ps pdf",
        Strictness::Firm,
        PICTURES,
    ),
    ("maz", Strictness::Firm, FORMATS),
    ("gz zst xz zip xlsx db sqlite", Strictness::Firm, "pipe the output into a program that does"),
    ("json csv sql hex num", Strictness::Usual, FORMATS),
    ("geojson", Strictness::Usual, "maze-walls writes it"),
    ("dot", Strictness::Usual, "maze-platforms, maze-game and maze-convert write it"),
    ("tmx tmj ldtk tscn tres xml html", Strictness::Usual, "no tool writes it"),
    ("links tiles blocks grid", Strictness::Loose, FORMATS),
];

/// Extensions with a format that they are also used for.
const ALSO: [(&str, &str); 4] =
    [("maz", "num"), ("json", "geojson"), ("xml", "svg"), ("tiles", "blocks")];

/// For a tool that passes maps on, and has no other format.
#[derive(Clone, Copy, ValueEnum)]
pub enum PipeFormat {
    #[value(alias = "tiles")]
    Links,
}

impl Session {
    /// The format that was asked for, else the one that the output file's extension names. It
    /// refuses to put into a file what its name says is not there.
    pub fn format<T: ValueEnum>(&mut self, asked: Option<T>) -> Result<Option<T>> {
        let extension = match self.extension.as_deref() {
            None => return Ok(asked),
            Some("apng") => "png".into(),
            Some("gv") => "dot".into(),
            Some("jsonl" | "ndjson") => "json".into(),
            Some(extension) => extension.to_owned(),
        };
        let format = asked.or_else(|| T::from_str(&extension, true).ok());
        let value = format.as_ref().and_then(T::to_possible_value);
        let is_kept = value.as_ref().is_some_and(|value| {
            value.matches(&extension, true) || ALSO.contains(&(&extension, value.get_name()))
        });
        let known =
            EXTENSIONS.iter().find(|(names, ..)| names.split(' ').any(|name| name == extension));
        let Some(&(_, strictness, advice)) = known.filter(|_| !is_kept) else { return Ok(format) };
        match (value, strictness) {
            (Some(value), Strictness::Firm) => {
                bail!("a .{extension} file cannot hold {}; give -o another name", value.get_name())
            }
            (None, Strictness::Firm | Strictness::Usual) => {
                let own = T::value_variants().iter().filter_map(T::to_possible_value);
                let own = listed(own.map(|value| value.get_name().to_owned()), ", ", usize::MAX);
                bail!("this tool cannot write a .{extension} file, only {own}; {advice}")
            }
            _ => self.remark(
                "-o",
                format_args!(
                    "what is written is not the {extension} that the file's name suggests"
                ),
            ),
        }
        Ok(format)
    }
}
