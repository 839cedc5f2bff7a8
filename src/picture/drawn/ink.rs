//! Which pixels are of the walls' ink.
//!
//! A dark fill may be as near to the ink as a smoothed thin line is, so no one threshold serves. A
//! pixel counts if it is very near, or if it lies in a thin line of ink mixed with what is beside it.

use crate::picture::pixels::{Color, Pixels, contrast, lightness};
use crate::support::bit_grid::BitGrid;

/// A thin line's sides are looked for this far away.
const REACH: usize = 2;
/// How far a smoothed pixel's colour may be from a true mix. The green of a start's disc is 80 from
/// a mix of our own ink and white, and the colours of a JPEG stray by about 25.
const MOST_TINT: i64 = 40;
/// A quarter of black on the book's greens moves a colour further than this from any mix of them.
const LEAST_SHADE: f64 = 20.0;
const SOLID: u8 = 1;
const THIN: u8 = 2;

#[derive(Debug, Clone, Copy)]
pub(super) struct Ink {
    pub color: Color,
    /// The commonest other colour.
    pub paper: Color,
    /// How far the lightest paper is from it.
    pub contrast: u8,
}

impl Ink {
    pub fn new(color: Color, paper: Color, sample: &[Vec<Color>]) -> Self {
        let mut distances: Vec<_> =
            sample.iter().flatten().step_by(7).map(|&own| contrast(own, color)).collect();
        let nth = distances.len() * 9 / 10;
        Self {
            color,
            paper,
            contrast: contrast(color, paper).max(*distances.select_nth_unstable(nth).1),
        }
    }

    pub fn is_dark(&self) -> bool {
        lightness(self.color) < lightness(self.paper)
    }

    /// Whether it is the transparent ground of a picture that is otherwise opaque.
    pub fn is_unpainted(&self) -> bool {
        self.color[3] < 128 && self.paper[3] == 255
    }

    pub fn is_like(&self, color: Color) -> bool {
        contrast(color, self.color) <= self.tolerance()
    }

    /// Whether its paper is of about that colour.
    pub fn is_on(&self, color: Color) -> bool {
        contrast(color, self.paper) <= self.tolerance()
    }

    /// Colours that are no further apart count as one.
    pub fn tolerance(&self) -> u8 {
        self.contrast / 4
    }

    pub fn mask(&self, pixels: &Pixels) -> BitGrid {
        let mut distances = Distances::new(self, pixels);
        let mut mask = BitGrid::new(pixels.size);
        let mut kinds = vec![0; pixels.size.width];
        for y in 0..pixels.size.height {
            let Some(rows) = distances.around(y) else {
                mask.repeat_row(y);
                continue;
            };
            self.classify(rows, &mut kinds);
            let mut x = 0;
            while let Some(ahead) = memchr::memchr(THIN, &kinds[x..]) {
                x += ahead;
                kinds[x] = self.is_mixed_in(pixels, x, y).into();
            }
            mask.pack_row(y, &kinds, |kind| kind == SOLID);
        }
        mask
    }

    /// Whether a colour is mostly ink, and so much nearer to it than two fills that it is no blend of them.
    pub fn is_core(&self, own: Color, [one, other]: [Color; 2]) -> bool {
        let from_ink = |color| contrast(color, self.color);
        // A JPEG darkens the edge of a dark fill a little.
        let most = from_ink(one).min(from_ink(other)).min(self.contrast / 2) / 8 * 7;
        let is_between = |nth: usize| own[nth].cmp(&one[nth]) != own[nth].cmp(&other[nth]);
        from_ink(own) < most && !(0..3).all(is_between)
    }

    /// Whether a colour is no mix of two fills, but has some of the ink in it.
    pub fn shades(&self, own: Color, [one, other]: [Color; 2]) -> bool {
        // A seam between fills lets the background through, which also takes their colour away.
        if own[3] < one[3].min(other[3]) {
            return false;
        }
        let minus = |a: [f64; 4], b: [f64; 4]| std::array::from_fn(|nth| a[nth] - b[nth]);
        let dot = |a: [f64; 4], b: [f64; 4]| (0..4).map(|nth| a[nth] * b[nth]).sum::<f64>();
        let [own, one, other, ink] =
            [own, one, other, self.color].map(|color| color.map(f64::from));
        let between = minus(other, one);
        let share =
            (dot(minus(own, one), between) / dot(between, between).max(1.0)).clamp(0.0, 1.0);
        let mix = std::array::from_fn(|nth| one[nth] + share * between[nth]);
        let tint = minus(own, mix);
        dot(tint, tint) > LEAST_SHADE.powi(2) && dot(tint, minus(ink, mix)) > 0.0
    }

    /// Marks the pixels of the middle row as `SOLID`, `THIN` or neither.
    // Inlined, or with a branch, the loop is not vectorised and takes longer than all the rest.
    #[inline(never)]
    fn classify(self, rows: [&[u8]; 2 * REACH + 1], kinds: &mut [u8]) {
        let width = kinds.len();
        let solid = self.tolerance();
        let least_depth = solid / 2;
        let from = |row: usize, x: usize| &rows[row][x..][..width];
        let far_up = from(0, REACH);
        let up = from(1, REACH);
        let own = from(2, REACH);
        let down = from(3, REACH);
        let far_down = from(4, REACH);
        let far_left = from(REACH, 0);
        let left = from(REACH, 1);
        let right = from(REACH, 3);
        let far_right = from(REACH, 4);
        let is_dip = |own: u8, [before, after]: [u8; 2]| {
            // Two fills may meet under a line, which is then mixed with some of each.
            let nearer = before.min(after);
            let step = before.abs_diff(after);
            let side = nearer + step / 4 + step / 8;
            (nearer.saturating_sub(own) > least_depth)
                & (side.saturating_sub(own) > side / 4 + side / 16)
        };
        for x in 0..width {
            let level = [far_left[x].max(left[x]), right[x].max(far_right[x])];
            let upright = [far_up[x].max(up[x]), down[x].max(far_down[x])];
            let is_solid = own[x] <= solid;
            let is_thin = is_dip(own[x], level) | is_dip(own[x], upright);
            kinds[x] = u8::from(is_solid) * SOLID + u8::from(is_thin & !is_solid) * THIN;
        }
    }

    /// Whether a pixel is a mix of the ink and a colour beside it, and not a line of another colour.
    fn is_mixed_in(&self, pixels: &Pixels, x: usize, y: usize) -> bool {
        let from_ink = |x, y| -> [i32; 4] {
            let color = pixels.color(x, y);
            std::array::from_fn(|channel| {
                i32::from(color[channel]) - i32::from(self.color[channel])
            })
        };
        let dot = |a: [i32; 4], b: [i32; 4]| {
            i64::from((0..4).map(|channel| a[channel] * b[channel]).sum::<i32>())
        };
        let own = from_ink(x, y);
        let [right, below, left, above] = [
            (x + REACH, y),
            (x, y + REACH),
            (x.saturating_sub(REACH), y),
            (x, y.saturating_sub(REACH)),
        ]
        .map(|(x, y)| from_ink(x, y));
        // Where blue meets orange, smoothing leaves a grey that is nearer to black than either.
        let is_blend = |[a, b]: [[i32; 4]; 2]| {
            let distance = |color: [i32; 4]| color.map(i32::abs).into_iter().max();
            distance(own) < distance(a).min(distance(b))
                && (0..4).all(|nth| (own[nth] - a[nth]) * (own[nth] - b[nth]) <= 0)
                && (a[3] == b[3] || (own[3] - a[3]) * (own[3] - b[3]) < 0)
        };
        if is_blend([left, right]) || is_blend([above, below]) {
            return false;
        }
        // Under a line, two fills may meet.
        let mean = |a: [i32; 4], b: [i32; 4]| std::array::from_fn(|nth| a[nth].midpoint(b[nth]));
        [right, below, left, above, mean(left, right), mean(above, below)].into_iter().any(
            |other| {
                let length = dot(other, other);
                let along = dot(own, other);
                // Seen from the other colour, it lies within 16 degrees of the ink, and a sixteenth of
                // the way there.
                let depth = length - 2 * along + dot(own, own);
                let towards = length - along;
                let aside = depth * length - towards * towards;
                16 * towards > length
                    && 13 * aside <= depth * length
                    && aside <= MOST_TINT.pow(2) * length
            },
        )
    }

    /// The least and the most that each of a picture's channels may be in this ink. It may have been
    /// paled by smoothing, so what lies further from the paper in the same direction is ink too.
    fn bounds(&self, channels: usize) -> Vec<[u8; 2]> {
        let alpha = self.color[3];
        let own = |channel: usize| {
            (f64::from(self.color[channel]) * 255.0 / f64::from(alpha.max(1))).min(255.0)
        };
        let away = |channel: usize| {
            if self.paper[3] < 255 { 0.0 } else { own(channel) - f64::from(self.paper[channel]) }
        };
        let room = |channel: usize| if away(channel) > 0.0 { 255.0 - own(channel) } else { own(channel) } / away(channel).abs();
        let further =
            (0..3).filter(|&channel| away(channel).abs() > 16.0).map(room).fold(2.0, f64::min);
        let bounds = |channel: usize| {
            let [near, far] =
                [0.0, further].map(|share| (own(channel) + share * away(channel)) as u8);
            if alpha < 16 { [0, 255] } else { [near.min(far), near.max(far)] }
        };
        let opacity = if alpha < 16 { [0, alpha] } else { [alpha, 255] };
        let colors = (0..if channels > 2 { 3 } else { 1 }).map(bounds);
        colors.chain([opacity]).take(channels).collect()
    }
}

/// How far each pixel is from the ink, for a few rows at a time. Beyond the picture lies paper.
struct Distances<'a> {
    pixels: &'a Pixels,
    paper: u8,
    /// For each byte of a row.
    least: Vec<u8>,
    most: Vec<u8>,
    by_channel: Vec<u8>,
    of_three: Vec<u8>,
    /// From the highest, each with a margin.
    rows: [Vec<u8>; 2 * REACH + 1],
    /// How many rows running have had the same pixels as the one before.
    repeats: usize,
}

impl<'a> Distances<'a> {
    fn new(ink: &Ink, pixels: &'a Pixels) -> Self {
        let bounds = ink.bounds(pixels.channels);
        let width = pixels.size.width;
        let [least, most] =
            [0, 1].map(|end| bounds.iter().map(|own| own[end]).collect::<Vec<_>>().repeat(width));
        let rows = std::array::from_fn(|_| vec![ink.contrast; width + 2 * REACH]);
        let mut distances = Self {
            pixels,
            paper: ink.contrast,
            by_channel: least.clone(),
            of_three: least.clone(),
            least,
            most,
            rows,
            repeats: 0,
        };
        (0..REACH).for_each(|y| distances.add(y));
        distances
    }

    /// To be asked for each row in turn. `None` if the pixels around it are those around the last.
    fn around(&mut self, y: usize) -> Option<[&[u8]; 2 * REACH + 1]> {
        self.add(y + REACH);
        (self.repeats < self.rows.len()).then(|| self.rows.each_ref().map(Vec::as_slice))
    }

    fn add(&mut self, y: usize) {
        self.rows.rotate_left(1);
        let [.., above, row] = &mut self.rows;
        let bytes = self.pixels.row(y);
        if y > 0 && bytes.is_some() && self.pixels.row(y - 1) == bytes {
            self.repeats += 1;
            return row.copy_from_slice(above);
        }
        self.repeats = 0;
        let Some(bytes) = bytes else { return row.fill(self.paper) };
        let bounds = self.least.iter().zip(&self.most);
        for ((distance, &byte), (&least, &most)) in
            self.by_channel.iter_mut().zip(bytes).zip(bounds)
        {
            *distance = least.saturating_sub(byte) | byte.saturating_sub(most);
        }
        let row = &mut row[REACH..];
        match self.pixels.channels {
            1 => largest_of_each::<1>(&self.by_channel, row),
            2 => largest_of_each::<2>(&self.by_channel, row),
            3 => largest_of_each_three(&self.by_channel, &mut self.of_three, row),
            _ => largest_of_each::<4>(&self.by_channel, row),
        }
    }
}

fn largest_of_each<const CHANNELS: usize>(bytes: &[u8], largest: &mut [u8]) {
    for (largest, pixel) in largest.iter_mut().zip(bytes.as_chunks::<CHANNELS>().0) {
        *largest = pixel.iter().copied().fold(0, u8::max);
    }
}

/// Vector instructions cannot step by three. So every byte is held against the next two, and a
/// third of the results are kept.
fn largest_of_each_three(bytes: &[u8], scratch: &mut [u8], largest: &mut [u8]) {
    let threes = bytes.iter().zip(&bytes[1..]).zip(&bytes[2..]);
    for (own, ((&first, &second), &third)) in scratch.iter_mut().zip(threes) {
        *own = first.max(second).max(third);
    }
    for (largest, pixel) in largest.iter_mut().zip(scratch.as_chunks::<3>().0) {
        *largest = pixel[0];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Size;
    use crate::picture::drawn::sketch::{BLACK, WHITE};

    const INK: Ink = Ink { color: BLACK, paper: WHITE, contrast: 255 };
    const GREY: Color = [128, 128, 128, 255];
    const GREEN: Color = [0, 128, 0, 255];

    /// Which of some upright stripes, a pixel wide each, are ink.
    fn inked(stripes: &[Color]) -> Vec<usize> {
        let size = Size::new(stripes.len(), 9);
        let mask =
            INK.mask(&Pixels { size, channels: 4, bytes: stripes.concat().repeat(size.height) });
        (0..size.width).filter(|&x| mask.get(x, 4)).collect()
    }

    #[test]
    fn a_thin_line_is_ink_if_it_is_smoothed_but_not_if_it_is_coloured() {
        assert_eq!(inked(&[WHITE, WHITE, GREY, GREY, WHITE, WHITE]), [2, 3]);
        assert_eq!(inked(&[WHITE, WHITE, [26, 140, 70, 255], WHITE, WHITE]), [0; 0]);
    }

    #[test]
    fn a_dark_fill_is_no_ink() {
        assert_eq!(inked(&[GREEN, GREEN, GREEN, BLACK, GREEN, GREEN, GREEN]), [3]);
    }

    #[test]
    fn grey_between_two_fills_has_ink_in_it_and_their_mix_has_none() {
        assert!(INK.shades([150, 150, 150, 255], [GREEN, WHITE]));
        assert!(!INK.shades([128, 192, 128, 255], [GREEN, WHITE]));
    }
}
