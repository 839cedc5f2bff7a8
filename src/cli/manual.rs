//! Help examples, man pages and completions, all from the definition of a tool's arguments.

use std::fmt::Write as _;
use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;

type Examples<'a> = &'a [(&'a str, &'a str)];

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub(super) enum Document {
    Man,
    Man5,
    Bash,
    Zsh,
    Fish,
}

pub(super) fn examples(examples: Examples<'_>) -> String {
    examples.iter().fold("Examples:".to_owned(), |mut text, (purpose, command)| {
        _ = write!(text, "\n  # {purpose}\n  {command}");
        text
    })
}

pub(super) fn write(
    out: &mut impl Write,
    document: Document,
    mut command: Command,
    examples: Examples<'_>,
) -> io::Result<()> {
    let shell = match document {
        Document::Man => return write_man_page(out, command, examples),
        Document::Man5 => return out.write_all(include_bytes!("../../man/maze.5")),
        Document::Bash => Shell::Bash,
        Document::Zsh => Shell::Zsh,
        Document::Fish => Shell::Fish,
    };
    // The generator panics if writing fails, so it writes to memory.
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, name, &mut script);
    out.write_all(&script)
}

fn write_man_page(
    out: &mut impl Write,
    command: Command,
    examples: Examples<'_>,
) -> io::Result<()> {
    let title = command.get_name().to_uppercase();
    let page =
        clap_mangen::Man::new(command).title(title).source("mazekit").manual("mazekit manual");
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    // clap_mangen would reflow the examples, so they are written here, unfilled.
    writeln!(out, ".SH EXAMPLES")?;
    let escaped = |text: &str| text.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq");
    for (purpose, command) in examples {
        writeln!(
            out,
            ".PP\n{}:\n.PP\n.RS 4\n.nf\n\\&{}\n.fi\n.RE",
            escaped(purpose),
            escaped(command)
        )?;
    }
    writeln!(
        out,
        ".SH \"EXIT STATUS\"\n0 if the job is done and the answer is yes, 1 if the answer is no, 2 if the job could not be done."
    )?;
    writeln!(out, ".SH \"SEE ALSO\"\n.BR maze (5)")
}
