//! The colours of pictures and of terminals.

use std::fmt;

use anstyle::{Ansi256Color, AnsiColor};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const WHITE: Self = Self([255; 3]);
    pub const INK: Self = Self([0x1f, 0x24, 0x30]);
    pub const NIGHT: Self = Self([0; 3]);
    pub const ARCADE_BLUE: Self = Self([0x2f, 0x4b, 0xff]);
    pub const PELLET: Self = Self([0xff, 0xc8, 0xa0]);
    pub const GOLD: Self = Self([0xe8, 0xa0, 0x0c]);
    pub const YELLOW: Self = Self([0xff, 0xe0, 0x1b]);
    pub const GREEN: Self = Self([0x1a, 0x8a, 0x4a]);
    pub const RED: Self = Self([0xd6, 0x33, 0x3c]);
    pub const EMBER: Self = Self([0xf0, 0x78, 0x28]);
    pub const BLUE: Self = Self([0x1f, 0x62, 0xd6]);
    pub const BROWN: Self = Self([0xa0, 0x6a, 0x35]);
    pub const SLATE: Self = Self([0x55, 0x5c, 0x69]);

    /// From pale yellow at 0 to violet at 1. Dark text can be read on all of it.
    pub fn heat(share: f64) -> Self {
        const STOPS: [[f64; 3]; 4] = [
            [255.0, 247.0, 190.0],
            [253.0, 190.0, 100.0],
            [240.0, 120.0, 115.0],
            [165.0, 115.0, 205.0],
        ];
        let place = share.clamp(0.0, 1.0) * 3.0;
        let stop = (place as usize).min(2);
        let mix = |channel: usize| {
            STOPS[stop][channel]
                + (STOPS[stop + 1][channel] - STOPS[stop][channel]) * (place - stop as f64)
        };
        // `round` is a slow call, and these are not negative.
        Self(std::array::from_fn(|channel| (mix(channel) + 0.5) as u8))
    }

    /// The nearest of the 216 colours that every colour terminal has.
    pub fn in_terminal(self) -> anstyle::Color {
        let [red, green, blue] = self.0.map(|channel| (channel.saturating_sub(35) / 40).min(5));
        Ansi256Color(16 + 36 * red + 6 * green + blue).into()
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

/// What a mark in a cell is, which decides its colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Label,
    Start,
    Goal,
    Trail,
    /// A cell that an algorithm is working on.
    Active,
    /// Evidence against a claim, or a place that cannot be reached.
    Fault,
    /// What a check of a level found.
    Alarm,
    Pellet,
    PowerPellet,
    Cherry,
    Ghost,
    Item,
    /// A spring, a lift or a door.
    Device,
    Ladder,
    OneWay,
    Hazard,
    /// A platform's number.
    Number,
}

impl Role {
    pub(super) fn style(self) -> anstyle::Style {
        match self {
            Self::Label => anstyle::Style::new(),
            Self::Start => AnsiColor::BrightGreen.on_default().bold(),
            Self::Goal | Self::Fault | Self::Cherry => AnsiColor::BrightRed.on_default().bold(),
            Self::Active => AnsiColor::BrightYellow.on_default().bold(),
            Self::Alarm => AnsiColor::BrightWhite.on(AnsiColor::Red).bold(),
            Self::Trail => AnsiColor::BrightCyan.on_default().bold(),
            Self::Pellet | Self::PowerPellet => Rgb::PELLET.in_terminal().on_default(),
            Self::Ghost | Self::Device => AnsiColor::BrightMagenta.on_default().bold(),
            Self::Item => AnsiColor::BrightYellow.on_default(),
            Self::Ladder | Self::OneWay => AnsiColor::Yellow.on_default(),
            Self::Hazard => AnsiColor::Red.on_default(),
            Self::Number => anstyle::Style::new().invert().bold(),
        }
    }
}
