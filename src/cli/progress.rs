//! A spinner on standard error, for work that takes over a second. Only a terminal gets it.

use std::io::{self, IsTerminal, Read};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanBytes, ProgressBar};

const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

#[derive(Default)]
struct State {
    /// When the work began. Waiting for the first input is not work.
    since: Option<Instant>,
    is_over: bool,
    bar: Option<ProgressBar>,
    /// Says how far the work is, in place of the bytes read.
    describe: Option<Box<dyn Fn() -> String + Send>>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    bytes_read: AtomicU64,
}

/// Does nothing unless standard error is a terminal.
#[derive(Clone)]
pub(super) struct Progress(Option<Arc<Shared>>);

impl Progress {
    pub fn new(tool: &str) -> Self {
        let shared = io::stderr().is_terminal().then(Arc::<Shared>::default);
        if let Some(shared) = shared.clone() {
            let tool = tool.to_owned();
            // Without a thread the work is done all the same.
            _ = thread::Builder::new().spawn(move || {
                while shared.tick(&tool) {
                    thread::sleep(TICK);
                }
            });
        }
        Self(shared)
    }

    pub fn start(&self) {
        self.with_state(|state| _ = state.since.get_or_insert_with(Instant::now));
    }

    /// Starts work that can say how far it is.
    pub fn follow(&self, describe: impl Fn() -> String + Send + 'static) {
        self.with_state(|state| state.describe = Some(Box::new(describe)));
        self.start();
    }

    /// Takes the spinner off the screen, and keeps it off for a while or for good.
    pub fn hide(&self, for_good: bool) {
        self.with_state(|state| {
            if let Some(bar) = state.bar.take() {
                bar.finish_and_clear();
            }
            state.since = state.since.map(|_| Instant::now());
            state.is_over |= for_good;
        });
    }

    /// Counts the bytes that pass through a reader.
    pub fn watch<R: Read>(&self, input: R) -> impl Read + use<R> {
        Watched { input, progress: self.clone() }
    }

    fn with_state(&self, change: impl FnOnce(&mut State)) {
        if let Some(Ok(mut state)) = self.0.as_ref().map(|shared| shared.state.lock()) {
            change(&mut state);
        }
    }
}

impl Shared {
    /// False once the work is over.
    fn tick(&self, tool: &str) -> bool {
        let Ok(mut state) = self.state.lock() else { return false };
        if let Some(elapsed) = state
            .since
            .map(|since| since.elapsed())
            .filter(|&elapsed| elapsed >= DELAY && !state.is_over)
        {
            let read = match (&state.describe, self.bytes_read.load(Ordering::Relaxed)) {
                (Some(describe), _) => format!(", {}", describe()),
                (None, 0) => String::new(),
                (None, bytes) => format!(", {} read", HumanBytes(bytes)),
            };
            state
                .bar
                .get_or_insert_with(ProgressBar::new_spinner)
                .set_message(format!("{tool}: working for {} s{read}", elapsed.as_secs()));
            if let Some(bar) = &state.bar {
                bar.tick();
            }
        }
        !state.is_over
    }
}

struct Watched<R> {
    input: R,
    progress: Progress,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        if let Some(shared) = &self.progress.0 {
            shared.bytes_read.fetch_add(count as u64, Ordering::Relaxed);
            self.progress.start();
        }
        Ok(count)
    }
}
