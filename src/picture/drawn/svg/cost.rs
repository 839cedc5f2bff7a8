//! Refuses an SVG that asks for far more work than its length suggests.
//!
//! resvg limits the depth of a file and stops at a million elements, which takes it seconds. So the
//! work is counted first: once before the references are followed, and once before painting.

use std::collections::BTreeMap;

use resvg::tiny_skia::{self, Rect, Transform};
use resvg::usvg::{Group, Node, Paint, Path, Stroke, Tree};
use roxmltree::{Document, Node as Element};

use crate::input::{Problem, ReadError};
use crate::maze::Size;
use crate::support::limits::{self, MAX_SVG_NESTING};

/// So many bytes of attributes take about the memory of one element.
const BYTES_AN_ELEMENT: usize = 64;

// What each thing costs, in pixels of a plain fill. They are timings of resvg 0.51, rounded.
/// A pixel of a layer, a gradient or a pattern.
const BLENDED: f32 = 8.0;
/// A pixel along an outline.
const EDGE: f32 = 32.0;
/// An element or a dash, however small.
const PIECE: f32 = 3000.0;

struct Exhausted;

/// What is left to spend.
struct Budget(f64);

impl Budget {
    fn spend(&mut self, cost: f32) -> Result<(), Exhausted> {
        self.0 -= f64::from(cost);
        if self.0 >= 0.0 { Ok(()) } else { Err(Exhausted) }
    }
}

/// Counts the elements that the file would have if each reference were written out.
pub(super) fn check_references(document: &Document<'_>, file_len: usize) -> Result<(), ReadError> {
    let most = limits::most_svg_elements(file_len);
    let ids = document.descendants().filter_map(|node| Some((node.attribute("id")?, node)));
    let sheets = document.descendants().filter(|node| node.tag_name().name() == "style");
    let rules = sheets.filter_map(|sheet| sheet.text()).flat_map(|text| text.split('}'));
    let mut unfolder = Unfolder {
        // The first of a name is the one that counts.
        by_id: ids.rev().collect(),
        rules: rules
            .filter(|rule| rule.contains("url("))
            .filter_map(|own| own.split_once('{'))
            .collect(),
        trail: Vec::new(),
        budget: Budget(most as f64),
    };
    unfolder.visit(document.root_element(), &[]).map_err(|Exhausted| {
        ReadError::Refused(Problem::new(format!(
            "with its references written out, the SVG is over the limit of {most} elements, \
             {MAX_SVG_NESTING} deep; save it as PNG"
        )))
    })
}

struct Unfolder<'a> {
    by_id: BTreeMap<&'a str, Element<'a, 'a>>,
    /// The selector and the declarations of each rule that refers to something.
    rules: Vec<(&'a str, &'a str)>,
    /// From the root to the element in hand.
    trail: Vec<Element<'a, 'a>>,
    budget: Budget,
}

impl<'a> Unfolder<'a> {
    /// `patterns` are those that it may inherit as its paint.
    fn visit(
        &mut self,
        element: Element<'a, 'a>,
        patterns: &[Element<'a, 'a>],
    ) -> Result<(), Exhausted> {
        let bytes: usize = element.attributes().map(|own| own.value().len()).sum();
        self.budget.spend((1 + bytes / BYTES_AN_ELEMENT) as f32)?;
        if self.trail.contains(&element) {
            return Ok(());
        } else if self.trail.len() > MAX_SVG_NESTING {
            return Err(Exhausted);
        }
        let is_pattern = |target: &Element<'_, '_>| target.tag_name().name() == "pattern";
        let (mut inherited, mut parts): (Vec<_>, Vec<_>) =
            self.targets(element).into_iter().partition(is_pattern);
        inherited.extend(patterns);
        parts.extend(element.children().filter(Element::is_element));
        self.trail.push(element);
        for &part in &parts {
            self.visit(part, &inherited)?;
        }
        if element.first_element_child().is_none() {
            inherited.iter().try_for_each(|&pattern| self.visit(pattern, &[]))?;
        }
        self.trail.pop();
        Ok(())
    }

    /// The elements that it refers to and that may be copied. A rule is taken to apply if it names it.
    fn targets(&self, element: Element<'a, 'a>) -> Vec<Element<'a, 'a>> {
        let own = ["class", "id"].into_iter().filter_map(|name| element.attribute(name));
        let names = own.flat_map(str::split_whitespace).chain([element.tag_name().name(), "*"]);
        let applies = |selector: &str| {
            let mut words =
                selector.split(|own: char| own.is_whitespace() || ".#,>+:[".contains(own));
            selector.contains('[') || words.any(|word| names.clone().any(|name| name == word))
        };
        let rules = self.rules.iter().filter(|rule| applies(rule.0)).map(|rule| rule.1);
        let values = element.attributes().map(|own| own.value()).chain(rules);
        let urls = values.flat_map(|value| value.split("url(").skip(1));
        let links = element.attributes().filter(|own| own.name() == "href").map(|own| own.value());
        let id_in = |text: &'a str| text.split_once('#')?.1.split([')', '\'', '"', ' ']).next();
        let targets = urls.chain(links).filter_map(|text| self.by_id.get(id_in(text)?));
        targets.copied().filter(|target| !target.tag_name().name().ends_with("Gradient")).collect()
    }
}

/// Counts the pixels that painting would touch.
pub(super) fn check_painting(
    tree: &Tree,
    transform: Transform,
    size: Size,
    file_len: usize,
) -> Result<(), ReadError> {
    let most = limits::most_svg_pixels(file_len);
    let mut budget = Budget(most as f64);
    let canvas = Canvas { transform, sides: [size.width as f32, size.height as f32] };
    canvas.group(tree.root(), &mut budget).map_err(|Exhausted| {
        ReadError::Refused(Problem::new(format!(
            "the shapes, dashes, patterns and layers of the SVG are over the limit of {most} \
             pixels painted; save it as PNG"
        )))
    })
}

/// What is painted on, as a group sees it.
#[derive(Clone, Copy)]
struct Canvas {
    transform: Transform,
    sides: [f32; 2],
}

impl Canvas {
    fn moved(self, by: Transform) -> Self {
        Self { transform: self.transform.pre_concat(by), ..self }
    }

    /// The most pixels that a unit takes.
    fn scale(self) -> f32 {
        let (wide, high) = self.transform.get_scale();
        wide.max(high)
    }

    fn area(self, bounds: Rect) -> f32 {
        let [width, height] = self.sides;
        let covered = |own: Rect| own.width().min(width) * own.height().min(height);
        bounds.transform(self.transform).map_or(0.0, covered)
    }

    fn group(self, group: &Group, budget: &mut Budget) -> Result<(), Exhausted> {
        let canvas = self.moved(group.transform());
        if group.should_isolate() {
            let bounds = group.layer_bounding_box().map(|own| own.to_rect());
            let layer = BLENDED * bounds.map_or(0.0, |bounds| canvas.area(bounds));
            budget.spend(layer)?;
            for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
                budget.spend(layer)?;
                canvas.moved(clip.transform()).group(clip.root(), budget)?;
            }
            for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
                budget.spend(layer)?;
                canvas.group(mask.root(), budget)?;
            }
        }
        group.children().iter().try_for_each(|child| {
            budget.spend(PIECE)?;
            match child {
                Node::Group(inner) => canvas.group(inner, budget),
                Node::Path(path) => canvas.path(path, budget),
                Node::Image(_) | Node::Text(_) => Ok(()),
            }
        })
    }

    fn path(self, path: &Path, budget: &mut Budget) -> Result<(), Exhausted> {
        let longest = self.sides[0] + self.sides[1];
        let visible: f32 = steps(path.data()).map(|len| (len * self.scale()).min(longest)).sum();
        budget.spend(EDGE * visible)?;
        if let Some(fill) = path.fill() {
            self.paint(fill.paint(), self.area(path.data().bounds()), budget)?;
        }
        let Some(stroke) = path.stroke() else { return Ok(()) };
        let width = (stroke.width().get() * self.scale()).min(longest);
        let ends = dashes(path, stroke) + path.data().len() as f32;
        budget.spend(dashes(path, stroke) * PIECE + ends * EDGE * width)?;
        self.paint(stroke.paint(), (visible + width) * width, budget)
    }

    fn paint(self, paint: &Paint, area: f32, budget: &mut Budget) -> Result<(), Exhausted> {
        let area = area.min(self.sides[0] * self.sides[1]);
        budget.spend(if matches!(paint, Paint::Color(_)) { area } else { BLENDED * area })?;
        let Paint::Pattern(pattern) = paint else { return Ok(()) };
        // Its whole tile is painted, however little of it shows.
        let scale = self.moved(pattern.transform()).scale();
        let sides = [pattern.rect().width(), pattern.rect().height()].map(|side| side * scale);
        budget.spend(BLENDED * sides[0] * sides[1])?;
        Self { transform: Transform::from_scale(scale, scale), sides }.group(pattern.root(), budget)
    }
}

/// The lengths of a path's lines, and of those between the points that bend its curves.
fn steps(path: &tiny_skia::Path) -> impl Iterator<Item = f32> {
    let mut at = tiny_skia::Point::zero();
    let mut start = at;
    path.segments().map(move |segment| {
        let mut go = |to| std::mem::replace(&mut at, to).distance(to);
        match segment {
            tiny_skia::PathSegment::MoveTo(to) => {
                at = to;
                start = to;
                0.0
            }
            tiny_skia::PathSegment::LineTo(to) => go(to),
            tiny_skia::PathSegment::QuadTo(bend, to) => go(bend) + go(to),
            tiny_skia::PathSegment::CubicTo(first, second, to) => go(first) + go(second) + go(to),
            tiny_skia::PathSegment::Close => go(start),
        }
    })
}

fn dashes(path: &Path, stroke: &Stroke) -> f32 {
    let Some(dashes_and_gaps) = stroke.dasharray() else { return 0.0 };
    let periods = steps(path.data()).sum::<f32>() / dashes_and_gaps.iter().sum::<f32>();
    periods * (dashes_and_gaps.len() / 2) as f32
}
