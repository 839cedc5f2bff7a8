//! `ldtk`: the `LDtk` editor's projects and level files. Each level is a map, unless a game file
//! joins those of a world.

mod file;
mod scenes;
mod things;

use std::cell::OnceCell;
use std::path::Path;

use self::file::{Definitions, Project};
use self::scenes::Scene;
use super::container::{Container, Editor};
use super::error::{Problem, ReadError};
use super::level::Reference;
use super::{Context, Found, json};
use crate::support::text::quoted;

/// A file whose maps are being read.
#[derive(Default)]
pub(super) struct Progress {
    /// A level file has none, so its project's are read when they are first needed.
    definitions: OnceCell<Result<Definitions, Problem>>,
    scenes: std::vec::IntoIter<Scene>,
    /// Of the map that was last begun.
    pub title: Option<String>,
}

pub(super) fn has_signs(container: &Container<'_>) -> bool {
    matches!(container, Container::Json(text) if matches!(Editor::of(text), Some(Editor::LdtkProject | Editor::LdtkLevel)))
}

pub(super) fn read(context: &mut Context<'_>) -> Result<Option<Found>, ReadError> {
    if context.is_first {
        context.ldtk = open(context)?;
    }
    let mut progress = std::mem::take(&mut context.ldtk);
    let found = progress.scenes.next().map(|scene| progress.read(scene, context));
    context.ldtk = progress;
    found.transpose()
}

fn open(context: &mut Context<'_>) -> Result<Progress, ReadError> {
    let (text, mut progress) = (context.source.rest()?, Progress::default());
    let project = if Editor::of(text) == Some(Editor::LdtkLevel) {
        Project { levels: vec![json::parse(text)?], ..Project::default() }
    } else {
        let mut project: Project = json::parse(text)?;
        progress.definitions = Ok(std::mem::take(&mut project.defs)).into();
        project
    };
    progress.scenes = scenes::of(project, &context.options, &mut context.notices)?.into_iter();
    Ok(progress)
}

impl Progress {
    /// Whatever is said of a map names it, since its file has many.
    fn read(&mut self, mut scene: Scene, context: &mut Context<'_>) -> Result<Found, ReadError> {
        let earlier = context.notices.len();
        self.title.clone_from(&scene.title);
        let found = scene
            .load(context.options.folder.as_deref())
            .map_err(Into::into)
            .and_then(|()| things::level_of(&scene, self, context)?.into_found(context));
        let Some(title) = &scene.title else { return found };
        let name = format!("in {}, ", quoted(title));
        context.notices.precede_after(earlier, &name);
        found.map_err(|error| error.preceded_by(&name))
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
