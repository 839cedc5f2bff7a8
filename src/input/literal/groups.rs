//! Nests tokens by their brackets, and says which groups are rows and grids.

use crate::input::tokens::{Kind, Token, tokens};
use crate::support::limits::MAX_NESTING;

pub(super) enum Item {
    Token(Token),
    Group(Box<Group>),
}

pub(super) struct Group {
    pub open: Token,
    /// `None` if the text is cut short.
    pub close: Option<Token>,
    pub items: Vec<Item>,
}

impl Item {
    pub fn token(&self, kind: Kind) -> Option<&Token> {
        match self {
            Self::Token(token) if token.kind == kind => Some(token),
            _ => None,
        }
    }

    pub fn group(&self) -> Option<&Group> {
        if let Self::Group(group) = self { Some(group) } else { None }
    }

    /// Where it ends in a text of this length.
    pub fn end(&self, len: usize) -> usize {
        match self {
            Self::Token(token) => token.span.end,
            Self::Group(group) => group.end(len),
        }
    }

    pub fn start(&self) -> usize {
        match self {
            Self::Token(token) => token.span.start,
            Self::Group(group) => group.open.span.start,
        }
    }
}

/// The items of a text, unless its brackets are nested past the limit.
pub(super) fn nest(text: &[u8]) -> Option<Vec<Item>> {
    let mut items = Vec::new();
    let mut open = Vec::<(Token, Vec<Item>)>::new();
    let end_group = |(open, around): (Token, Vec<Item>), close, items: &mut Vec<Item>| {
        let inside = std::mem::replace(items, around);
        items.push(Item::Group(Box::new(Group { open, close, items: inside })));
    };
    for token in tokens(text) {
        match token.kind {
            Kind::Open if open.len() == MAX_NESTING => return None,
            Kind::Open => open.push((token, std::mem::take(&mut items))),
            Kind::Close if !open.is_empty() => end_group(open.pop()?, Some(token), &mut items),
            _ => items.push(Item::Token(token)),
        }
    }
    while let Some(group) = open.pop() {
        end_group(group, None, &mut items);
    }
    Some(items)
}

impl Group {
    /// The values of a row and the breaks between them, if the group is a row.
    pub fn as_row(&self, text: &[u8]) -> Option<Vec<&Token>> {
        let mut row = Vec::new();
        let is_matlab = self.items.iter().any(|item| item.token(Kind::Semicolon).is_some());
        for (index, item) in self.items.iter().enumerate() {
            let is_before_a_group = self.items.get(index + 1).and_then(Item::group).is_some();
            match item {
                Item::Token(token) => match token.kind {
                    Kind::Assign => return None,
                    Kind::Comment => {}
                    // MATLAB carries a row on to the next line with dots.
                    Kind::Newline
                        if is_matlab
                            && row
                                .pop_if(|last: &mut &Token| last.text(text) == b"...")
                                .is_some() => {}
                    Kind::Word if is_before_a_group && is_cast(token.text(text)) => {}
                    Kind::Word if index == 0 && matches!(token.text(text), b"list" | b"vector") => {
                    }
                    _ => row.push(token),
                },
                Item::Group(argument) => {
                    let cast = self.items[..index].last()?.token(Kind::Word)?;
                    let [Item::Token(value)] = &argument.items[..] else { return None };
                    row.push(is_cast(cast.text(text)).then_some(value)?);
                }
            }
        }
        Some(row)
    }

    /// The rows, if the group holds nothing but rows and the words that build them.
    pub fn as_grid(&self, text: &[u8]) -> Option<Vec<(&Group, Vec<&Token>)>> {
        let mut rows = Vec::new();
        for item in &self.items {
            match item {
                // `new int[] {6, 12}` has brackets before its row.
                Item::Group(group) if group.items.is_empty() && self.opens_with(b'{', text) => {}
                Item::Group(group) => rows.push((&**group, group.as_row(text)?)),
                Item::Token(token) if matches!(token.kind, Kind::Assign | Kind::Quoted) => {
                    return None;
                }
                Item::Token(_) => {}
            }
        }
        if self.has_loose_values(text) {
            return None;
        }
        rows.iter().any(|(_, row)| row.iter().any(|token| is_value(token, text))).then_some(rows)
    }

    /// Whether a word in it builds no group, as `3`, `None` or the `...` of rows that are left out.
    pub fn has_loose_values(&self, text: &[u8]) -> bool {
        self.items.iter().enumerate().any(|(index, item)| {
            let Some(word) = item.token(Kind::Word).map(|word| word.text(text)) else {
                return false;
            };
            let mut after = self.items[index + 1..]
                .iter()
                .take(4)
                .skip_while(|next| next.token(Kind::Word).is_some());
            let builds = after.next().is_some_and(|next| next.group().is_some()) && word != b"...";
            number(word).is_some() || !builds && !matches!(word, b"list" | b"vector")
        })
    }

    pub fn opens_with(&self, bracket: u8, text: &[u8]) -> bool {
        text[self.open.span.start] == bracket
    }

    /// Where it ends in a text of this length.
    pub fn end(&self, len: usize) -> usize {
        self.close.as_ref().map_or(len, |close| close.span.end)
    }
}

/// `np.int64` in `np.int64(6)`, as `NumPy` prints the values of a list.
fn is_cast(word: &[u8]) -> bool {
    [&b"np.int"[..], b"np.uint", b"np.float"].iter().any(|cast| word.starts_with(cast))
}

pub(super) fn is_value(token: &Token, text: &[u8]) -> bool {
    token.kind == Kind::Quoted || token.kind == Kind::Word && number(token.text(text)).is_some()
}

/// A number or a truth value as code spells it, in the digits that the scanner reads.
pub(super) fn number(word: &[u8]) -> Option<String> {
    let word = str::from_utf8(word).ok()?;
    if word.parse::<f64>().is_ok_and(f64::is_finite) {
        return Some(word.into());
    }
    let word = word.to_ascii_lowercase();
    let (digits, radix) = match word.as_str() {
        "true" | "#t" | "np.true_" => return Some("1".into()),
        "false" | "#f" | "np.false_" => return Some("0".into()),
        word => match word.split_at_checked(2) {
            Some(("0x", digits)) => (digits, 16),
            Some(("0b", digits)) => (digits, 2),
            _ => (word, 10),
        },
    };
    let suffixes = ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "usize", "u", "l", ".0f"];
    let bare = suffixes.iter().find_map(|suffix| digits.strip_suffix(suffix)).unwrap_or(digits);
    i64::from_str_radix(bare.trim_end_matches('_'), radix).ok().map(|value| value.to_string())
}
