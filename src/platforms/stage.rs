//! One moment of a flight, as the sweep finds it and the tracer reads it.

use super::span::Span;

/// Where the body can be at one moment of a flight.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stage {
    pub span: Span,
    /// The stretch that it stayed in since the stage before.
    pub room: Span,
    pub y: f64,
    /// Since its leg began. In a dash it is the time that walking as far would take.
    pub time: f64,
    /// The stage before; the first stage of a leg names itself.
    pub parent: usize,
}
