//! Shows text drawings one after another, in one place of a terminal.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anstream::adapter::strip_str;
use anyhow::{Result, ensure};
use signal_hook::consts::signal;
use terminal_size::{Height, Width, terminal_size};
use unicode_width::UnicodeWidthStr;

use crate::cli::Session;
use crate::draw::FrameRate;

const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";
const CLEAR_LINE: &str = "\x1b[2K";
const CLEAR_BELOW: &str = "\x1b[J";
const POLL: Duration = Duration::from_millis(20);

#[cfg(unix)]
const SIGNALS: [i32; 5] =
    [signal::SIGINT, signal::SIGTERM, signal::SIGQUIT, signal::SIGHUP, signal::SIGTSTP];
#[cfg(not(unix))]
const SIGNALS: [i32; 2] = [signal::SIGINT, signal::SIGTERM];

pub(super) struct Player {
    interval: Duration,
    /// When the last frame was due.
    last: Option<Instant>,
    /// How many messages the session had printed by then.
    messages: usize,
    terminal: Terminal,
}

#[derive(Clone, Default)]
struct Terminal {
    /// The lines of the frame above the cursor.
    lines: Arc<AtomicUsize>,
    /// One that has come, or 0.
    signal: Arc<AtomicUsize>,
}

impl Player {
    pub fn new(rate: FrameRate) -> Self {
        let interval = Duration::from_secs_f64(rate.seconds());
        Self { interval, last: None, messages: 0, terminal: Terminal::default() }
    }

    /// Waits until a drawing is due, and puts it in the place of the last.
    pub fn show(&mut self, session: &mut Session, drawing: &str) -> Result<()> {
        check_fit(drawing)?;
        let now = Instant::now();
        let due = match self.last {
            Some(last) => now.max(last + self.interval),
            None => self.terminal.watch().map(|()| now)?,
        };
        thread::sleep(due - now);
        self.last = Some(due);

        // A signal is dealt with between two frames.
        let _lock = io::stdout().lock();
        let above = self.terminal.lines.swap(drawing.lines().count(), Ordering::Relaxed);
        // A message below the last frame is not to be drawn over.
        let is_undisturbed =
            std::mem::replace(&mut self.messages, session.messages) == self.messages;
        let mut frame = Vec::from(HIDE_CURSOR);
        if above > 0 && is_undisturbed {
            write!(frame, "\r\x1b[{above}A")?;
        }
        drawing.lines().try_for_each(|line| writeln!(frame, "{CLEAR_LINE}{line}"))?;
        frame.extend(CLEAR_BELOW.bytes());
        session.out.write_all(&frame)?;
        Ok(session.out.flush()?)
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        if self.last.is_some() {
            self.terminal.restore();
        }
    }
}

impl Terminal {
    /// A signal may come while the tool waits for input, so a thread looks out for it.
    fn watch(&self) -> io::Result<()> {
        let terminal = self.clone();
        thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(POLL);
                if terminal.signal.load(Ordering::Relaxed) != 0 {
                    terminal.restore();
                }
            }
        })?;
        SIGNALS.into_iter().try_for_each(|own| {
            signal_hook::flag::register_usize(own, self.signal.clone(), own as usize).map(drop)
        })
    }

    /// Shows the cursor again, and then lets a signal do what it would have done.
    fn restore(&self) {
        // The lock keeps a further frame from hiding it.
        let mut out = io::stdout().lock();
        _ = out.write_all(SHOW_CURSOR.as_bytes()).and_then(|()| out.flush());
        if let signal @ 1.. = self.signal.swap(0, Ordering::Relaxed) {
            // After Ctrl-Z, the shell will have written below the frame.
            self.lines.store(0, Ordering::Relaxed);
            _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        }
    }
}

/// A drawing that wraps or scrolls cannot be drawn over. The cursor needs a line too.
fn check_fit(drawing: &str) -> Result<()> {
    let Some((Width(columns), Height(rows))) = terminal_size() else { return Ok(()) };
    let width = drawing.lines().map(shown_width).max().unwrap_or(0);
    let height = drawing.lines().count() + 1;
    ensure!(
        width <= columns.into() && height <= rows.into(),
        "the maze does not fit the terminal: it needs {width}x{height} characters, and there are {columns}x{rows}; \
         enlarge the window, draw smaller cells with -w and -h, or write a file with -o maze.gif"
    );
    Ok(())
}

fn shown_width(line: &str) -> usize {
    strip_str(line).map(str::width).sum()
}
