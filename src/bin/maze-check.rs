//! `maze-check`: says whether a maze is valid, and whether it is what its author claims.

fn main() -> std::process::ExitCode {
    mazekit::cli::check::main()
}
