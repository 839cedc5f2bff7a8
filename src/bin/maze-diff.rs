//! `maze-diff`: says what has changed between two maps.

fn main() -> std::process::ExitCode {
    mazekit::cli::diff::main()
}
