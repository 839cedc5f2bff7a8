//! `maze-gen`: makes mazes.

fn main() -> std::process::ExitCode {
    mazekit::cli::start(env!("CARGO_BIN_NAME"), mazekit::cli::generate::main)
}
