//! The three helps of a tool, and the colour of help and of usage errors.
//!
//! `-h` shows the options that most people need. `--help` adds what the tool does and names the other
//! options, and `--help-all` describes them too.

use std::ffi::OsString;
use std::fmt::Write as _;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, ArgAction, ColorChoice, Command, ValueEnum};

pub(super) const INPUT_HEADING: &str = "Input";
pub(super) const TILES_HEADING: &str = "Tile maps";

/// What each example does, and its command.
pub(super) type Examples<'a> = &'a [(&'a str, &'a str)];

const WIDTH: usize = 100;

/// Adds the flags that ask for help. `-h` is left to a tool that has another use for it.
pub(super) fn with_help_flags(command: Command) -> Command {
    let is_h_free = command.get_arguments().all(|own| own.get_short() != Some('h'));
    let flag = |name: &'static str, help: &'static str, action| {
        Arg::new(name).long(name).help(help).action(action).help_heading("General")
    };
    let help = flag("help", "Print help for the usual options", ArgAction::HelpShort);
    command
        .disable_help_flag(true)
        .disable_version_flag(true)
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(WIDTH)
        .arg(help.short(is_h_free.then_some('h')))
        .arg(flag("help-all", "Print help for every option", ArgAction::HelpShort))
        .arg(flag("version", "Print the version", ArgAction::Version).short('V'))
}

/// Fits the help to what the arguments ask for. Of the options that say how to read, only the `usual`
/// ones are in the shorter helps.
///
/// Help is printed in the middle of parsing, so the arguments must be looked at before that.
pub(super) fn fitted(
    command: Command,
    arguments: &[OsString],
    usual: &[&str],
    examples: Examples<'_>,
) -> Command {
    let options: Vec<_> = arguments.iter().map(|own| own.to_string_lossy()).collect();
    let options: Vec<&str> =
        options.iter().map(AsRef::as_ref).take_while(|&own| own != "--").collect();
    let [wants_more, wants_all] = ["--help", "--help-all"].map(|flag| options.contains(&flag));
    let is_rare = |own: &Arg| {
        !wants_all
            && matches!(own.get_help_heading(), Some(INPUT_HEADING | TILES_HEADING))
            && own.get_long().is_some_and(|name| !usual.contains(&name))
    };
    let rare: Vec<_> = command.get_arguments().filter(|own| is_rare(own)).collect();
    let mut footer = String::new();
    if wants_more && !rare.is_empty() {
        let names: Vec<_> = rare.iter().filter_map(|own| own.get_long()).collect();
        _ = writeln!(footer, "--help-all also describes --{}.\n", names.join(", --"));
    }
    footer.push_str("Examples:");
    for (purpose, command) in examples {
        _ = write!(footer, "\n  # {purpose}\n  {command}");
    }
    let about = command.get_long_about().filter(|_| wants_more || wants_all);
    let about = about.or(command.get_about()).cloned().unwrap_or_default();
    command.color(color_in(&options)).about(about).after_help(footer).mut_args(|own| {
        let is_hidden = is_rare(&own);
        own.hide_short_help(is_hidden)
    })
}

/// The last `--color`. With `auto`, clap heeds the environment.
fn color_in(options: &[&str]) -> ColorChoice {
    let values = options.iter().enumerate().filter_map(|(nth, &option)| match option {
        "--color" => options.get(nth + 1).copied(),
        _ => option.strip_prefix("--color="),
    });
    values
        .filter_map(|value| ColorChoice::from_str(value, false).ok())
        .next_back()
        .unwrap_or_default()
}

/// Whoever gives `maze-draw` a bare `-h` most likely wants help.
pub(super) fn with_tip(mut error: clap::Error) -> clap::Error {
    let text_of = |kind| match error.get(kind) {
        Some(ContextValue::String(text)) => Some(text.as_str()),
        _ => None,
    };
    let is_height = text_of(ContextKind::InvalidArg).is_some_and(|own| own.starts_with("--height"));
    if is_height && matches!(error.kind(), ErrorKind::InvalidValue | ErrorKind::ValueValidation) {
        let tip = "-h is the height of a cell, as in -h 2; for help, give --help";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}
