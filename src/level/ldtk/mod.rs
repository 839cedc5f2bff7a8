//! `ldtk`: the `LDtk` editor's projects and level files. Each level is a map, unless a game file
//! joins those of a world.

mod file;
mod scenes;
mod things;

use std::cell::OnceCell;
use std::path::Path;

use self::file::{Definitions, Project};
use self::scenes::Scene;
use super::{Editor, Judge, Painted, Reference};
use crate::input::{Input, Problem, ReadError, json};
use crate::support::text::quoted;

/// A file whose maps are being read.
#[derive(Default)]
pub(crate) struct Levels {
    /// A level file has none, so its project's are read when they are first needed.
    definitions: OnceCell<Result<Definitions, Problem>>,
    scenes: std::vec::IntoIter<Scene>,
}

impl Levels {
    /// The next level. Whatever is said of it names it, since its file has many.
    pub fn read(&mut self, input: &mut Input<'_>) -> Result<Option<Painted>, ReadError> {
        if input.is_first {
            self.open(input)?;
        }
        let Some(scene) = self.scenes.next() else { return Ok(None) };
        input.level.clone_from(&scene.title);
        let earlier = input.notices.len();
        let painted = self.paint(scene, input).map(Some);
        let Some(title) = &input.level else { return painted };
        let name = format!("in {}, ", quoted(title));
        input.notices.precede_after(earlier, &name);
        painted.map_err(|error| error.preceded_by(&name))
    }

    fn open(&mut self, input: &mut Input<'_>) -> Result<(), ReadError> {
        let text = input.source.rest()?;
        let project = if Editor::of(text) == Some(Editor::LdtkLevel) {
            Project { levels: vec![json::parse(text)?], ..Project::default() }
        } else {
            let mut project: Project = json::parse(text)?;
            self.definitions = Ok(std::mem::take(&mut project.defs)).into();
            project
        };
        self.scenes = scenes::of(project, &input.options, &mut input.notices)?.into_iter();
        Ok(())
    }

    fn paint(&self, mut scene: Scene, input: &mut Input<'_>) -> Result<Painted, ReadError> {
        scene.load(input.options.folder.as_deref())?;
        let judge = &mut Judge::new(&input.options, &mut input.notices, &mut input.usage);
        things::level_of(&scene, self, judge)?.paint(judge)
    }

    /// The levels of `world.ldtk` are kept in the folder `world` beside it.
    fn definitions(&self, folder: Option<&Path>) -> Result<&Definitions, Problem> {
        let read = || {
            let whole = folder.and_then(|folder| folder.join(".").canonicalize().ok());
            let name = whole.as_deref().and_then(Path::file_name).unwrap_or_default();
            let file =
                Reference::new("project", folder, &format!("../{}.ldtk", name.display()), None);
            file.read(|text| Ok(json::parse::<Project>(text)?.defs))
        };
        self.definitions.get_or_init(read).as_ref().map_err(Clone::clone)
    }
}
