//! Holds the graph of random levels to the simulation and the replay.

use mazekit::format::{Format, Map};
use mazekit::maze::{Cell, Size};
use mazekit::platforms::{
    AirMove, CheckError, Finding, Graph, Link, LinkKind, LiveGraph, Movement, PlayOptions,
    Playthrough, Waypoint,
};
use mazekit::tiles::{Device, Tile, TileMap};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::replay::replay;
use crate::simulation::{Ledge, World};
use crate::support::{seeded, tile_maps, written};

fn tiles(ladders: Tile) -> impl Strategy<Value = Tile> + Clone {
    prop_oneof![28 => Just(Tile::Open), 8 => Just(Tile::Solid), 2 => Just(Tile::OneWay), 1 => Just(Tile::Hazard), 2 => Just(ladders)]
}

pub fn levels() -> impl Strategy<Value = TileMap> {
    prop_oneof![2 => tile_maps((4..13usize, 4..10usize), tiles(Tile::Open)), 1 => tile_maps((4..10usize, 4..10usize), tiles(Tile::Ladder))]
}

/// With up to two of each: springs, doors, and straight or slanted tracks.
fn furnished_levels() -> impl Strategy<Value = TileMap> {
    let some = || prop::collection::vec(any::<(Index, Index)>(), 0..3);
    (levels(), some(), some(), some()).prop_map(|(mut map, springs, doors, tracks)| {
        let tiles: Vec<_> = map.size().cells().collect();
        for (tile, height) in springs {
            map.add_device(*tile.get(&tiles), Device::Spring(*height.get(&[1.5, 6.0])));
        }
        for (nth, (a, b)) in doors.into_iter().enumerate() {
            let (a, b) = (*a.get(&tiles), *b.get(&tiles));
            if nth == 0 && a.x.abs_diff(b.x) + a.y.abs_diff(b.y) > 1 {
                map.add_device(a, Device::Door("a".into()));
                map.add_device(b, Device::Door("a".into()));
            } else {
                map.add_device(a, Device::DoorTo(b));
            }
        }
        for (first, way) in tracks {
            let (Cell { x, y }, (across, down)) =
                (*first.get(&tiles), *way.get(&[(1, 0), (0, 1), (1, 1)]));
            let track = (0..4).map(|nth| Cell::new(x + nth * across, y + nth * down));
            track
                .filter(|tile| tiles.contains(tile))
                .for_each(|tile| map.add_device(tile, Device::Lift));
        }
        map
    })
}

pub fn any_levels() -> impl Strategy<Value = TileMap> {
    prop_oneof![levels(), furnished_levels()]
}

/// Marks a start above one of the platforms.
pub fn mark_start(map: &mut TileMap, graph: &Graph, which: Index) -> Option<Cell> {
    let platforms: Vec<_> = graph.platforms().iter().filter(|platform| platform.y() > 0).collect();
    let platform = platforms.get(which.index(platforms.len().max(1)))?;
    let start = Cell::new(platform.x0(), platform.y() - 1);
    map.notes_mut().set_route(start, &[], None);
    Some(start)
}

pub fn movements() -> impl Strategy<Value = Movement> {
    let one_of = |values: &[f64]| prop::sample::select(values.to_vec());
    let body = (one_of(&[0.5, 0.8, 1.0, 1.3, 2.2]), one_of(&[0.4, 0.9, 1.0, 1.8]));
    (
        one_of(&[0.5, 1.0, 2.0, 3.0, 4.25]),
        one_of(&[2.0, 3.3, 5.0]),
        body,
        prop::option::weighted(0.3, one_of(&[2.0, 3.5])),
        any::<bool>(),
        one_of(&[1.0, 1.0, 0.5, 1.8, 3.0]),
    )
        .prop_map(|(height, distance, body, max_fall, drop_through, fall_gravity)| {
            let mut movement = Movement::default();
            movement.fall_gravity = fall_gravity;
            (movement.jump_height, movement.jump_distance, movement.max_fall) =
                (height, distance, max_fall);
            ((movement.body_width, movement.body_height), movement.drop_through) =
                (body, drop_through);
            movement
        })
}

/// Few are at once, since the simulation of each multiplies that of the others.
fn further_moves() -> impl Strategy<Value = Movement> {
    let in_the_air = prop::sample::select(vec![
        (1.0, 0, 0.0),
        (0.0, 1, 0.0),
        (0.0, 0, 2.5),
        (0.0, 0, 0.0),
        (0.6, 0, 1.0),
    ]);
    with_moves(in_the_air)
}

/// The strategy gives the coyote time, the air jumps and the dash.
fn with_moves(
    in_the_air: impl Strategy<Value = (f64, u32, f64)>,
) -> impl Strategy<Value = Movement> {
    let speed = prop::option::of(prop::sample::select(vec![1.0, 2.5]));
    (movements(), in_the_air, speed, 0..6).prop_map(|(mut movement, in_the_air, speed, jump)| {
        (movement.coyote, movement.air_jumps, movement.dash) = in_the_air;
        (movement.max_fall_speed, movement.no_jump, movement.fixed_jump) =
            (speed, jump == 0, jump == 1);
        movement
    })
}

fn pushes() -> impl Strategy<Value = f64> {
    prop::sample::select(vec![0.0, 0.5, 1.5, 4.0])
}

/// Any mix of the moves, or none.
pub fn all_moves() -> impl Strategy<Value = Movement> {
    let one_of = |values: &[f64]| prop::sample::select(values.to_vec());
    let any = prop_oneof![
        movements(),
        with_moves((one_of(&[0.0, 0.5, 2.0]), 0..3u32, one_of(&[0.0, 1.0, 3.5])))
    ];
    (any, one_of(&[0.0, 0.0, 1.0, 2.5]), prop::option::of(Just(0.7)), prop::option::of(pushes()))
        .prop_map(|(mut movement, step, crouch, wall_jump)| {
            (movement.step, movement.crouch, movement.wall_jump) = (step, crouch, wall_jump);
            movement
        })
}

fn ledges_of(graph: &Graph) -> Vec<Ledge> {
    graph.platforms().iter().map(|own| (own.y(), own.x0(), own.x1())).collect()
}

fn leads(graph: &Graph, from: usize, to: usize) -> bool {
    let (mut reached, mut done) = (vec![from], 0);
    while let Some(&platform) = reached.get(done) {
        let next: Vec<_> =
            graph.links_from(platform).map(Link::to).filter(|to| !reached.contains(to)).collect();
        reached.extend(next);
        done += 1;
    }
    reached.contains(&to)
}

/// A door may be entered just as the body leaves its row, which is too late for one that has taken
/// an item there.
fn steady_points(link: &Link) -> impl Iterator<Item = &Waypoint> {
    let is_before_door = |nth: usize| {
        link.path().get(nth + 1).is_some_and(|next| next.air_move == Some(AirMove::Door))
    };
    link.path()
        .iter()
        .enumerate()
        .filter(move |&(nth, _)| !is_before_door(nth))
        .map(|(_, point)| point)
}

pub fn picture_of(map: &TileMap) -> String {
    String::from_utf8(written(Format::Tiles, &[Map::Tiles(map.clone())])).unwrap()
}

/// It jumps as high, and does all else by 5% less.
fn weakened(movement: &Movement) -> Movement {
    let mut weaker = movement.clone();
    for length in [&mut weaker.jump_distance, &mut weaker.dash, &mut weaker.coyote] {
        *length *= 0.95;
    }
    weaker
}

/// A second wall jump, or a move after one, may be left to a platform on the way.
fn hold_wall_jumps(map: &TileMap, mut movement: Movement, push: f64) -> Result<(), TestCaseError> {
    movement.wall_jump = Some(push);
    let (graph, weaker) = (Graph::build(map, &movement).unwrap(), weakened(&movement));
    let (world, ledges) = (World { map, movement: &weaker }, ledges_of(&graph));
    for from in 0..ledges.len() {
        for (to, kind) in world.links_from(&ledges, from) {
            prop_assert!(
                leads(&graph, from, to),
                "no {} from {} to {} in\n{}",
                kind,
                from,
                to,
                picture_of(map)
            );
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(12))]

    /// The simulation of this is slow, so the levels are small.
    #[test]
    fn wall_jumps_combine_with_moves_in_the_air(map in tile_maps((4..7usize, 4..7usize), tiles(Tile::Open)), movement in further_moves(), push in pushes()) {
        hold_wall_jumps(&map, movement, push)?;
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_link_is_missed_that_a_weaker_body_has(map in levels(), movement in further_moves()) {
        let (graph, weaker) = (Graph::build(&map, &movement).unwrap(), weakened(&movement));
        let world = World { map: &map, movement: &weaker };
        let ledges = world.ledges();
        for from in 0..ledges.len() {
            for (to, kind) in world.links_from(&ledges, from) {
                let found = graph.links_to(to).find(|link| link.from() == from);
                prop_assert!(found.is_some_and(|link| link.kind() <= kind), "no {} from {} to {} in\n{}", kind, from, to, picture_of(&map));
            }
        }
    }

    #[test]
    fn wall_jumps_lead_wherever_those_of_a_weaker_body_do(map in levels(), movement in with_moves(Just((0.0, 0, 0.0))), push in pushes()) {
        hold_wall_jumps(&map, movement, push)?;
    }

    #[test]
    fn no_spring_lift_or_door_is_missed(map in furnished_levels(), movement in further_moves()) {
        let (graph, weaker) = (Graph::build(&map, &movement).unwrap(), weakened(&movement));
        let (world, ledges) = (World { map: &map, movement: &weaker }, ledges_of(&graph));
        for from in 0..ledges.len() {
            let rides = (0..ledges.len()).filter(|&to| world.rides(ledges[from], ledges[to]));
            for to in world.links_from(&ledges, from).into_keys().chain(rides) {
                let are_lifts = [from, to].iter().all(|&id| graph.platforms()[id].is_lift());
                let is_linked = graph.links_from(from).any(|link| link.to() == to);
                prop_assert!(is_linked || are_lifts && leads(&graph, from, to), "none from {} to {} in\n{}", from, to, picture_of(&map));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_link_can_be_played_whatever_moves_it_takes(map in any_levels(), movement in all_moves()) {
        let (graph, world) = (Graph::build(&map, &movement).unwrap(), World { map: &map, movement: &movement });
        for link in graph.links() {
            let time = replay(&world, link).map_err(|error| TestCaseError::fail(format!("{error}: {link:?} in\n{}", picture_of(&map))))?;
            prop_assert!((time - link.cost()).abs() < 1e-4, "{:?} took {} in\n{}", link, time, picture_of(&map));
            let times = graph.times(link);
            prop_assert!(times.len() == link.path().len() && (times[times.len() - 1] - time).abs() < 1e-4, "{:?} of {:?}", times, link);
            for (points, times) in link.path().windows(2).zip(times.windows(2)).filter(|(own, _)| !matches!(own[1].air_move, Some(AirMove::Dash | AirMove::Door))) {
                prop_assert!((points[1].x - points[0].x).abs() <= times[1] - times[0] + 1e-4, "{:?} of {:?}", times, link);
            }
            for (id, point) in [(link.from(), link.path()[0]), (link.to(), link.path()[link.path().len() - 1])] {
                let (platform, reach) = (graph.platforms()[id], movement.body_width / 2.0 + 1e-6);
                let columns = platform.x0() as f64 - reach..=(platform.x1() + 1) as f64 + reach;
                prop_assert!((point.y - platform.y() as f64).abs() < 1e-6 && columns.contains(&point.x));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    /// Replay shows that each link is real, and the simulation that none is missing.
    #[test]
    fn the_sweep_agrees_with_a_frame_by_frame_simulation(map in levels(), movement in movements()) {
        let (graph, world) = (Graph::build(&map, &movement).unwrap(), World { map: &map, movement: &movement });
        let picture = picture_of(&map);
        let ledges = world.ledges();
        prop_assert_eq!(&ledges_of(&graph), &ledges, "\n{}", picture);
        for from in 0..ledges.len() {
            for (to, kind) in world.links_from(&ledges, from) {
                let found = graph.links_to(to).find(|link| link.from() == from);
                prop_assert!(found.is_some_and(|link| link.kind() <= kind), "no {} from {} to {} in\n{}", kind, from, to, picture);
            }
        }
        for link in graph.links() {
            replay(&world, link).map_err(|error| TestCaseError::fail(format!("{error}: {link:?} in\n{picture}")))?;
            prop_assert!(link.kind() == LinkKind::Climb || link.path().iter().all(|point| !point.is_climbing));
        }
    }

    /// The route's last move replays and ends in the goal, and the simulation finds no goal that it misses.
    #[test]
    fn a_goal_is_reached_just_if_it_is_touched(mut map in any_levels(), movement in all_moves(), start: Index, goal: Index) {
        let graph = Graph::build(&map, &movement).unwrap();
        let Some(start) = mark_start(&mut map, &graph, start) else { return Ok(()) };
        let goal = map.size().cells().nth(goal.index(map.size().area())).unwrap();
        map.notes_mut().set_route(start, &[goal], None);
        let (play, world) = (Playthrough::new(&map, &graph, PlayOptions::default()).unwrap(), World { map: &map, movement: &movement });
        let picture = picture_of(&map);
        let Some(route) = play.route() else {
            // Only without moves in the air is the sweep exact.
            let mut plain = movement.clone();
            (plain.coyote, plain.air_jumps, plain.dash, plain.wall_jump) = (0.0, 0, 0.0, None);
            let world = World { map: &map, movement: &plain };
            let mut reached = ledges_of(&graph).into_iter().zip(graph.reachable(&[play.start().unwrap()]));
            prop_assert!(!reached.any(|(ledge, is_reached)| is_reached && world.touches_from(ledge, goal)), "{}", picture);
            return Ok(());
        };
        let mut end = graph.point(route.goal());
        if let Some((link, _)) = route.finish() {
            replay(&world, link).map_err(|error| TestCaseError::fail(format!("{error}: {link:?} in\n{picture}")))?;
            prop_assert!((link.takeoff() - end[0]).abs() + (link.path()[0].y - end[1]).abs() < 1e-6);
            end = link.path().last().map(|point| [point.x, point.y]).unwrap();
        }
        // A flight ends where the body leaves the goal's row.
        prop_assert!([-1e-3, 1e-3].iter().any(|by| world.touches(end[0], end[1] + by, goal, 1e-6)), "{:?} in\n{}", route, picture);
    }

    #[test]
    fn an_item_on_the_path_of_a_link_is_taken_alive(mut map in any_levels(), movement in all_moves(), start: Index) {
        let graph = Graph::build(&map, &movement).unwrap();
        let Some(start) = mark_start(&mut map, &graph, start) else { return Ok(()) };
        let is_reached = graph.reachable(&[graph.foothold_below(&map, start).unwrap()]);
        let points: Vec<_> = graph.links().iter().filter(|link| is_reached[link.from()]).flat_map(steady_points).collect();
        let world = World { map: &map, movement: &movement };
        let is_passed = |&tile: &Cell| points.iter().any(|point| world.touches(point.x, point.y, tile, 1e-3));
        for tile in map.size().cells().filter(is_passed).collect::<Vec<_>>() {
            map.set_item(tile, Some("coin"));
        }
        let mut options = PlayOptions::default();
        options.guesses_ends = false;
        let picture = picture_of(&map);
        let mut failures = Playthrough::new(&map, &graph, options).unwrap().check().failures;
        // A spring that was put at random may be of no use.
        failures.retain(|own| !matches!(own, Finding::Undecided(CheckError::Idle { .. })));
        prop_assert_eq!(failures, [], "{}", picture);
    }

    #[test]
    fn no_chain_of_links_is_cheaper_than_the_route(map in any_levels(), movement in all_moves()) {
        let graph = Graph::build(&map, &movement).unwrap();
        let (Some(start), goals) = (graph.far_left(), graph.far_right()) else { return Ok(()) };
        // Each place that has been landed on, with the least that it costs.
        let mut places = vec![(start.platform(), start.x(), 0.0)];
        places.extend(graph.links().iter().map(|link| (link.to(), link.landing(), f64::INFINITY)));
        let cost_to = |places: &[(usize, f64, f64)], platform, x: f64| {
            places.iter().filter(|place| place.0 == platform).map(|place| place.2 + (place.1 - x).abs()).fold(f64::INFINITY, f64::min)
        };
        for _ in 0..2 * graph.platforms().len() {
            for (index, link) in graph.links().iter().enumerate() {
                places[index + 1].2 = cost_to(&places, link.from(), link.takeoff()) + link.cost();
            }
        }
        let cheapest = goals.iter().map(|goal| cost_to(&places, goal.platform(), goal.x())).fold(f64::INFINITY, f64::min);
        match graph.route(start, &goals) {
            Some(route) => prop_assert!((route.cost() - cheapest).abs() < 1e-5),
            None => prop_assert!(cheapest.is_infinite()),
        }
    }
}

/// Wide enough for an edit to leave most platforms alone, and often with a floor from end to end.
fn wide_levels() -> impl Strategy<Value = TileMap> {
    (prop::collection::vec(any_levels(), 1..7), any::<bool>()).prop_map(|(rooms, has_floor)| {
        let width = rooms.iter().map(|room| room.size().width).sum();
        let (mut map, mut left) = (TileMap::new(Size::new(width, 11)).unwrap(), 0);
        for room in rooms {
            let moved = |Cell { x, y }| Cell::new(left + x, y);
            room.size().cells().for_each(|cell| map.set_tile(moved(cell), room.tile(cell)));
            room.devices().for_each(|(cell, device)| map.add_device(moved(cell), device.clone()));
            left += room.size().width;
        }
        (0..width).filter(|_| has_floor).for_each(|x| map.set_tile(Cell::new(x, 10), Tile::Solid));
        map
    })
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_live_graph_equals_a_fresh_one_after_every_edit(
        map in wide_levels(),
        movement in prop_oneof![3 => movements(), 1 => all_moves()],
        edits in prop::collection::vec((any::<Index>(), prop::sample::select(vec![Tile::Open, Tile::Open, Tile::Solid, Tile::Solid, Tile::Ladder, Tile::OneWay, Tile::Hazard])), 1..12),
    ) {
        let (tiles, mut live) = (map.size().cells().collect::<Vec<_>>(), LiveGraph::new(map, &movement).unwrap());
        for (cell, tile) in edits {
            let before: Vec<_> = live.platforms().map(|(id, own)| (id, own, live.links_from(id).to_vec())).collect();
            let changes = live.set_tile(*cell.get(&tiles), tile).unwrap();
            let (own, fresh) = (live.to_graph(), Graph::build(live.map(), &movement).unwrap());
            let first = own.links().iter().zip(fresh.links()).find(|(a, b)| a != b);
            prop_assert!(own == fresh, "{:?} after {} at {} in\n{}", first, tile, cell.get(&tiles), picture_of(live.map()));
            for (id, platform, links) in before {
                prop_assert_eq!(live.platform(id).is_none(), changes.removed.contains(&id));
                prop_assert_eq!(live.platform(id).is_some_and(|own| own != platform), changes.resized.contains(&id));
                prop_assert_eq!(live.platform(id).is_some() && live.links_from(id) != links, changes.relinked.contains(&id));
            }
            let reaching: usize = live.platforms().map(|(id, _)| live.links_to(id).count()).sum();
            prop_assert_eq!(reaching, fresh.links().len());
        }
    }
}
