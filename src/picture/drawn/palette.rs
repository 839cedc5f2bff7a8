//! Finds the colours that the walls may have. They are those that meet others most, along a sample
//! of rows and columns.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::ink::Ink;
use crate::picture::pixels::{Color, Pixels, contrast, lightness};

const LINES: usize = 24;
/// Less is noise, or the next shade of a fill.
const LEAST_STEP: u8 = 12;
/// Colours that are closer are one ink.
const APART: u8 = 56;
const MOST_INKS: usize = 3;

/// The pixels of about one colour.
#[derive(Debug, Default, Clone, Copy)]
struct Shade {
    sums: [u64; 4],
    /// The heights of the steps that begin or end in it.
    steps: u64,
    pixels: u64,
}

impl Shade {
    fn color(&self) -> Color {
        self.sums.map(|sum| (sum / self.steps) as u8)
    }
}

/// Rows and columns at no regular distance, so that they do not keep step with a grid.
pub(super) fn sample(pixels: &Pixels) -> Vec<Vec<Color>> {
    const GOLDEN: f64 = 0.618_033_988_749_895;
    let width = pixels.size.width;
    let height = pixels.size.height;
    let places = |side: usize| {
        (1..=LINES).map(move |nth| ((nth as f64 * GOLDEN).fract() * side as f64) as usize)
    };
    let rows = places(height).map(|y| (0..width).map(|x| pixels.color(x, y)).collect());
    let columns = places(width).map(|x| (0..height).map(|y| pixels.color(x, y)).collect());
    rows.chain(columns).collect()
}

/// The likeliest first.
pub(super) fn inks(sample: &[Vec<Color>]) -> Vec<Ink> {
    let mut shades: Vec<_> = shades(sample).into_values().filter(|shade| shade.steps > 0).collect();
    let pixels: usize = sample.iter().map(Vec::len).sum();
    let Some(paper) = shades.iter().max_by_key(|shade| shade.pixels).map(Shade::color) else {
        return Vec::new();
    };
    shades.sort_by_key(|shade| Reverse(shade.steps));
    let mut leading: Vec<Shade> = Vec::new();
    for shade in shades.iter().take_while(|shade| 20 * shade.steps >= shades[0].steps) {
        match leading.iter_mut().find(|other| contrast(other.color(), shade.color()) < APART) {
            // Smoothing pales a thin line, so the purest shade is the ink's.
            Some(other)
                if 4 * shade.steps > other.steps
                    && contrast(shade.color(), paper) > contrast(other.color(), paper)
                    && other.color() != paper =>
            {
                *other =
                    Shade { sums: shade.color().map(|own| u64::from(own) * other.steps), ..*other };
            }
            Some(_) => {}
            None => leading.push(*shade),
        }
    }
    // Walls meet as much as their paper does, but cover less. Between equals, they are the darker.
    let likelihood = |shade: &Shade| {
        let thinness = 1.1 - shade.pixels as f64 / pixels as f64;
        (shade.steps as f64 * thinness * (2.0 - f64::from(lightness(shade.color())) / 765.0)) as u64
    };
    leading.sort_by_key(|shade| Reverse(likelihood(shade)));
    let mut colors: Vec<_> = leading.iter().take(MOST_INKS).map(Shade::color).collect();
    // Smoothed lines on fills have no one colour.
    let black = [0, 0, 0, 255];
    if colors.iter().all(|&color| contrast(color, black) > LEAST_STEP) {
        colors.push(black);
    }
    let paper_of = |ink: Color| {
        let others = shades.iter().filter(|shade| contrast(shade.color(), ink) > 2 * LEAST_STEP);
        others.max_by_key(|shade| shade.pixels).map(Shade::color)
    };
    colors.into_iter().filter_map(|color| Some(Ink::new(color, paper_of(color)?, sample))).collect()
}

fn shades(sample: &[Vec<Color>]) -> BTreeMap<Color, Shade> {
    let mut shades = BTreeMap::<Color, Shade>::new();
    let key = |color: Color| color.map(|channel| channel >> 4);
    for line in sample {
        for run in line.chunk_by(|&a, &b| key(a) == key(b)) {
            shades.entry(key(run[0])).or_default().pixels += run.len() as u64;
        }
        let mut at = 0;
        while at + 1 < line.len() {
            let from = line[at];
            // A smoothed edge takes some pixels to arrive.
            let rises = |pair: &&[Color]| {
                contrast(from, pair[1]) >= contrast(from, pair[0]).saturating_add(LEAST_STEP / 2)
                    && pair[0] != pair[1]
            };
            let len = line[at..].windows(2).take(8).take_while(rises).count();
            let to = line[at + len];
            let height = u64::from(contrast(from, to));
            if height >= LEAST_STEP.into() {
                for color in [from, to] {
                    let shade = shades.entry(key(color)).or_default();
                    shade.steps += height;
                    shade
                        .sums
                        .iter_mut()
                        .zip(color)
                        .for_each(|(sum, own)| *sum += height * u64::from(own));
                }
            }
            at += len.max(1);
        }
    }
    shades
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::drawn::sketch::{BLACK, MAZE, Sketch, WHITE};

    #[test]
    fn the_likeliest_ink_is_the_colour_of_the_thin_lines() {
        let likeliest = |sketch: Sketch| inks(&sample(&sketch.pixels))[0].color;
        assert_eq!(likeliest(Sketch::thin(MAZE)), BLACK);
        assert_eq!(likeliest(Sketch::thin(MAZE).inverted()), WHITE);
    }

    #[test]
    fn a_blank_picture_has_no_ink() {
        assert!(inks(&[vec![WHITE; 9], vec![WHITE; 9]]).is_empty());
    }
}
