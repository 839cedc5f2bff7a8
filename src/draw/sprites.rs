//! What stands in a cell of a picture: ends, items, labels and evidence.

use unicode_width::UnicodeWidthStr;

use super::frame::Frame;
use super::marks::{ACTIVE_MARKS, Mark, TRAIL_MARKS};
use super::palette::{Rgb, Role};
use super::surface::{COLUMN_WIDTH, Pen, Point, Surface};

#[derive(Clone, Copy)]
pub(super) struct Sprites<'a> {
    pub frame: &'a Frame,
    /// The side of the square that a mark may fill, in pixels.
    pub side: f64,
    /// The display width of the widest mark.
    pub widest: usize,
}

impl Sprites<'_> {
    pub fn trail_pen(&self) -> Pen {
        let color = if self.frame.is_arcade { Rgb::YELLOW } else { Rgb::BLUE };
        Pen { color, width: (self.side / 6.0).max(1.0), is_round: true }
    }

    pub fn paint(
        &self,
        surface: &mut dyn Surface,
        Mark { text, role }: Mark<'_>,
        centre: Point,
        is_heated: bool,
    ) {
        let (Self { frame, side, .. }, (x, y)) = (*self, centre);
        // Short labels share one size. A long one shrinks to fit, without shrinking the rest.
        let shared = if matches!(&*text, "S" | "G") { 1 } else { self.widest.clamp(1, 5) };
        let columns = text.width().max(shared) as f64;
        let font = (0.5 * side).min(0.72 * side / (COLUMN_WIDTH * columns));
        let mut badge = |color: Rgb, ink: Rgb| {
            surface.disc(color, centre, 0.4 * side);
            surface.text(ink, centre, font, &text);
        };
        match role {
            Role::Start if frame.is_arcade && text == "S" => {
                surface.disc(Rgb::YELLOW, centre, 0.38 * side);
                surface.polygon(
                    Rgb::NIGHT,
                    &[centre, (x + 0.4 * side, y - 0.26 * side), (x + 0.4 * side, y + 0.26 * side)],
                );
            }
            Role::Start => badge(Rgb::GREEN, Rgb::WHITE),
            Role::Goal | Role::Fault => badge(Rgb::RED, Rgb::WHITE),
            Role::Trail if TRAIL_MARKS.contains(&&*text) => {}
            Role::Trail => badge(self.trail_pen().color, frame.background()),
            Role::Pellet | Role::PowerPellet => {
                let color = if frame.is_arcade { Rgb::PELLET } else { Rgb::GOLD };
                surface.disc(color, centre, if role == Role::Pellet { 0.09 } else { 0.26 } * side);
            }
            Role::Active if ACTIVE_MARKS.contains(&&*text) => {
                surface.disc(Rgb::EMBER, centre, 0.3 * side);
            }
            Role::Hazard | Role::Active => badge(Rgb::EMBER, Rgb::WHITE),
            Role::Cherry => surface.disc(Rgb::RED, centre, 0.24 * side),
            Role::Item => surface.disc(Rgb::GOLD, centre, 0.22 * side),
            Role::Ghost => {
                let hem = [
                    (-0.32, 0.0),
                    (-0.32, 0.34),
                    (-0.16, 0.2),
                    (0.0, 0.34),
                    (0.16, 0.2),
                    (0.32, 0.34),
                    (0.32, 0.0),
                ];
                surface.disc(Rgb::RED, (x, y - 0.03 * side), 0.32 * side);
                surface.polygon(Rgb::RED, &hem.map(|(dx, dy)| (x + dx * side, y + dy * side)));
                for dx in [-0.12, 0.12] {
                    surface.disc(Rgb::WHITE, (x + dx * side, y - 0.07 * side), 0.08 * side);
                }
            }
            _ => surface.text(if is_heated { Rgb::INK } else { frame.ink() }, centre, font, &text),
        }
    }
}
