//! The club file, in TOML.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;
use std::path::{Component, PathBuf};
use std::str::FromStr;

use serde::Deserialize;
use toml::Spanned;

use super::exercise::Exercise;
use super::member::Arrangement;
use super::names;
use super::program::Program;
use super::sign::Sign;
use crate::analyze::Claim;
use crate::check::Demands;
use crate::generate::Algorithm;
use crate::input::{Position, Problem, ReadError, Source};
use crate::maze::Shape;
use crate::support::text::quoted;

/// The exercises, and the arrangement of each member who has one.
pub(super) type Contents = (Vec<Exercise>, BTreeMap<String, Arrangement>);

type Text = Spanned<String>;

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct File {
    only: Option<Vec<Text>>,
    exercise: Vec<WrittenExercise>,
    member: BTreeMap<String, WrittenMember>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
struct WrittenExercise {
    name: Text,
    chapter: Option<usize>,
    #[serde(default)]
    also: Vec<Text>,
    #[serde(default)]
    claims: Vec<WrittenClaim>,
    algorithm: Option<Spanned<Texts>>,
    pick: Option<Text>,
    shape: Option<Text>,
    size: Option<Text>,
    shows: Option<Sign>,
}

#[derive(Deserialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum WrittenClaim {
    Closed,
    Connected,
    Perfect,
    Braided,
    Distances,
    Solution,
    Longest,
    Masked,
    Uniform,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
struct WrittenMember {
    bits: Option<Text>,
    files: BTreeMap<Text, Spanned<Texts>>,
    commands: BTreeMap<Text, Spanned<Texts>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a text, or a list of texts")]
enum Texts {
    One(String),
    Several(Vec<String>),
}

impl Texts {
    fn as_slice(&self) -> &[String] {
        match self {
            Self::One(text) => std::slice::from_ref(text),
            Self::Several(texts) => texts,
        }
    }
}

/// What is wrong, and with which bytes.
struct Fault(Range<usize>, String);

/// An exercise of the file takes the place of one of `exercises` with its name.
pub(super) fn read(input: impl Read, exercises: Vec<Exercise>) -> Result<Contents, ReadError> {
    let text = Source::new(input).into_string()?;
    let file = toml::from_str(&text)
        .map_err(|error| Fault(error.span().unwrap_or_default(), error.message().into()));
    file.and_then(|file: File| file.contents(exercises)).map_err(|Fault(bytes, message)| {
        Problem::at(Position::of_offset(text.as_bytes(), bytes.start), message).into()
    })
}

fn parsed<T: FromStr<Err: ToString>>(text: &str, bytes: Range<usize>) -> Result<T, Fault> {
    text.parse().map_err(|error: T::Err| Fault(bytes, error.to_string()))
}

fn optional<T: FromStr<Err: ToString>>(text: Option<&Text>) -> Result<Option<T>, Fault> {
    text.map(|text| parsed(text.get_ref(), text.span())).transpose()
}

fn find<'a>(exercises: &'a [Exercise], name: &Text) -> Result<&'a Exercise, Fault> {
    let key = names::key(name.get_ref());
    let named = exercises.iter().find(|own| own.name == *name.get_ref());
    named.or_else(|| exercises.iter().find(|own| own.keys().contains(&key))).ok_or_else(|| {
        let message = format!(
            "the club has no exercise {}; maze-club --list names them",
            quoted(name.get_ref())
        );
        Fault(name.span(), message)
    })
}

impl File {
    fn contents(self, mut exercises: Vec<Exercise>) -> Result<Contents, Fault> {
        if let Some(only) = &self.only {
            let mut picked = Vec::new();
            for name in only {
                // The file's own exercises count anyway.
                if !self.exercise.iter().any(|own| own.name == *name) {
                    picked.push(find(&exercises, name)?.name.clone());
                }
            }
            exercises.retain(|own| picked.contains(&own.name));
        }
        for written in &self.exercise {
            written.add_to(&mut exercises)?;
        }
        let mut arrangements = BTreeMap::new();
        for (name, written) in self.member {
            arrangements.insert(name, written.arrangement(&exercises)?);
        }
        Ok((exercises, arrangements))
    }
}

impl WrittenExercise {
    fn add_to(&self, exercises: &mut Vec<Exercise>) -> Result<(), Fault> {
        let shape: Option<Shape> = optional(self.shape.as_ref())?;
        let exercise = Exercise {
            name: self.name.get_ref().clone(),
            chapter: self.chapter,
            other_names: self.also.iter().map(|name| name.get_ref().clone()).collect(),
            demands: self.demands()?,
            shape,
            sign: self.shows.or_else(|| Sign::of_shape(shape?)),
        };
        for name in self.also.iter().chain([&self.name]) {
            let key = names::key(name.get_ref());
            let has_it = |own: &&Exercise| own.name != exercise.name && own.keys().contains(&key);
            if key.is_empty() {
                return Err(Fault(name.span(), "this name is too plain to tell a file by".into()));
            } else if let Some(other) = exercises.iter().find(has_it) {
                return Err(Fault(name.span(), format!("a file of this name is {}", other.name)));
            }
        }
        match exercises.iter_mut().find(|own| own.name == exercise.name) {
            Some(old) => *old = exercise,
            None => exercises.push(exercise),
        }
        Ok(())
    }

    fn demands(&self) -> Result<Demands, Fault> {
        let mut demands = Demands { pick: optional(self.pick.as_ref())?, ..Demands::default() };
        if let Some(size) = &self.size {
            let sides: Option<_> =
                size.get_ref().split('x').map(|side| side.parse().ok()).collect();
            let expected = || Fault(size.span(), "expected a size WxH, such as 12x6".into());
            demands.claims.push(Claim::Size(sides.ok_or_else(expected)?));
        }
        for claim in &self.claims {
            match claim {
                WrittenClaim::Closed => demands.claims.push(Claim::Closed),
                WrittenClaim::Connected => demands.claims.push(Claim::Connected),
                WrittenClaim::Perfect => demands.claims.push(Claim::Perfect),
                WrittenClaim::Braided => demands.claims.push(Claim::Braided),
                WrittenClaim::Distances => demands.claims.push(Claim::Distances),
                WrittenClaim::Solution => demands.claims.push(Claim::Solution),
                WrittenClaim::Longest => demands.claims.push(Claim::Longest),
                WrittenClaim::Masked => demands.masked = true,
                WrittenClaim::Uniform => demands.uniform = true,
            }
        }
        if let Some(written) = &self.algorithm {
            let all = written.get_ref().as_slice().iter().map(|own| parsed(own, written.span()));
            demands.algorithms = all.collect::<Result<_, _>>()?;
        }
        if let Some(pick) = &self.pick
            && demands.algorithms != [Algorithm::GrowingTree]
        {
            return Err(Fault(pick.span(), "pick goes with the algorithm growing-tree".into()));
        }
        if demands.claims.is_empty() && !demands.needs_perfect() {
            let message = "nothing is claimed of this exercise; give it claims or an algorithm";
            return Err(Fault(self.name.span(), message.into()));
        }
        Ok(demands)
    }
}

impl WrittenMember {
    fn arrangement(&self, exercises: &[Exercise]) -> Result<Arrangement, Fault> {
        let mut arrangement =
            Arrangement { numbering: optional(self.bits.as_ref())?, ..Arrangement::default() };
        for (name, written) in &self.files {
            let paths: Vec<_> = written.get_ref().as_slice().iter().map(PathBuf::from).collect();
            let is_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
            if paths.is_empty() || !paths.iter().flat_map(|path| path.components()).all(is_inside) {
                return Err(Fault(
                    written.span(),
                    "expected a path inside the member's folder".into(),
                ));
            }
            arrangement.files.insert(find(exercises, name)?.name.clone(), paths);
        }
        for (name, written) in &self.commands {
            let words = match written.get_ref() {
                Texts::One(line) => shlex::split(line).unwrap_or_default(),
                Texts::Several(words) => words.clone(),
            };
            let is_of_a_shell = |word: &String| ["|", "&&", "||", ";", ">", "<"].contains(&&**word);
            if words.is_empty() || words.iter().any(is_of_a_shell) {
                let message = "expected a program and its arguments; no shell reads them, so write bash -c '...' for one";
                return Err(Fault(written.span(), message.into()));
            }
            arrangement
                .commands
                .insert(find(exercises, name)?.name.clone(), Program::Command(words));
        }
        Ok(arrangement)
    }
}
