//! Paints an SVG, without its text and without any picture that it refers to.

mod cost;

use std::fmt::Display;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, ImageHrefResolver, Resolvers, Tree};

use crate::input::{Problem, ReadError, xml};
use crate::maze::Size;
use crate::picture::decode::check_size;
use crate::picture::pixels::Pixels;
use crate::support::limits::{self, MAX_SVG_NESTING};

/// An SVG is painted with its longer side at about this many pixels, unless its file is large.
const SIDE: f32 = 2400.0;
/// Fewer bytes than this cannot draw anything in a further pixel along that side.
const BYTES_A_PIXEL: usize = 20;
/// Arrowheads are no walls, and one within another multiplies the work.
const NO_MARKERS: &str =
    "* { marker-start: none !important; marker-mid: none !important; marker-end: none !important }";

pub fn paint(bytes: &[u8]) -> Result<Pixels, ReadError> {
    let tree = parse(bytes)?;
    // There is no bound on the time that they take.
    if !tree.filters().is_empty() {
        let message = "the SVG has filters, which are not painted; save it as PNG";
        return Err(Problem::new(message).into());
    }
    let size_at = |scale: f32| {
        let [width, height] =
            [tree.size().width(), tree.size().height()].map(|side| (side * scale).ceil() as usize);
        Size::new(width, height)
    };
    check_size(size_at(1.0))?;
    let longer = tree.size().width().max(tree.size().height());
    let most = (2.0 * SIDE).max((bytes.len() / BYTES_A_PIXEL) as f32);
    // A whole number keeps sharp edges sharp.
    let scale = (SIDE / longer).floor().max(1.0).min(most / longer);
    let size = size_at(scale);
    let transform = Transform::from_scale(scale, scale);
    check_size(size)?;
    cost::check_painting(&tree, transform, size, bytes.len())?;
    limits::reserve(&mut Vec::<[u8; 4]>::new(), size.area())?;
    let mut pixmap = Pixmap::new(size.width as u32, size.height as u32)
        .ok_or_else(|| Problem::new(format!("an SVG of {size} cannot be painted")))?;
    resvg::render(&tree, transform, &mut pixmap.as_mut());
    Ok(Pixels { size, channels: 4, bytes: pixmap.take_demultiplied() })
}

fn parse(bytes: &[u8]) -> Result<Tree, ReadError> {
    fn blame(error: impl Display) -> Problem {
        Problem::new(format!("bad SVG: {error}"))
    }
    let text = str::from_utf8(bytes).map_err(blame)?;
    let document = xml::parse(text, "SVG")?;
    cost::check_references(&document, bytes.len())?;
    let has_markers = document.descendants().any(|node| node.tag_name().name() == "marker");
    let options = usvg::Options {
        max_depth: MAX_SVG_NESTING as u32,
        style_sheet: has_markers.then(|| NO_MARKERS.into()),
        ..usvg::Options::default()
    };
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    Ok(Tree::from_xmltree(&document, &options, &Resolvers { image_href }).map_err(blame)?)
}
