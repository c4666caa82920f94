//! A small XML tree, which holds the parts of the referee's workbook that are copied without being understood.

/// An XML element. Its name keeps its namespace prefix, but children are looked up without theirs.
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

impl Element {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn with(mut self, attribute: &str, value: impl ToString) -> Self {
        self.set(attribute, value);
        self
    }

    pub fn with_children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children.into_iter().map(Node::Element));
        self
    }

    pub fn with_text(mut self, text: impl ToString) -> Self {
        self.set_text(text);
        self
    }

    /// Sets the `count` attribute, which an xlsx list has, to the number of child elements.
    pub fn with_count(self) -> Self {
        let count = self.elements().count();
        self.with("count", count)
    }

    /// Returns the element's name without its namespace prefix.
    pub fn kind(&self) -> &str {
        self.name.bytes().position(|byte| byte == b':').map_or(&self.name, |colon| &self.name[colon + 1..])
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

    /// Returns the value of the element's `r:id` attribute, whatever its prefix is.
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
        let element = |node| if let Node::Element(it) = node { Some(it) } else { None };
        self.children.into_iter().filter_map(element)
    }

    pub fn child(&self, kind: &str) -> Option<&Self> {
        self.elements().find(|child| child.kind() == kind)
    }

    pub fn child_mut(&mut self, kind: &str) -> Option<&mut Self> {
        self.elements_mut().find(|child| child.kind() == kind)
    }

    /// Returns the elements inside the first child of the given kind.
    pub fn listed(&self, kind: &str) -> impl Iterator<Item = &Self> + use<'_> {
        self.child(kind).into_iter().flat_map(Self::elements)
    }

    pub fn push(&mut self, child: Self) {
        self.children.push(Node::Element(child));
    }

    /// Removes and returns the children of the given kinds.
    pub fn take(&mut self, kinds: &[&str]) -> Vec<Self> {
        let is_it = |node: &mut Node| matches!(node, Node::Element(it) if kinds.contains(&it.kind()));
        let taken = Self { children: self.children.extract_if(.., is_it).collect(), ..Self::default() };
        taken.into_elements().collect()
    }

    pub fn retain(&mut self, mut keeps: impl FnMut(&mut Self) -> bool) {
        self.children.retain_mut(|node| if let Node::Element(it) = node { keeps(it) } else { true });
    }

    /// Sorts the children into a schema's order. A child that `order` doesn't name stays behind the one before it.
    pub fn sort_children(&mut self, order: &[&str]) {
        let mut rank = 0;
        let ranked = |child: Self| {
            rank = order.iter().position(|kind| *kind == child.inner_kind()).unwrap_or(rank);
            (rank, child)
        };
        let children = Self { children: std::mem::take(&mut self.children), ..Self::default() };
        let mut children: Vec<_> = children.into_elements().map(ranked).collect();
        children.sort_by_key(|(rank, _)| *rank);
        children.into_iter().for_each(|(_, child)| self.push(child));
    }

    /// Returns the element's kind or, for an `AlternateContent` wrapper, the kind of the element that it wraps.
    pub fn inner_kind(&self) -> &str {
        match self.listed("Choice").next() {
            Some(wrapped) if self.kind() == "AlternateContent" => wrapped.kind(),
            _ => self.kind(),
        }
    }

    /// Returns this element and all the elements inside it, in document order.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            let rest = waiting.len();
            waiting.extend(next.elements());
            waiting[rest..].reverse();
            Some(next)
        })
    }

    /// Returns the elements of the given kind among this element and all the elements inside it.
    pub fn find_all<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Self> {
        self.walk().filter(move |it| it.kind() == kind)
    }

    /// Applies `change` to every element inside this one, and then to this one.
    pub fn walk_mut(&mut self, change: &mut impl FnMut(&mut Self)) {
        self.elements_mut().for_each(|child| child.walk_mut(change));
        change(self);
    }

    /// Returns the text that is directly inside this element, without the text of its children.
    pub fn text(&self) -> String {
        let nodes = self.children.iter();
        nodes.filter_map(|node| if let Node::Text(it) = node { Some(&**it) } else { None }).collect()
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

    /// Returns the text of a cell's or a note's rich string, without its formatting or its phonetic guide.
    pub fn plain_text(&self) -> String {
        let runs = self.elements().filter_map(|it| if it.kind() == "r" { it.child("t") } else { Some(it) });
        unescaped(&runs.filter(|it| it.kind() == "t").map(Self::text).collect::<String>())
    }

    /// Makes the `t` element that holds the given text in an xlsx string.
    pub fn text_element(words: &str) -> Self {
        let is_padded = words.starts_with(char::is_whitespace) || words.ends_with(char::is_whitespace);
        let text = Self::new("t").with_text(escaped(words));
        if is_padded { text.with("xml:space", "preserve") } else { text }
    }

    /// Returns the element as a whole XML document, with its declaration.
    pub fn to_xml(&self) -> String {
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

/// Appends escaped text. An attribute has its line ends and tabs escaped too, or a reader would make them spaces.
fn write_text(text: &str, is_attribute: bool, xml: &mut String) {
    let is_plain = |byte| matches!(byte, b' '..=b'~') & !matches!(byte, b'&' | b'<' | b'>' | b'"');
    if text.bytes().fold(true, |all, byte| all & is_plain(byte)) {
        return xml.push_str(text);
    }
    for letter in text.chars() {
        match letter {
            '&' => xml.push_str("&amp;"),
            '<' => xml.push_str("&lt;"),
            '>' => xml.push_str("&gt;"),
            '\r' => xml.push_str("&#13;"),
            '"' if is_attribute => xml.push_str("&quot;"),
            '\n' if is_attribute => xml.push_str("&#10;"),
            '\t' if is_attribute => xml.push_str("&#9;"),
            _ if is_forbidden(letter) => xml.push_str(&escape_code(letter)),
            _ => xml.push(letter),
        }
    }
}

fn is_forbidden(letter: char) -> bool {
    letter < ' ' && !"\t\n\r".contains(letter) || ['\u{FFFE}', '\u{FFFF}'].contains(&letter)
}

/// Returns the escape, such as `_x000D_`, with which Excel writes a character that XML can't hold.
fn escape_code(letter: char) -> String {
    format!("_x{:04X}_", u32::from(letter))
}

/// Returns the character whose `_x000D_` escape the text begins with, if it begins with one.
fn code_at(text: &str) -> Option<char> {
    let digits = text.get(..7)?.strip_prefix("_x")?.strip_suffix('_').filter(|it| !it.starts_with('+'))?;
    char::from_u32(u32::from_str_radix(digits, 16).ok()?)
}

/// Escapes carriage returns for xlsx, and any `_` that could be misread as the start of an `_x000D_` escape.
pub fn escaped(words: &str) -> String {
    if memchr::memchr2(b'\r', b'_', words.as_bytes()).is_none() {
        return words.into();
    }
    let mut text = String::with_capacity(words.len());
    for (at, letter) in words.char_indices() {
        let needs_code = letter == '\r'
            || letter == '_'
                && words.get(at..at + 6).and_then(|start| code_at(&format!("{start}_"))).is_some();
        if needs_code { text.push_str(&escape_code(letter)) } else { text.push(letter) }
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
            prop_assert_eq!(Element::new("si").with_children([Element::text_element(&words)]).plain_text(), words);
        }
    }
}
