//! A `.tscn` or `.tres` file, as blocks of properties. The `tscn` crate parses it.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use tscn::{Document, Section, SectionKind, Value};

use crate::input::{Position, Problem, ReadError};
use crate::support::limits::MAX_SCENE_VALUES;
use crate::support::text::printable;

pub(super) const GODOT_3: &str =
    "it is from Godot 3; open the project in Godot 4, and save it again";

/// Where a file is that another has named.
pub(super) struct Origin {
    /// As messages call it.
    pub name: String,
    pub path: PathBuf,
}

pub(super) struct File {
    /// `None` for the input itself.
    pub origin: Option<Origin>,
    pub blocks: Vec<Block>,
    /// The resources' blocks, by their kinds and their ids.
    resources: HashMap<(SectionKind, String), usize>,
}

/// A heading, and the properties below it.
pub(super) struct Block {
    pub kind: SectionKind,
    pub line: usize,
    pub bytes: usize,
    fields: Vec<(String, Value)>,
    pub properties: BTreeMap<String, Value>,
}

impl File {
    pub fn parse(bytes: &[u8], origin: Option<Origin>) -> Result<Self, ReadError> {
        if bytes.starts_with(b"RSRC") || bytes.starts_with(b"RSCC") {
            return Err(ReadError::Refused(Problem::new(format!("it is {}", super::BINARY))));
        } else if memchr::memchr2_iter(b',', b'=', bytes).count() > MAX_SCENE_VALUES {
            let message =
                format!("the file has over {MAX_SCENE_VALUES} values, which is the limit");
            return Err(ReadError::Refused(Problem::new(message)));
        }
        let mut text = String::from_utf8_lossy(bytes);
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        check_version(&text)?;
        let document = Document::parse(&text).map_err(|error| {
            let position = Position::new(error.line, error.column);
            Problem::at(position, format!("bad Godot file: {}", printable(&error.kind.to_string())))
        })?;
        let mut line = 1 + line_ends(&document.lead);
        let mut file = Self { origin, blocks: Vec::new(), resources: HashMap::new() };
        for section in document.sections {
            let (bytes, lines) = extent_of(&section);
            if let Some(id) = section.field("id").and_then(|field| id_of(&field.value)) {
                file.resources.insert((section.kind, id), file.blocks.len());
            }
            let fields = section.fields.into_iter().map(|own| (own.name, own.value)).collect();
            let properties = section.props.into_iter().map(|own| (own.key, own.value)).collect();
            file.blocks.push(Block { kind: section.kind, line, bytes, fields, properties });
            line += lines;
        }
        Ok(file)
    }

    pub fn is_scene(&self) -> bool {
        self.blocks[0].kind == SectionKind::GdScene
    }

    /// The number of the block that an `ExtResource` or a `SubResource` names.
    pub fn block_of(&self, reference: &Value) -> Option<usize> {
        let Value::Call { name, args } = reference else { return None };
        let kind = match name.as_str() {
            "ExtResource" => SectionKind::ExtResource,
            "SubResource" => SectionKind::SubResource,
            _ => return None,
        };
        self.resources.get(&(kind, id_of(args.first()?)?)).copied()
    }

    /// A problem at one of its lines. It names the file, unless that is the input.
    pub fn blame(&self, line: usize, message: impl Into<String>) -> Problem {
        match &self.origin {
            None => Problem::at(Position::new(line, 1), message),
            Some(Origin { name, .. }) => {
                Problem::new(format!("in {}:{line}, {}", printable(name), message.into()))
            }
        }
    }
}

impl Block {
    pub fn field(&self, name: &str) -> Option<&Value> {
        self.fields.iter().find(|(own, _)| own == name).map(|(_, value)| value)
    }

    pub fn text(&self, field: &str) -> Option<&str> {
        self.field(field)?.as_str()
    }
}

/// Before the rest is parsed, since an older file may not parse.
fn check_version(text: &str) -> Result<(), ReadError> {
    let heading = text.lines().find(|line| line.trim_start().starts_with('['));
    let version = heading
        .and_then(|line| Document::parse(line).ok()?.header().field("format")?.value.as_num());
    let cause = match version.map(|number| number as i64) {
        Some(..=2) => GODOT_3.into(),
        Some(newer @ 5..) => format!("it has format={newer}, and only 3 and 4 are known"),
        _ => return Ok(()),
    };
    Err(ReadError::Refused(Problem::new(format!("this Godot file cannot be read: {cause}"))))
}

/// Files that were converted from Godot 3 may still have numbers.
fn id_of(value: &Value) -> Option<String> {
    value.as_str().map(Into::into).or_else(|| Some(value.as_num()?.to_string()))
}

/// The bytes and the line ends of a section, which the parser keeps but does not count.
fn extent_of(section: &Section) -> (usize, usize) {
    let fields = section.fields.iter().flat_map(|own| [&own.sep_before, &own.value_raw]);
    let properties = section
        .props
        .iter()
        .flat_map(|own| [&own.lead, &own.key_raw, &own.sep_val, &own.value_raw]);
    let texts = fields.chain(properties).chain([&section.close_sep, &section.trailing]);
    texts.fold((0, 0), |(bytes, lines), text| (bytes + text.len(), lines + line_ends(text)))
}

fn line_ends(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}
