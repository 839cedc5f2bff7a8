//! `maze-stats`: measures mazes.

fn main() -> std::process::ExitCode {
    mazekit::cli::start(env!("CARGO_BIN_NAME"), mazekit::cli::stats::main)
}
