//! XML as it was written, for whatever of the referee's is carried without being understood.

/// Names keep their prefixes, but are looked for without them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Element(Element),
    Text(String),
}

fn unprefixed(name: &str) -> &str {
    name.split_once(':').map_or(name, |(_, local)| local)
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn with(mut self, attribute: &str, value: impl ToString) -> Self {
        self.set(attribute, value);
        self
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children.into_iter().map(Node::Element));
        self
    }

    pub fn saying(mut self, text: impl ToString) -> Self {
        self.set_text(text);
        self
    }

    /// With the `count` that lists have.
    pub fn counted(self) -> Self {
        let count = self.elements().count();
        self.with("count", count)
    }

    pub fn kind(&self) -> &str {
        unprefixed(&self.name)
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == attribute).map(|(_, value)| value.as_str())
    }

    pub fn parsed<T: std::str::FromStr>(&self, attribute: &str) -> Option<T> {
        self.get(attribute)?.trim().parse().ok()
    }

    pub fn is_set(&self, attribute: &str) -> bool {
        matches!(self.get(attribute), Some("1" | "true"))
    }

    /// Its `r:id`, whatever the prefix.
    pub fn relation(&self) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name.ends_with(":id")).map(|(_, id)| id.as_str())
    }

    pub fn set(&mut self, attribute: &str, value: impl ToString) {
        match self.attributes.iter_mut().find(|(name, _)| name == attribute) {
            Some((_, old)) => *old = value.to_string(),
            None => self.attributes.push((attribute.into(), value.to_string())),
        }
    }

    pub fn unset(&mut self, attributes: &[&str]) {
        self.attributes.retain(|(name, _)| !attributes.contains(&name.as_str()));
    }

    pub fn elements(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter_map(|node| if let Node::Element(it) = node { Some(it) } else { None })
    }

    pub fn elements_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        self.children.iter_mut().filter_map(|node| if let Node::Element(it) = node { Some(it) } else { None })
    }

    pub fn into_elements(self) -> impl Iterator<Item = Self> {
        self.children
            .into_iter()
            .filter_map(|node| if let Node::Element(it) = node { Some(it) } else { None })
    }

    pub fn child(&self, kind: &str) -> Option<&Self> {
        self.elements().find(|child| child.kind() == kind)
    }

    pub fn child_mut(&mut self, kind: &str) -> Option<&mut Self> {
        self.elements_mut().find(|child| child.kind() == kind)
    }

    /// What its child of that kind holds.
    pub fn listed(&self, kind: &str) -> impl Iterator<Item = &Self> + use<'_> {
        self.child(kind).into_iter().flat_map(Self::elements)
    }

    pub fn push(&mut self, child: Self) {
        self.children.push(Node::Element(child));
    }

    /// Takes out its children of those kinds.
    pub fn take(&mut self, kinds: &[&str]) -> Vec<Self> {
        let is_it = |node: &mut Node| matches!(node, Node::Element(it) if kinds.contains(&it.kind()));
        Self { children: self.children.extract_if(.., is_it).collect(), ..Self::default() }
            .into_elements()
            .collect()
    }

    pub fn retain(&mut self, mut keeps: impl FnMut(&mut Self) -> bool) {
        self.children.retain_mut(|node| if let Node::Element(it) = node { keeps(it) } else { true });
    }

    /// Puts its children in a schema's order. One that the order doesn't name stays behind the one before it.
    pub fn arrange(&mut self, order: &[&str]) {
        let mut rank = 0;
        let ranked = |child: Self| {
            rank = order.iter().position(|kind| *kind == child.stands_for()).unwrap_or(rank);
            (rank, child)
        };
        let children = Self { children: std::mem::take(&mut self.children), ..Self::default() };
        let mut children: Vec<_> = children.into_elements().map(ranked).collect();
        children.sort_by_key(|(rank, _)| *rank);
        children.into_iter().for_each(|(_, child)| self.push(child));
    }

    /// Its kind, or that of what it wraps for older programs to pass over.
    pub fn stands_for(&self) -> &str {
        let wrapped = self.listed("Choice").next().filter(|_| self.kind() == "AlternateContent");
        wrapped.unwrap_or(self).kind()
    }

    /// Itself and all within it, in the order of the text.
    pub fn every(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let (next, rest) = (waiting.pop()?, waiting.len());
            waiting.extend(next.elements());
            waiting[rest..].reverse();
            Some(next)
        })
    }

    /// Those of [`every`](Self::every) that are of that kind.
    pub fn all<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Self> {
        self.every().filter(move |it| it.kind() == kind)
    }

    /// Changes all within it, and then itself.
    pub fn change_every(&mut self, change: &mut impl FnMut(&mut Self)) {
        self.elements_mut().for_each(|child| child.change_every(change));
        change(self);
    }

    /// Its own, and not its children's.
    pub fn text(&self) -> String {
        self.children
            .iter()
            .filter_map(|node| if let Node::Text(it) = node { Some(&**it) } else { None })
            .collect()
    }

    pub fn add_text(&mut self, text: &str) {
        match self.children.last_mut() {
            Some(Node::Text(so_far)) => so_far.push_str(text),
            _ => self.children.push(Node::Text(text.into())),
        }
    }

    pub fn set_text(&mut self, text: impl ToString) {
        self.children = vec![Node::Text(text.to_string())];
    }

    /// The words of a cell's text or a note's, without their looks or their pronunciation.
    pub fn words(&self) -> String {
        let runs = self.elements().filter_map(|it| if it.kind() == "r" { it.child("t") } else { Some(it) });
        unescaped(&runs.filter(|it| it.kind() == "t").map(Self::text).collect::<String>())
    }

    /// The `t` that holds these words.
    pub fn of_words(words: &str) -> Self {
        let is_padded = words.starts_with(char::is_whitespace) || words.ends_with(char::is_whitespace);
        let text = Self::new("t").saying(escaped(words));
        if is_padded { text.with("xml:space", "preserve") } else { text }
    }

    /// As a whole part of a package.
    pub fn document(&self) -> String {
        let mut xml = DECLARATION.into();
        self.write(&mut xml);
        xml
    }

    pub fn write(&self, xml: &mut String) {
        self.write_opening(xml);
        if self.children.is_empty() {
            return xml.insert(xml.len() - 1, '/');
        }
        for child in &self.children {
            match child {
                Node::Element(element) => element.write(xml),
                Node::Text(text) => write_text(text, false, xml),
            }
        }
        xml.extend(["</", &self.name, ">"]);
    }

    pub fn write_opening(&self, xml: &mut String) {
        xml.extend(["<", &self.name]);
        for (name, value) in &self.attributes {
            xml.extend([" ", name, "=\""]);
            write_text(value, true, xml);
            xml.push('"');
        }
        xml.push('>');
    }
}

pub const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";

/// A reader would turn a line's end or a tab in an attribute into a space.
fn write_text(text: &str, is_attribute: bool, xml: &mut String) {
    for letter in text.chars() {
        match letter {
            '&' => xml.push_str("&amp;"),
            '<' => xml.push_str("&lt;"),
            '>' => xml.push_str("&gt;"),
            '\r' => xml.push_str("&#13;"),
            '"' if is_attribute => xml.push_str("&quot;"),
            '\n' if is_attribute => xml.push_str("&#10;"),
            '\t' if is_attribute => xml.push_str("&#9;"),
            _ if is_forbidden(letter) => xml.push_str(&coded(letter)),
            _ => xml.push(letter),
        }
    }
}

fn is_forbidden(letter: char) -> bool {
    letter < ' ' && !"\t\n\r".contains(letter) || ['\u{FFFE}', '\u{FFFF}'].contains(&letter)
}

/// Excel writes a character that XML can't hold as `_x000D_`.
fn coded(letter: char) -> String {
    format!("_x{:04X}_", u32::from(letter))
}

/// The character whose code the text begins with.
fn code_at(text: &str) -> Option<char> {
    let digits = text.get(..7)?.strip_prefix("_x")?.strip_suffix('_').filter(|it| !it.starts_with('+'))?;
    char::from_u32(u32::from_str_radix(digits, 16).ok()?)
}

/// So that words which look like a code, or would if a code came next, are not taken for one.
pub fn escaped(words: &str) -> String {
    let mut text = String::with_capacity(words.len());
    for (at, letter) in words.char_indices() {
        let needs_code = letter == '\r'
            || letter == '_'
                && words.get(at..at + 6).and_then(|start| code_at(&format!("{start}_"))).is_some();
        if needs_code { text.push_str(&coded(letter)) } else { text.push(letter) }
    }
    text
}

fn unescaped(mut rest: &str) -> String {
    let mut words = String::new();
    while let Some(at) = rest.find("_x") {
        let letter = code_at(&rest[at..]);
        words.push_str(&rest[..at]);
        words.push(letter.unwrap_or('_'));
        rest = &rest[at + if letter.is_some() { 7 } else { 1 }..];
    }
    words + rest
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::seeded;

    #[test]
    fn only_a_whole_code_is_undone() {
        assert_eq!(
            unescaped("a_x000D_\nb_x005F_x0041_ _x _xylo_ _x+041_ _x00é_"),
            "a\r\nb_x0041_ _x _xylo_ _x+041_ _x00é_"
        );
    }

    proptest! {
        #![proptest_config(seeded(2_000))]

        #[test]
        fn any_words_read_back(words in "(_x|0041|005F|_|\r|é| )*") {
            prop_assert_eq!(Element::new("si").holding([Element::of_words(&words)]).words(), words);
        }
    }
}
