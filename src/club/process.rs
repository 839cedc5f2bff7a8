//! Runs a program once, with no input, a time limit and a cap on its output.

use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::CommandWrap;

use super::Control;
use crate::support::limits::MAX_PROGRAM_OUTPUT;

/// How long a pipe may stay open once the program is over. Only a process that has left its session
/// can hold it.
const GRACE: Duration = Duration::from_millis(500);

pub(super) enum End {
    Exited(ExitStatus),
    TimedOut,
    PrintedTooMuch,
}

pub(super) struct Finished {
    pub end: End,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// What a thread has read from a pipe so far.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    thread: JoinHandle<()>,
}

impl Capture {
    fn start(mut pipe: impl Read + Send + 'static) -> io::Result<Self> {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared = bytes.clone();
        let thread = thread::Builder::new().spawn(move || {
            let mut piece = [0; 8192];
            while let Ok(len @ 1..) = pipe.read(&mut piece) {
                let mut bytes = lock(&shared);
                bytes.extend(&piece[..len]);
                if bytes.len() > MAX_PROGRAM_OUTPUT {
                    break;
                }
            }
        })?;
        Ok(Self { bytes, thread })
    }

    fn is_full(&self) -> bool {
        lock(&self.bytes).len() > MAX_PROGRAM_OUTPUT
    }

    fn take(&self) -> Vec<u8> {
        std::mem::take(&mut lock(&self.bytes))
    }
}

fn lock(bytes: &Mutex<Vec<u8>>) -> MutexGuard<'_, Vec<u8>> {
    bytes.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Asks until there is an answer or the time is up, and sleeps longer as time passes.
fn poll<T>(limit: Duration, mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        let answer = ask();
        if answer.is_some() || start.elapsed() >= limit {
            return answer;
        }
        thread::sleep(
            (start.elapsed() / 16).clamp(Duration::from_micros(200), Duration::from_millis(20)),
        );
    }
}

/// Whatever the program has started in its session is ended with it.
pub(super) fn run(
    mut command: Command,
    limit: Duration,
    control: &Control,
) -> io::Result<Finished> {
    let (stdout, their_stdout) = io::pipe()?;
    let (stderr, their_stderr) = io::pipe()?;
    let captures = [Capture::start(stdout)?, Capture::start(stderr)?];
    command.stdin(Stdio::null()).stdout(their_stdout).stderr(their_stderr);
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessSession);
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    let mut child = command.spawn()?;
    // It holds our ends for writing, which would keep the pipes open.
    drop(command);

    let is_full = || captures.iter().any(Capture::is_full);
    let exit = poll(limit, || match child.inner_mut().try_wait() {
        Ok(None) if !is_full() && !control.is_stopped() => None,
        answer => Some(answer),
    });
    // It fails if nothing is left to end.
    _ = child.start_kill();
    child.wait()?;
    poll(GRACE, || captures.iter().all(|own| own.thread.is_finished()).then_some(()));
    let end = match exit.transpose()?.flatten() {
        _ if is_full() => End::PrintedTooMuch,
        Some(status) => End::Exited(status),
        None => End::TimedOut,
    };
    let [stdout, stderr] = captures.each_ref().map(Capture::take);
    Ok(Finished { end, stdout, stderr })
}
