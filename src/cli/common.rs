//! The options that every tool takes.

use std::path::PathBuf;

use super::manual::Document;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "General", about = None, long_about = None)]
pub struct Common {
    /// Write to FILE; it is replaced only if the job is done
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,

    #[arg(
        long,
        value_name = "WHEN",
        default_value = "auto",
        help = "When to use colour; auto honours NO_COLOR and CLICOLOR"
    )]
    pub(super) color: clap::ColorChoice,

    /// Print this tool's man page, maze(5), or completions for a shell
    #[arg(long, value_name = "WHAT")]
    pub(super) generate: Option<Document>,
}
