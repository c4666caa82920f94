//! Reads XML as a stream of events, or into a tree of elements.

use std::io::BufRead;
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::FileFault;
use super::grid::{Element, Node};

/// One event in a stream of XML. An element's name is given without its namespace prefix.
pub enum XmlEvent<'a> {
    Open(&'a str, Tag<'a>),
    Close(&'a str),
    Text(&'a str),
}

#[derive(Clone, Copy)]
pub struct Tag<'a>(&'a BytesStart<'a>);

impl Tag<'_> {
    pub fn get(self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes();
        let found =
            attributes.with_checks(false).flatten().find(|it| it.key.local_name().as_ref() == name)?;
        found.normalized_value(XmlVersion::Implicit1_0).ok().map(String::from)
    }

    /// Returns an attribute's value, or an empty string if the attribute is missing.
    pub fn text(self, name: &str) -> String {
        self.get(name).unwrap_or_default()
    }

    /// Calls `visit` with each attribute's name and its raw value, in which escapes are not decoded.
    pub fn each(self, mut visit: impl FnMut(&str, &str)) {
        for attribute in self.0.attributes().with_checks(false).flatten() {
            visit(attribute.key.local_name().as_ref(), &attribute.value);
        }
    }

    /// Converts the tag to an element that has its name and attributes, and no children yet.
    pub fn element(self) -> Result<Element, FileFault> {
        /// This is thrice what any real element has. It bounds the time, as each attribute is compared with the rest.
        const MOST_ATTRIBUTES: usize = 200;
        let mut element = Element::new(self.0.name().as_ref());
        // Excel gives some of a shape's attributes twice, and then the last value counts.
        for attribute in self.0.attributes().with_checks(false) {
            let attribute = attribute.map_err(quick_xml::Error::from)?;
            let name = attribute.key.as_ref();
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            if name.starts_with("xmlns") || ["Type", "uri"].contains(&name) {
                element.set(name, transitional(&value));
            } else {
                element.set(name, value);
            }
            if element.attributes.len() > MOST_ATTRIBUTES {
                return Err(FileFault::Damaged);
            }
        }
        Ok(element)
    }

    pub fn parsed<T: FromStr>(self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }
}

pub fn walk(
    xml: impl BufRead,
    mut visit: impl FnMut(XmlEvent) -> Result<(), FileFault>,
) -> Result<(), FileFault> {
    walk_skipping(xml, |event, _| visit(event).map(|()| 0))
}

/// Walks XML as [`walk`] does, but with each opening tag `visit` is also shown some of the bytes that follow. It returns how
/// many of those to pass over unread, which must be whole elements.
pub fn walk_skipping(
    xml: impl BufRead,
    mut visit: impl FnMut(XmlEvent, &[u8]) -> Result<usize, FileFault>,
) -> Result<(), FileFault> {
    let mut reader = Reader::from_reader(xml);
    let mut buffer = Vec::new();
    reader.config_mut().expand_empty_elements = true;
    loop {
        buffer.clear();
        let skipped = match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) => {
                let ahead = reader.get_mut().fill_buf().map_err(|_| FileFault::Damaged)?;
                visit(XmlEvent::Open(tag.local_name().as_ref(), Tag(&tag)), ahead)?
            }
            Event::End(tag) => visit(XmlEvent::Close(tag.local_name().as_ref()), &[])?,
            Event::Text(text) => visit(XmlEvent::Text(&text.xml10_content()), &[])?,
            Event::CData(text) => visit(XmlEvent::Text(&text.xml10_content()), &[])?,
            Event::GeneralRef(entity) => {
                let written = format!("&{};", entity.xml10_content());
                visit(XmlEvent::Text(&escape::unescape(&written).map_err(|_| FileFault::Damaged)?), &[])?
            }
            Event::Eof => return Ok(()),
            _ => 0,
        };
        reader.get_mut().consume(skipped);
    }
}

pub const SPREADSHEET: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
/// The start of the namespace addresses in a "Strict Open XML" file.
pub const STRICT: &str = "http://purl.oclc.org/ooxml/";

/// Converts a Strict namespace address to Transitional, which the program writes. One file can't mix the two.
fn transitional(address: &str) -> String {
    let Some((family, name)) = address.strip_prefix(STRICT).and_then(|rest| rest.split_once('/')) else {
        return address.into();
    };
    let name = name.replace("extendedProp", "extended-prop").replace("customProperties", "custom-properties");
    format!("http://schemas.openxmlformats.org/{family}/2006/{name}")
}

/// Builds a tree of elements from a stream of XML events.
#[derive(Default)]
pub struct TreeBuilder {
    open: Vec<Element>,
    /// The root's prefix for the spreadsheet namespace. It is dropped, so that parts of different files can be mixed.
    prefix: Option<String>,
    /// The kind of element whose children are returned one by one instead of being kept in the tree.
    streamed: &'static str,
    pub root: Option<Element>,
}

impl TreeBuilder {
    /// The deepest nesting allowed, since trees are walked by recursion. No real program writes nearly so deep.
    const MOST_DEPTH: usize = 100;

    pub fn streaming(kind: &'static str) -> Self {
        Self { streamed: kind, ..Self::default() }
    }

    /// Takes the next event. Returns a child of the streamed element if this event completes one.
    pub fn feed(&mut self, event: &XmlEvent) -> Result<Option<Element>, FileFault> {
        match *event {
            XmlEvent::Open(..) if self.open.len() == Self::MOST_DEPTH => return Err(FileFault::Damaged),
            XmlEvent::Open(_, tag) => self.begin(tag.element()?),
            XmlEvent::Text(text) => self.open.last_mut().into_iter().for_each(|parent| parent.add_text(text)),
            XmlEvent::Close(_) => return Ok(self.end()),
        }
        Ok(None)
    }

    fn begin(&mut self, mut element: Element) {
        if self.open.is_empty() {
            let prefix = element.name.split_once(':').map(|(prefix, _)| prefix);
            let is_spreadsheet = |prefix: &&str| element.get(&format!("xmlns:{prefix}")) == Some(SPREADSHEET);
            self.prefix = prefix.filter(is_spreadsheet).map(|prefix| format!("{prefix}:"));
            if self.prefix.is_some() {
                element.set("xmlns", SPREADSHEET);
            }
        }
        if let Some(local) = self.prefix.as_ref().and_then(|prefix| element.name.strip_prefix(prefix)) {
            element.name = local.into();
        }
        self.open.push(element);
    }

    fn end(&mut self) -> Option<Element> {
        let mut element = self.open.pop()?;
        if element.kind() == self.streamed || element.elements().next().is_some() {
            // Line ends between elements are only layout, so they are dropped.
            let is_layout = |text: &str| text.contains('\n') && text.trim_ascii().is_empty();
            element.children.retain(|node| !matches!(node, Node::Text(text) if is_layout(text)));
        }
        match self.open.last_mut() {
            Some(parent) if parent.kind() == self.streamed => return Some(element),
            Some(parent) => parent.push(element),
            None => self.root = Some(element),
        }
        None
    }
}

pub fn tree(xml: impl BufRead) -> Result<Element, FileFault> {
    let mut builder = TreeBuilder::default();
    walk(xml, |event| builder.feed(&event).map(drop))?;
    builder.root.ok_or(FileFault::Damaged)
}

/// Parses VML, which Excel writes like old HTML: with unclosed `<br>` tags, and conditions like `<![if excel]>`.
pub fn shapes(written: &str) -> Result<Element, FileFault> {
    let mut pieces = written.split("<![");
    let mut xml = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.split_once("]>") {
            Some((_, rest)) if !piece.starts_with("CDATA[") => xml.push_str(rest),
            _ => xml.extend(["<![", piece]),
        }
    }
    tree(xml.replace("<br>", "<br/>").as_bytes())
}
