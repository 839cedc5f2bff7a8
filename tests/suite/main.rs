//! The tests that use mazekit as its users do: through the binaries and the public API.

mod checker;
mod conventions;
mod docs;
mod drawing;
mod floors;
mod formats;
mod generators;
mod limits;
mod links;
mod manual;
mod pictures;
mod platforms;
mod printed_mazes;
mod reports;
mod simulation;
mod solver;
mod students;
mod support;
mod tile_maps;
mod tiled;
mod walls;
