//! The two helps of a tool, and the colour of help and of usage errors.
//!
//! `-h` fits one screen, and `--help` all.

use std::ffi::OsString;
use std::fmt::Write as _;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, ArgAction, ColorChoice, Command, ValueEnum};

/// What each example does, and its command.
pub(super) type Examples<'a> = &'a [(&'a str, &'a str)];

const WIDTH: usize = 100;

/// Adds the flags that ask for help. `-h` is left to a tool that has another use for it.
pub(super) fn with_help_flags(command: Command) -> Command {
    let is_h_free = command.get_arguments().all(|own| own.get_short() != Some('h'));
    let flag = |name: &'static str, help: &'static str, action| {
        Arg::new(name).long(name).help(help).action(action).help_heading("General")
    };
    let help = flag("help", "Print help, in full with --help", ArgAction::Help);
    command
        .disable_help_flag(true)
        .disable_version_flag(true)
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(WIDTH)
        .arg(help.short(is_h_free.then_some('h')))
        .arg(flag("version", "Print the version", ArgAction::Version).short('V'))
}

/// Makes it the short help, with only the `usual` options, unless the whole is asked for.
///
/// Help is printed in the middle of parsing, so its colour must be looked for before that.
pub(super) fn fitted(
    command: Command,
    arguments: &[OsString],
    usual: &[&str],
    examples: Examples<'_>,
) -> Command {
    let options: Vec<_> = arguments.iter().map(|own| own.to_string_lossy()).collect();
    let options: Vec<&str> =
        options.iter().map(AsRef::as_ref).take_while(|&own| own != "--").collect();
    let command = command.color(color_in(&options));
    let mut footer = String::from("Examples:");
    if options.contains(&"--help") {
        for (purpose, command) in examples {
            _ = write!(footer, "\n  # {purpose}\n  {command}");
        }
        return command.after_help(footer);
    }
    command.after_help(format!("Example:\n  {}", examples[0].1)).mut_args(|own| {
        let is_shown = own.get_long().is_none_or(|name| name == "help" || usual.contains(&name));
        shortened(own).hide_short_help(!is_shown).help_heading(None)
    })
}

/// With its first clause alone, and its values only if they are its whole point.
fn shortened(option: Arg) -> Arg {
    let help = option.get_help().map(ToString::to_string).unwrap_or_default();
    let end = ["; ", ": ", " ["].iter().filter_map(|mark| help.find(mark)).min();
    let hides_values = !matches!(option.get_long(), Some("format" | "to"));
    let option = option.help(help[..end.unwrap_or(help.len())].to_owned());
    if option.get_action().takes_values() {
        option.hide_default_value(true).hide_possible_values(hides_values)
    } else {
        option
    }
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
