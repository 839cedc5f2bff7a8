//! Rules and their conditions as TOML.

use std::fmt::{self, Write};
use std::ops::RangeInclusive;

use crate::game::{Pattern, Rule};

/// A string that reads back the same, and that neither ends a comment nor steers a terminal.
pub(super) fn string(text: &str) -> String {
    let mut spelled = String::from('"');
    for character in text.chars() {
        let is_plain = character == ' '
            || !character.is_whitespace()
                && crate::support::text::printable(&character.to_string()).chars().eq([character]);
        _ = match character {
            '"' | '\\' => write!(spelled, "\\{character}"),
            _ if is_plain => spelled.write_char(character),
            _ => write!(spelled, "\\u{:04X}", u32::from(character)),
        };
    }
    spelled + "\""
}

/// `{ name = value }`.
pub(super) fn property(name: &str, value: &str) -> String {
    format!("{{ {} }}", pair(name, value))
}

fn pair(name: &str, value: &str) -> String {
    let is_bare = !name.is_empty()
        && name.chars().all(|own| own.is_ascii_alphanumeric() || "_-".contains(own));
    let name = if is_bare { name.into() } else { string(name) };
    let value = if matches!(value, "true" | "false") { value.into() } else { string(value) };
    format!("{name} = {value}")
}

fn range(ids: &RangeInclusive<i64>) -> String {
    match (ids.start(), ids.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("\"{first}-{last}\""),
    }
}

pub(super) fn write_rule(f: &mut fmt::Formatter<'_>, rule: &Rule) -> fmt::Result {
    let strings = |patterns: &[Pattern]| patterns.iter().map(|own| string(own.text())).collect();
    let conditions: [(_, Vec<_>); _] = [
        ("layer", strings(&rule.layers)),
        ("tileset", strings(&rule.tilesets)),
        ("id", rule.ids.iter().map(range).collect()),
        ("name", strings(&rule.names)),
        ("class", strings(&rule.classes)),
    ];
    writeln!(f, "\n[[rule]]")?;
    for (key, alternatives) in conditions {
        match &alternatives[..] {
            [] => {}
            [only] => writeln!(f, "{key} = {only}")?,
            several => writeln!(f, "{key} = [{}]", several.join(", "))?,
        }
    }
    // A guess asks for one value of each property.
    let pairs: Vec<_> =
        rule.properties.iter().map(|(name, values)| pair(name.text(), values[0].text())).collect();
    if !pairs.is_empty() {
        writeln!(f, "property = {{ {} }}", pairs.join(", "))?;
    }
    writeln!(f, "is = \"{}\"", rule.role)?;
    let until = rule.terms.until.first().map(|need| need.kind.clone());
    for (key, value) in
        [("kind", &rule.kind), ("until", &until), ("level", &rule.level), ("at", &rule.at)]
    {
        value.iter().try_for_each(|value| writeln!(f, "{key} = {}", string(value)))?;
    }
    if rule.is_trigger {
        writeln!(
            f,
            "trigger = true # to touch it is to leave; without this, it can be walked past"
        )?;
    }
    if rule.terms.spends {
        writeln!(f, "spends = true # each key opens one lock; without this, one opens them all")?;
    }
    Ok(())
}
