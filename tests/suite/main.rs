//! The tests that use mazekit as its users do: through the binaries and the public API.

mod animations;
mod arrays;
mod book_drawings;
mod checker;
mod colliders;
mod conventions;
mod detection;
mod docs;
mod drawing;
mod drawn_paths;
mod flags;
mod floors;
mod formats;
mod game_drafts;
mod game_files;
mod generators;
mod ldtk;
mod level_checks;
mod limits;
mod links;
mod manual;
mod number_grids;
mod pasted;
mod pdf;
mod pictures;
mod platforms;
#[cfg(target_os = "linux")]
mod player;
mod printed_mazes;
#[cfg(feature = "picture")]
mod read_pictures;
mod reports;
mod shaped_drawings;
mod shaped_formats;
mod shapes;
mod simulation;
mod slips;
mod solver;
mod steps;
mod students;
mod support;
mod tile_maps;
mod tiled;
mod tiled_objects;
mod walls;
mod weights;
