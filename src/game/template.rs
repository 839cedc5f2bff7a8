//! A value of a rule in which `{name}` stands for a property of the thing, or its name or class.

use super::thing::Thing;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Template<'a>(pub &'a str);

impl<'a> Template<'a> {
    /// Plain text and the names in braces, by turns.
    fn pieces(self) -> impl Iterator<Item = &'a str> {
        self.0.split(['{', '}'])
    }

    #[cfg(feature = "game-file")]
    pub fn is_sound(self) -> bool {
        let braces: String = self.0.matches(['{', '}']).collect();
        let mut names = self.pieces().skip(1).step_by(2);
        braces == "{}".repeat(braces.len() / 2)
            && !self.0.trim().is_empty()
            && names.all(|name| !name.is_empty())
    }

    /// It matches whatever the template may become.
    #[cfg(feature = "game-file")]
    pub fn pattern(self) -> super::Pattern {
        super::Pattern::new(&self.pieces().step_by(2).collect::<Vec<_>>().join("*"))
    }

    /// # Errors
    /// With the name of a property that the thing lacks.
    pub fn filled(self, thing: &Thing) -> Result<String, &'a str> {
        let value_of = |name: &'a str| {
            let property = thing.properties.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
            let own = match name {
                "name" => thing.name.as_ref(),
                "class" | "type" => thing.classes.first(),
                _ => None,
            };
            property.map(|(_, value)| value).or(own).map(|value| value.trim()).ok_or(name)
        };
        let pieces = self
            .pieces()
            .enumerate()
            .map(|(nth, piece)| if nth % 2 == 0 { Ok(piece) } else { value_of(piece) });
        Ok(pieces.collect::<Result<String, _>>()?.trim().into())
    }
}
