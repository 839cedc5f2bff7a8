//! What can be wrong with the numbers of a shaped maze.

use crate::maze::grid::{UNDER, is_crossing, sides_in_use};
use crate::maze::{Cell, Grid, Shape, Way, Ways};
use crate::support::text::listed;

#[derive(Clone, Copy)]
enum Fault {
    NoSuchWay(Way),
    NotStraight,
    CrossingInBorder,
    OneSided { way: Way, next: Cell, back: Way },
}

/// Each cell that is at fault, with a way to make its message. `written` is what the file says.
pub(super) fn faults<'a>(
    grid: &'a Grid,
    numbers: &'a [Ways],
    written: &'a [Ways],
) -> impl Iterator<Item = (Cell, impl Fn() -> String)> {
    grid.cells().zip(numbers).filter_map(move |(cell, &number)| {
        let fault = fault_of(grid, numbers, cell, number)?;
        Some((cell, move || describe(grid, written, cell, fault)))
    })
}

#[inline]
fn fault_of(grid: &Grid, numbers: &[Ways], cell: Cell, number: Ways) -> Option<Fault> {
    let tiling = grid.tiling();
    let is_weave = grid.shape() == Shape::Weave;
    let ways = tiling.ways(cell);
    let sides = |number| if is_weave { sides_in_use(number) } else { number };
    if let Some(way) = (number & !if is_weave { ways | UNDER } else { ways }).iter().next() {
        return Some(Fault::NoSuchWay(way));
    }
    if is_weave && number.has(UNDER) && !is_crossing(number) {
        return Some(Fault::NotStraight);
    }
    sides(number).iter().find_map(|way| match tiling.beyond(cell, way) {
        Some((next, back)) => (!sides(numbers[grid.index(next)]).has(back))
            .then_some(Fault::OneSided { way, next, back }),
        None => (is_weave && number.has(UNDER)).then_some(Fault::CrossingInBorder),
    })
}

fn describe(grid: &Grid, written: &[Ways], cell: Cell, fault: Fault) -> String {
    let tiling = grid.tiling();
    let named = |cell: Cell| {
        let region = tiling.region(cell).map(|region| format!(" {region}")).unwrap_or_default();
        format!("{cell}{region} = {}", written[grid.index(cell)].bits())
    };
    match fault {
        Fault::NoSuchWay(way) => {
            let own = tiling.ways(cell).iter().map(|way| {
                let name = tiling.way_name(cell, way);
                format!("{} {}", name.split(" (").next().unwrap_or_default(), way.bit())
            });
            let under =
                if grid.shape() == Shape::Weave { ", and 16 for a passage underneath" } else { "" };
            format!(
                "cell {} has the bit {}, which it cannot have; it is a sum of {}{under}",
                named(cell),
                way.bit(),
                listed(own, ", ", 16)
            )
        }
        Fault::NotStraight => format!(
            "cell {} has a passage underneath, but is not straight; only 21 and 26 can be crossed",
            named(cell)
        ),
        Fault::CrossingInBorder => format!(
            "cell {} has a passage underneath, which a cell of the border cannot have",
            named(cell)
        ),
        Fault::OneSided { way, next, back } => format!(
            "one-sided link: cell {} links {} to {}, which does not link {}; open or close both sides",
            named(cell),
            tiling.way_name(cell, way),
            named(next),
            tiling.way_name(next, back)
        ),
    }
}
