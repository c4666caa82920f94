//! A flat walk over XML, for the few things that calamine doesn't read.

use std::io::BufRead;
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::file_fault::FileFault;

/// Names are given without their prefixes.
pub enum Piece<'a> {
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

    pub fn has_any(self, names: &[&str]) -> bool {
        let mut attributes = self.0.attributes();
        attributes
            .with_checks(false)
            .flatten()
            .any(|attribute| names.contains(&attribute.key.local_name().as_ref()))
    }

    pub fn parsed<T: FromStr>(self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }

    pub fn is_set(self, name: &str) -> bool {
        self.get(name).is_some_and(|value| value == "1" || value == "true")
    }
}

pub fn walk(
    xml: impl BufRead,
    mut visit: impl FnMut(Piece) -> Result<(), FileFault>,
) -> Result<(), FileFault> {
    let (mut reader, mut buffer) = (Reader::from_reader(xml), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) => visit(Piece::Open(tag.local_name().as_ref(), Tag(&tag)))?,
            Event::End(tag) => visit(Piece::Close(tag.local_name().as_ref()))?,
            Event::Text(text) => visit(Piece::Text(&text.xml10_content()))?,
            Event::GeneralRef(entity) => {
                let written = format!("&{};", entity.xml10_content());
                visit(Piece::Text(&escape::unescape(&written).map_err(|_| FileFault::Damaged)?))?;
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
