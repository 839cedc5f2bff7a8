//! What is said of one member's exercise.

use crate::check::Verdict;
use crate::support::names::named_enum;

named_enum! {
    /// How an exercise has come out. The later states are the worse.
    pub enum State {
        /// Every claim holds.
        Ok = "ok",
        /// It is a program, and was not run.
        NotRun = "not-run",
        /// There is too little to tell.
        Unsure = "unsure",
        /// The program did not end in time.
        Timeout = "timeout",
        /// The program failed, or printed too much.
        Crash = "crash",
        /// A maze is malformed, or a claim is false.
        Fail = "fail",
    }
}

/// The state of one member's exercise, and why.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Mark {
    /// Whose it is.
    pub member: String,
    /// The exercise's name.
    pub exercise: String,
    /// How it has come out.
    pub state: State,
    /// The reason, or what would be enough to tell. After a crash, further lines are the end of the
    /// program's standard error.
    pub message: String,
    /// The first maze that has failed.
    pub example: Option<Verdict>,
}
