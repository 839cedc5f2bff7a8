//! `maze-floor`: which floor a point is on or above.

fn main() -> std::process::ExitCode {
    mazekit::cli::floor::main()
}
