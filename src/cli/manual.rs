//! Man pages, from the definition of a tool's arguments.

use std::io::{self, Write};

use clap::{Arg, Command};
use clap_complete::Shell;

use super::completions;
use super::help::Examples;

/// The date in the title line of every man page.
pub const MANUAL_DATE: &str = "2026-12-25";

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub(super) enum Document {
    Man,
    Man5,
    Bash,
    Zsh,
    Fish,
}

pub(super) fn write(
    out: &mut impl Write,
    document: Document,
    command: Command,
    examples: Examples<'_>,
) -> io::Result<()> {
    let shell = match document {
        Document::Man => {
            let mut page = Vec::new();
            write_man_page(&mut page, command, examples)?;
            return out.write_all(tidy_roff(&String::from_utf8_lossy(&page)).as_bytes());
        }
        Document::Man5 => return out.write_all(include_bytes!("../../man/maze.5")),
        Document::Bash => Shell::Bash,
        Document::Zsh => Shell::Zsh,
        Document::Fish => Shell::Fish,
    };
    out.write_all(completions::script(shell, command).as_bytes())
}

fn write_man_page(
    out: &mut impl Write,
    command: Command,
    examples: Examples<'_>,
) -> io::Result<()> {
    let synopsis = synopsis(command.clone());
    let title = command.get_name().to_uppercase();
    let page = clap_mangen::Man::new(command)
        .title(title)
        .date(MANUAL_DATE)
        .source("mazekit")
        .manual("mazekit manual");
    page.render_title(out)?;
    page.render_name_section(out)?;
    write!(out, "{synopsis}")?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    // clap_mangen would reflow the examples, so they are written here, unfilled.
    writeln!(out, ".SH EXAMPLES")?;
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

fn escaped(text: &str) -> String {
    text.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq")
}

/// That of `clap_mangen` leaves out the values of the options.
fn synopsis(mut command: Command) -> String {
    command.build();
    let (positionals, options): (Vec<_>, Vec<_>) =
        command.get_arguments().partition(|own| own.is_positional());
    let usages: Vec<_> = options.into_iter().chain(positionals).map(usage_of).collect();
    let tool = escaped(command.get_name());
    format!(".SH SYNOPSIS\n.na\n.nh\n\\fB{tool}\\fR\n{}\n.hy\n.ad\n", usages.join("\n"))
}

fn usage_of(argument: &Arg) -> String {
    let name = argument.get_value_names().and_then(<[_]>::first);
    let value = format!("\\fI{}\\fR", escaped(name.map_or(argument.get_id().as_str(), |own| own)));
    let flags = [
        argument.get_short().map(|own| format!("-{own}")),
        argument.get_long().map(|own| format!("--{own}")),
    ];
    let flags: Vec<_> =
        flags.iter().flatten().map(|own| format!("\\fB{}\\fR", escaped(own))).collect();
    let flags = flags.join("|");
    let repeats = if matches!(argument.get_action(), clap::ArgAction::Append) { "..." } else { "" };
    match argument {
        _ if argument.is_positional() => format!("[{value}]{repeats}"),
        _ if !argument.get_action().takes_values() => format!("[{flags}]"),
        _ if argument.is_require_equals_set() => format!("[{flags}[={value}]]"),
        _ => format!("[{flags}\\ {value}]{repeats}"),
    }
}

/// The same page without what `mandoc -Tlint` objects to: idle breaks, and long or padded lines.
pub fn tidy_roff(page: &str) -> String {
    const WIDTH: usize = 78;
    let page = page.replace("\n.br\n\n.br\n", "\n.sp\n");
    let (mut tidy, mut last, mut is_filled) = (String::new(), "", true);
    for line in page.lines().map(str::trim_end) {
        let before = std::mem::replace(&mut last, line);
        is_filled = line == ".fi" || is_filled && line != ".nf";
        if line == ".PP" && before.starts_with(".SH") {
            continue;
        }
        let mut rest = line;
        while is_filled && !line.starts_with('.') && before != ".TP" && rest.len() > WIDTH {
            let spaces = rest.match_indices(' ').map(|(at, _)| at);
            let mut breaks =
                spaces.filter(|&at| at > 0 && !rest[at + 1..].starts_with(['.', '\'', ' ']));
            let Some(at) =
                breaks.clone().take_while(|&at| at <= WIDTH).last().or_else(|| breaks.next())
            else {
                break;
            };
            tidy.extend([rest[..at].trim_end(), "\n"]);
            rest = &rest[at + 1..];
        }
        tidy.extend([rest, "\n"]);
    }
    tidy
}
