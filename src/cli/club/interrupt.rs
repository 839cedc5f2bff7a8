//! Holds back Ctrl-C and its like, until the members' programs are ended and their copies removed.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::{consts, flag, low_level};

use crate::club::Control;

pub(super) struct Interrupt {
    /// The signal that has come, or 0.
    signal: Arc<AtomicUsize>,
    is_over: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn watch(control: &Control) -> io::Result<Self> {
        let own = Self { signal: Arc::default(), is_over: Arc::default() };
        #[cfg(unix)]
        let signals = consts::TERM_SIGNALS.iter().chain(&[consts::SIGHUP]);
        #[cfg(not(unix))]
        let signals = consts::TERM_SIGNALS;
        for &signal in signals {
            flag::register_conditional_default(signal, own.is_over.clone())?;
            flag::register_usize(signal, own.signal.clone(), signal as usize)?;
            flag::register(signal, control.stop.clone())?;
        }
        #[cfg(target_os = "linux")]
        super::strays::adopt()?;
        Ok(own)
    }

    /// Ends this process by the signal, if one has come.
    pub fn finish(self) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        super::strays::end_all()?;
        self.is_over.store(true, Ordering::SeqCst);
        match self.signal.load(Ordering::SeqCst) {
            0 => Ok(()),
            signal => low_level::emulate_default_handler(signal as i32),
        }
    }
}
