//! `maze-stats`: measures mazes.

fn main() -> std::process::ExitCode {
    mazekit::cli::stats::main()
}
