//! `maze-solve`: finds a path and passes the maze on.

fn main() -> std::process::ExitCode {
    mazekit::cli::solve::main()
}
