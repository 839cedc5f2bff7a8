//! `maze-club`: checks every member's exercises.

fn main() -> std::process::ExitCode {
    mazekit::cli::club::main()
}
