//! XML as a flat walk, or gathered into a tree.

use std::io::BufRead;
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::file_fault::FileFault;
use super::grid::markup::{Element, Node};

/// Names are given without their prefixes.
pub enum XmlEvent<'a> {
    Open(&'a str, Tag<'a>),
    Close(&'a str),
    Text(&'a str),
}

#[derive(Clone, Copy)]
pub struct Tag<'a>(&'a BytesStart<'a>);

impl Tag<'_> {
    pub fn get(self, name: &str) -> Option<String> {
        let found = self
            .0
            .attributes()
            .with_checks(false)
            .flatten()
            .find(|attribute| attribute.key.local_name().as_ref() == name)?;
        found.normalized_value(XmlVersion::Implicit1_0).ok().map(String::from)
    }

    /// Empty if it is missing.
    pub fn text(self, name: &str) -> String {
        self.get(name).unwrap_or_default()
    }

    /// Gives each attribute's name and its value as written, escapes and all.
    pub fn each(self, mut visit: impl FnMut(&str, &str)) {
        for attribute in self.0.attributes().with_checks(false).flatten() {
            visit(attribute.key.local_name().as_ref(), &attribute.value);
        }
    }

    /// With nothing in it yet.
    pub fn element(self) -> Result<Element, FileFault> {
        /// Three times as many as any kind of element may have. Each is compared with those before it.
        const MOST_ATTRIBUTES: usize = 200;
        let mut element = Element::new(self.0.name().as_ref());
        // Excel gives some of a shape's attributes twice. The last counts.
        for attribute in self.0.attributes().with_checks(false) {
            let attribute = attribute.map_err(quick_xml::Error::from)?;
            let (name, value) =
                (attribute.key.as_ref(), attribute.normalized_value(XmlVersion::Implicit1_0)?);
            match name.starts_with("xmlns") || ["Type", "uri"].contains(&name) {
                true => element.set(name, transitional(&value)),
                false => element.set(name, value),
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
    let (mut reader, mut buffer) = (Reader::from_reader(xml), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) => visit(XmlEvent::Open(tag.local_name().as_ref(), Tag(&tag)))?,
            Event::End(tag) => visit(XmlEvent::Close(tag.local_name().as_ref()))?,
            Event::Text(text) => visit(XmlEvent::Text(&text.xml10_content()))?,
            Event::CData(text) => visit(XmlEvent::Text(&text.xml10_content()))?,
            Event::GeneralRef(entity) => {
                let written = format!("&{};", entity.xml10_content());
                visit(XmlEvent::Text(&escape::unescape(&written).map_err(|_| FileFault::Damaged)?))?;
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

pub const SPREADSHEET: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
/// How the addresses of a "Strict Open XML" file begin.
pub const STRICT: &str = "http://purl.oclc.org/ooxml/";

/// The program's own parts are in the usual dialect, and one file can't mix the two.
fn transitional(address: &str) -> String {
    match address.strip_prefix(STRICT).and_then(|rest| rest.split_once('/')) {
        Some((family, name)) => {
            let name = name
                .replace("extendedProp", "extended-prop")
                .replace("customProperties", "custom-properties");
            format!("http://schemas.openxmlformats.org/{family}/2006/{name}")
        }
        None => address.into(),
    }
}

/// Gathers the pieces of a walk into elements.
#[derive(Default)]
pub struct TreeBuilder {
    open: Vec<Element>,
    /// What the root calls the spreadsheet's namespace. It is left off, so that parts can be mixed.
    prefix: Option<String>,
    /// The one whose children are given one by one, and not kept.
    streamed: &'static str,
    pub root: Option<Element>,
}

impl TreeBuilder {
    /// Far deeper than any program writes. A tree is walked by recursion.
    const MOST_DEPTH: usize = 100;

    pub fn streaming(kind: &'static str) -> Self {
        Self { streamed: kind, ..Self::default() }
    }

    /// Gives each child of the streamed element as it ends.
    pub fn take(&mut self, piece: &XmlEvent) -> Result<Option<Element>, FileFault> {
        match *piece {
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
            self.prefix.iter().for_each(|_| element.set("xmlns", SPREADSHEET));
        }
        if let Some(local) = self.prefix.as_ref().and_then(|prefix| element.name.strip_prefix(prefix)) {
            element.name = local.into();
        }
        self.open.push(element);
    }

    fn end(&mut self) -> Option<Element> {
        let mut element = self.open.pop()?;
        if element.kind() == self.streamed || element.elements().next().is_some() {
            // Line ends between elements are only there to be read by eye.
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
    let mut gatherer = TreeBuilder::default();
    walk(xml, |piece| gatherer.take(&piece).map(drop))?;
    gatherer.root.ok_or(FileFault::Damaged)
}

/// Excel writes shapes as it once wrote web pages: with line breaks unclosed, and marks like `<![if excel]>`.
pub fn shapes(written: &str) -> Result<Element, FileFault> {
    let mut pieces = written.split("<![");
    let mut xml = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.split_once("]>").filter(|_| !piece.starts_with("CDATA[")) {
            Some((_, rest)) => xml.push_str(rest),
            None => xml.extend(["<![", piece]),
        }
    }
    tree(xml.replace("<br>", "<br/>").as_bytes())
}
