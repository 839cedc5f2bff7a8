//! `maze-solve`: finds a path and passes the maze on.

fn main() -> std::process::ExitCode {
    mazekit::cli::start(env!("CARGO_BIN_NAME"), mazekit::cli::solve::main)
}
