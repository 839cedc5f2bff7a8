//! The tables of every report. Their names, columns and order are a contract.
//!
//! Each begins with `map`, the number of the map in the input, so that the dumps of different
//! tools load into one database and join there.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Type {
    Integer,
    Real,
    Text,
    /// A real number or none.
    OptionalReal,
    /// An integer or none.
    OptionalInteger,
}

use Type::{Integer, OptionalInteger, OptionalReal, Real, Text};

#[derive(Debug)]
pub(crate) struct Table {
    pub name: &'static str,
    pub columns: &'static [(&'static str, Type)],
    /// SQL for its keys.
    pub keys: &'static [&'static str],
    /// The columns, after `map`, of each index besides the primary key.
    pub indexes: &'static [&'static str],
    /// More than one tool writes it.
    pub is_shared: bool,
}

const fn table(
    name: &'static str,
    columns: &'static [(&'static str, Type)],
    keys: &'static [&'static str],
    indexes: &'static [&'static str],
) -> Table {
    Table { name, columns, keys, indexes, is_shared: false }
}

const MAP: (&str, Type) = ("map", Integer);

pub(crate) static ITEMS: Table = Table {
    is_shared: true,
    ..table(
        "items",
        &[MAP, ("kind", Text), ("x", Real), ("y", Real)],
        &["PRIMARY KEY (map, x, y)"],
        &["kind"],
    )
};

pub(crate) static CELLS: Table = table(
    "cells",
    &[
        MAP,
        ("id", Integer),
        ("x", Real),
        ("y", Real),
        ("links", Integer),
        ("tile_x", Integer),
        ("tile_y", Integer),
    ],
    &["PRIMARY KEY (map, id)"],
    &["x, y", "tile_x, tile_y"],
);

pub(crate) static PASSAGES: Table = table(
    "passages",
    &[MAP, ("from", Integer), ("to", Integer), ("direction", Text)],
    &[
        "PRIMARY KEY (map, from_id, to_id)",
        "FOREIGN KEY (map, from_id) REFERENCES cells (map, id)",
        "FOREIGN KEY (map, to_id) REFERENCES cells (map, id)",
    ],
    &["to_id"],
);

pub(crate) const PASSAGE_ENDS: &str = "CREATE VIEW passage_ends AS
  SELECT p.map, p.from_id, p.to_id, p.direction, a.x AS from_x, a.y AS from_y, b.x AS to_x, b.y AS to_y
  FROM passages p
  JOIN cells a ON a.map = p.map AND a.id = p.from_id
  JOIN cells b ON b.map = p.map AND b.id = p.to_id;";

/// The last two are only for mazes that are not square.
const MEASURES: &[(&str, Type)] = &[
    MAP,
    ("width", Integer),
    ("height", Integer),
    ("passages", Integer),
    ("openings", Integer),
    ("regions", Integer),
    ("loops", Integer),
    ("dead_ends", Integer),
    ("junctions", Integer),
    ("longest_path", OptionalInteger),
    ("straights", Integer),
    ("turns", Integer),
    ("horizontal_bias", OptionalReal),
    ("cells", Integer),
    ("crossings", Integer),
    ("shape", Text),
];

pub(crate) static STATS: Table = table("stats", MEASURES, &["PRIMARY KEY (map)"], &[]);

const MEANS: &[(&str, Type)] = &[
    ("mazes", Integer),
    ("width", Real),
    ("height", Real),
    ("passages", Real),
    ("openings", Real),
    ("regions", Real),
    ("loops", Real),
    ("dead_ends", Real),
    ("junctions", Real),
    ("longest_path", OptionalReal),
    ("straights", Real),
    ("turns", Real),
    ("horizontal_bias", OptionalReal),
    ("cells", Real),
    ("crossings", Real),
    ("shape", Text),
];

/// The means of [`STATS`], after the number of mazes.
pub(crate) static SUMMARY: Table = table("summary", MEANS, &[], &[]);

const OF_WALLS: &[(&str, Type)] = &[
    MAP,
    ("id", Integer),
    ("cells", Real),
    ("x0", Real),
    ("y0", Real),
    ("x1", Real),
    ("y1", Real),
    ("kind", Text),
];

pub(crate) static COMPONENTS_WITH_KINDS: Table =
    table("components", OF_WALLS, &["PRIMARY KEY (map, id)"], &[]);

pub(crate) static COMPONENTS: Table =
    Table { columns: OF_WALLS.split_at(OF_WALLS.len() - 1).0, ..COMPONENTS_WITH_KINDS };

const OF_COMPONENT: &str = "FOREIGN KEY (map, component) REFERENCES components (map, id)";

pub(crate) static RINGS: Table = table(
    "rings",
    &[MAP, ("component", Integer), ("ring", Integer), ("polygon", Integer), ("kind", Text)],
    &["PRIMARY KEY (map, component, ring)", OF_COMPONENT],
    &[],
);

pub(crate) static CORNERS: Table = table(
    "corners",
    &[MAP, ("component", Integer), ("ring", Integer), ("seq", Integer), ("x", Real), ("y", Real)],
    &[
        "PRIMARY KEY (map, component, ring, seq)",
        "FOREIGN KEY (map, component, ring) REFERENCES rings (map, component, ring)",
    ],
    &["x, y"],
);

const OF_RECTANGLES: &[(&str, Type)] = &[
    MAP,
    ("component", Integer),
    ("x0", Real),
    ("y0", Real),
    ("x1", Real),
    ("y1", Real),
    ("kind", Text),
];

pub(crate) static RECTANGLES_WITH_KINDS: Table = table(
    "rectangles",
    OF_RECTANGLES,
    &["PRIMARY KEY (map, x0, y0)", OF_COMPONENT],
    &["component"],
);

pub(crate) static RECTANGLES: Table =
    Table { columns: OF_RECTANGLES.split_at(OF_RECTANGLES.len() - 1).0, ..RECTANGLES_WITH_KINDS };

pub(crate) static CONVEX: Table = table(
    "convex",
    &[MAP, ("component", Integer), ("piece", Integer), ("seq", Integer), ("x", Real), ("y", Real)],
    &["PRIMARY KEY (map, component, piece, seq)", OF_COMPONENT],
    &[],
);

pub(crate) const RING_CORNERS: &str = "CREATE VIEW ring_corners AS
  SELECT r.map, r.component, r.polygon, r.ring, r.kind, c.seq, c.x, c.y
  FROM rings r
  JOIN corners c ON c.map = r.map AND c.component = r.component AND c.ring = r.ring;";

pub(crate) static PLATFORMS: Table = table(
    "platforms",
    &[MAP, ("id", Integer), ("y", Real), ("x0", Real), ("x1", Real)],
    &["PRIMARY KEY (map, id)"],
    &["y, x0"],
);

pub(crate) static LINKS: Table = table(
    "links",
    &[
        MAP,
        ("from", Integer),
        ("to", Integer),
        ("kind", Text),
        ("rise", Real),
        ("takeoff", Real),
        ("landing", Real),
        ("cost", Real),
    ],
    &[
        "PRIMARY KEY (map, from_id, to_id)",
        "FOREIGN KEY (map, from_id) REFERENCES platforms (map, id)",
        "FOREIGN KEY (map, to_id) REFERENCES platforms (map, id)",
    ],
    &["to_id"],
);

pub(crate) static PATHS: Table = table(
    "paths",
    &[
        MAP,
        ("from", Integer),
        ("to", Integer),
        ("seq", Integer),
        ("x", Real),
        ("y", Real),
        ("move", Text),
    ],
    &[
        "PRIMARY KEY (map, from_id, to_id, seq)",
        "FOREIGN KEY (map, from_id, to_id) REFERENCES links (map, from_id, to_id)",
    ],
    &[],
);

pub(crate) static ROUTE: Table = table(
    "route",
    &[
        MAP,
        ("step", Integer),
        ("move", Text),
        ("platform", Integer),
        ("x", Real),
        ("y", Real),
        ("cost", Real),
    ],
    &["PRIMARY KEY (map, step)", "FOREIGN KEY (map, platform) REFERENCES platforms (map, id)"],
    &[],
);

pub(crate) const PLATFORM_LINKS: &str = "CREATE VIEW platform_links AS
  SELECT l.map, l.from_id, l.to_id, l.kind, l.rise, l.takeoff, l.landing, l.cost,
    a.y AS from_y, a.x0 AS from_x0, a.x1 AS from_x1, b.y AS to_y, b.x0 AS to_x0, b.x1 AS to_x1
  FROM links l
  JOIN platforms a ON a.map = l.map AND a.id = l.from_id
  JOIN platforms b ON b.map = l.map AND b.id = l.to_id;";

pub(crate) static SLACK: Table =
    table("slack", &[("slack", OptionalReal), ("level", Text), ("move", Text)], &[], &[]);

pub(crate) static RANKING: Table = table(
    "ranking",
    &[("algorithm", Text), ("fits", Text), ("distance", Real), ("reason", Text)],
    &[],
    &[],
);

/// A column for each member follows.
pub(crate) static MARKS: Table = table("marks", &[("exercise", Text)], &[], &[]);

pub(crate) static EXERCISES: Table = table(
    "exercises",
    &[("chapter", OptionalInteger), ("exercise", Text), ("check", Text), ("also", Text)],
    &[],
    &[],
);
