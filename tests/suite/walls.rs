//! Components, outlines and rectangles.

use std::collections::{BTreeSet, HashMap, HashSet};

use mazekit::maze::Cell;
use mazekit::tiles::{Tile, TileMap};
use mazekit::walls::{Component, Connectivity, Corner, Polygon, WallOptions, Walls};
use proptest::prelude::*;
use serde_json::json;

use crate::support::{expectations, fixture, pipe, seeded, sh, solid_or_open, tile_maps};

#[test]
fn the_maps_that_other_tracers_get_wrong_come_out_exactly() {
    for row in expectations("walls/expected.tsv") {
        let name = format!("walls/{}", row[0]);
        assert_eq!(
            sh(&format!("maze-walls --format json {name}")).clean(),
            fixture(&name.replace(".txt", ".json"))
        );
        let rows = |flags: &str| {
            sh(&format!("maze-walls --no-header {flags} {name}"))
                .clean()
                .lines()
                .count()
                .to_string()
        };
        assert_eq!(["", "--connectivity 8", "--table rectangles"].map(rows), row[1..], "{name}");
    }
}

#[test]
fn options_pick_a_component_scale_it_and_turn_to_the_open_tiles() {
    let found = pipe(
        "maze-walls --format json --open --at 2,0 --scale 16 --no-outlines --rectangles",
        ".#..\n",
    )
    .json();
    assert_eq!(
        found,
        json!({"map": 0, "width": 64, "height": 16, "components": [{"id": 1, "cells": 2, "box": [32, 0, 64, 16], "rectangles": [[32, 0, 64, 16]]}]})
    );
    pipe("maze-walls --at 0,0", ".#\n").eprints(1, &["no component at (0,0)"]);
    pipe("maze-walls --at 2,0", ".#\n").refuses(&["outside the 2x1 map"]);
}

#[test]
fn a_wall_of_millions_of_tiles_needs_no_stack() {
    let found = sh("maze-gen 1000x1000 -s 1 | maze-walls --format csv --no-header").clean();
    assert_eq!(found, "0,0,2004002,0,0,2001,2001\n");
}

type Place = (i64, i64);

fn is_solid(map: &TileMap, (x, y): Place) -> bool {
    let cell = Cell::new(x as usize, y as usize);
    map.size().contains(cell) && map.tile(cell) == Tile::Solid
}

fn solid_places(map: &TileMap) -> impl Iterator<Item = Place> {
    map.size()
        .cells()
        .map(|cell| (cell.x as i64, cell.y as i64))
        .filter(|&place| is_solid(map, place))
}

/// The component of each solid tile, by flood fill.
fn plain_labels(map: &TileMap, connectivity: Connectivity) -> HashMap<Place, usize> {
    let (mut labels, mut count) = (HashMap::new(), 0);
    let steps = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let steps = &steps[..if connectivity == Connectivity::Four { 4 } else { 8 }];
    for first in solid_places(map) {
        let mut pending = vec![first];
        count += usize::from(!labels.contains_key(&first));
        while let Some((x, y)) = pending.pop() {
            if is_solid(map, (x, y)) && !labels.contains_key(&(x, y)) {
                labels.insert((x, y), count - 1);
                pending.extend(steps.iter().map(|(dx, dy)| (x + dx, y + dy)));
            }
        }
    }
    labels
}

/// A ring's edges of length one, each as its start and its step.
fn unit_edges(ring: &[Corner]) -> Vec<(Place, Place)> {
    let places: Vec<Place> = ring.iter().map(|corner| (corner.x.into(), corner.y.into())).collect();
    let sides = places.iter().zip(places.iter().cycle().skip(1));
    let edges = sides.flat_map(|(&(x0, y0), &(x1, y1))| {
        let (dx, dy) = ((x1 - x0).signum(), (y1 - y0).signum());
        (0..(x1 - x0).abs() + (y1 - y0).abs()).map(move |n| ((x0 + n * dx, y0 + n * dy), (dx, dy)))
    });
    edges.collect()
}

/// Positive for a ring that runs clockwise on screen.
fn area(ring: &[Corner]) -> i64 {
    unit_edges(ring).iter().map(|&((x, _), (_, dy))| x * dy).sum()
}

/// The fewest rectangles that tile some tiles, by trying every one at the first uncovered tile.
fn fewest_by_search(tiles: &BTreeSet<Place>, known: &mut HashMap<BTreeSet<Place>, usize>) -> usize {
    let Some(&(x0, y0)) = tiles.first() else { return 0 };
    if let Some(&fewest) = known.get(tiles) {
        return fewest;
    }
    let boxes = (x0..8).flat_map(|x1| {
        (y0..8).map(move |y1| {
            (x0..=x1).flat_map(|x| (y0..=y1).map(move |y| (x, y))).collect::<BTreeSet<_>>()
        })
    });
    let fewest = boxes
        .filter(|covered| covered.is_subset(tiles))
        .map(|covered| 1 + fewest_by_search(&(tiles - &covered), known))
        .min()
        .unwrap();
    known.insert(tiles.clone(), fewest);
    fewest
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn rings_are_exactly_the_edges_between_wall_and_open(
        map in prop_oneof![tile_maps((1..9usize, 1..9usize), solid_or_open(0.6)), tile_maps((60..135usize, 1..6usize), solid_or_open(0.7))],
        connectivity in prop::sample::select(vec![Connectivity::Four, Connectivity::Eight]),
    ) {
        let mut options = WallOptions::default();
        options.connectivity = connectivity;
        let (walls, labels) = (Walls::find(&map, &options), plain_labels(&map, connectivity));
        let mut traced = Vec::new();
        for component in walls.components() {
            let own: Vec<_> = labels.iter().filter(|&(_, &id)| id == component.id()).map(|(&(x, y), _)| (x as u32, y as u32)).collect();
            let (xs, ys) = (own.iter().map(|tile| tile.0), own.iter().map(|tile| tile.1));
            let bounds = component.bounds();
            prop_assert_eq!([xs.clone().min(), ys.clone().min(), xs.max(), ys.max()], [bounds.min.x, bounds.min.y, bounds.max.x - 1, bounds.max.y - 1].map(Some));
            prop_assert_eq!(component.cells(), own.len());
            prop_assert_eq!(component.polygons().flat_map(Polygon::rings).map(area).sum::<i64>(), own.len() as i64);
            for (nth, ring) in component.polygons().flat_map(|polygon| polygon.rings().enumerate()) {
                let edges = unit_edges(ring);
                let turns = edges.iter().zip(edges.iter().cycle().skip(1)).filter(|(a, b)| a.1 != b.1).count();
                prop_assert_eq!(area(ring) > 0, nth == 0);
                prop_assert_eq!(turns, ring.len(), "only corners are kept");
                prop_assert_eq!(edges.iter().map(|edge| edge.0).collect::<HashSet<_>>().len(), edges.len(), "no place comes twice");
                prop_assert_eq!(ring.iter().min_by_key(|corner| (corner.y, corner.x)), ring.first());
                traced.extend(edges.into_iter().map(|edge| (edge, component.id())));
            }
        }
        let sides = |(x, y): Place| [((x, y), (1, 0)), ((x + 1, y), (0, 1)), ((x + 1, y + 1), (-1, 0)), ((x, y + 1), (0, -1))];
        let mut expected: Vec<_> = labels.iter().flat_map(|(&(x, y), &id)| {
            sides((x, y)).into_iter().filter(|&(_, (dx, dy))| !is_solid(&map, (x + dy, y - dx))).map(|edge| (edge, id)).collect::<Vec<_>>()
        }).collect();
        traced.sort_unstable();
        expected.sort_unstable();
        prop_assert_eq!(traced, expected);
        let pieces = plain_labels(&map, Connectivity::Four).into_values().collect::<HashSet<_>>().len();
        prop_assert_eq!(walls.components().flat_map(Component::polygons).count(), pieces);
    }

    #[test]
    fn rectangles_tile_the_walls_and_no_search_finds_fewer(map in tile_maps((3..8usize, 3..6usize), solid_or_open(0.78))) {
        let mut options = WallOptions::default();
        options.rectangles = true;
        let (walls, labels) = (Walls::find(&map, &options), plain_labels(&map, Connectivity::Four));
        let rectangles: Vec<_> = walls.components().flat_map(|component| component.rectangles().iter().map(move |found| (component.id(), found))).collect();
        let covered: Vec<_> = rectangles.iter().flat_map(|&(id, found)| {
            (found.min.x..found.max.x).flat_map(move |x| (found.min.y..found.max.y).map(move |y| ((x.into(), y.into()), id)))
        }).collect();
        prop_assert_eq!(covered.len(), labels.len());
        prop_assert_eq!(covered.into_iter().collect::<HashMap<Place, _>>(), labels);
        prop_assert_eq!(rectangles.len(), fewest_by_search(&solid_places(&map).collect(), &mut HashMap::new()));
    }
}
