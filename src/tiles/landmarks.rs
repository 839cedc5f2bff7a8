//! Where a level's file has its things, in the editor's tiles.

/// The top left and the bottom right corner.
type Corners = [[f64; 2]; 2];

/// A thing that an exit may lead to.
#[derive(Debug, Clone)]
#[cfg_attr(
    not(feature = "game-file"),
    allow(dead_code, reason = "only the exit of a game reads it")
)]
pub(crate) struct Landmark {
    pub name: String,
    /// No thing of any other level has that name.
    pub is_unique: bool,
    pub corners: Corners,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Landmarks {
    pub places: Vec<Landmark>,
    /// The levels that are joined in the map, each with its name.
    pub rooms: Vec<(String, Corners)>,
    /// The line of each object that is no plain terrain.
    pub objects: Vec<(usize, Corners)>,
    /// Of a map in text, the line of each row.
    pub rows: Vec<usize>,
}

impl Landmarks {
    pub fn line_at(&self, point: [f64; 2]) -> Option<usize> {
        let gap = |[min, max]: Corners| {
            let along =
                |axis: usize| (min[axis] - point[axis]).max(point[axis] - max[axis]).max(0.0);
            along(0).max(along(1))
        };
        let gaps = self.objects.iter().map(|&(line, corners)| (gap(corners), line));
        let nearest = gaps.filter(|&(gap, _)| gap <= 0.5).min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map(|(_, line)| line).or_else(|| self.rows.get(point[1] as usize).copied())
    }
}
