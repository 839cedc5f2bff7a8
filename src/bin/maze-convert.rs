//! `maze-convert`: changes format.

fn main() -> std::process::ExitCode {
    mazekit::cli::convert::main()
}
