//! Enums that users name on a command line, and the error for text that names nothing.

/// Text that does not spell the value that was expected.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}")]
pub struct ParseError {
    expected: String,
}

impl ParseError {
    pub(crate) fn expected(what: impl Into<String>) -> Self {
        Self { expected: what.into() }
    }
}

/// An enum whose variants have names.
pub trait Named: Copy + PartialEq + Send + Sync + 'static {
    /// Each variant with its name, followed by its aliases.
    const NAMES: &'static [(Self, &'static [&'static str])];
}

/// Every variant, in order.
pub(crate) fn all<T: Named>() -> impl Iterator<Item = T> {
    T::NAMES.iter().map(|&(variant, _)| variant)
}

/// Finds a variant by name or alias, in any case and with `_` or a space for `-`.
pub(crate) fn parse<T: Named>(text: &str) -> Result<T, ParseError> {
    let wanted = text.trim().to_lowercase().replace(['_', ' '], "-").replace('\'', "");
    let found = T::NAMES.iter().find(|(_, names)| names.contains(&wanted.as_str()));
    found.map(|&(variant, _)| variant).ok_or_else(|| {
        let names: Vec<_> = T::NAMES.iter().map(|(_, names)| names[0]).collect();
        ParseError::expected(format!("one of {}", names.join(", ")))
    })
}

/// Declares an enum together with its names, `Display` and `FromStr`.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $type:ident {
            $($(#[$variant_meta:meta])* $variant:ident = $name:literal $(| $alias:literal)*,)+
        }
    ) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $(#[$meta])*
        $visibility enum $type {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $type {
            /// The name that the tools print and accept.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl $crate::support::names::Named for $type {
            const NAMES: &'static [(Self, &'static [&'static str])] =
                &[$((Self::$variant, &[$name $(, $alias)*]),)+];
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::support::names::parse(text)
            }
        }
    };
}
pub(crate) use named_enum;
