//! Writes the hyperlinks of a sheet whose cells may have moved.

use std::collections::HashMap;

use super::packer::{LinkTarget, PartLinks, RELATIONS};
use crate::formats::grid::{Element, Sheet};
use crate::formats::xlsx::relationships::Relationship;
use crate::formats::xlsx::scan::{link, span_of};

/// Builds a sheet's `hyperlinks` element. A link keeps the tooltip and range of an old link with the same target.
pub fn hyperlinks(
    sheet: &Sheet,
    old: &[Element],
    related: &[Relationship],
    references: &mut PartLinks,
) -> Option<Element> {
    let mut in_place = HashMap::new();
    let mut anywhere = HashMap::new();
    for written in old.iter().flat_map(Element::elements) {
        if let Some((span, link)) = span_of(written).zip(link(written, related)) {
            in_place.insert((span.first, link.clone()), written);
            anywhere.insert(link, written);
        }
    }
    let mut list = Element::new("hyperlinks");
    for (&cell, link) in &sheet.links {
        let moved =
            || anywhere.get(link).map_or(Element::new("hyperlink"), |&it| it.clone()).with("ref", cell);
        let mut new = in_place.get(&(cell, link.clone())).map_or_else(moved, |&it| it.clone());
        new.attributes.retain(|(name, _)| name != "location" && !name.ends_with(":id"));
        let (target, location) = link.split_once('#').unwrap_or((link, ""));
        if !target.is_empty() {
            new.set("r:id", references.add(&format!("{RELATIONS}/hyperlink"), LinkTarget::Outside(target)));
        }
        list.push(if location.is_empty() { new } else { new.with("location", location) });
    }
    Some(list).filter(|list| !list.children.is_empty())
}
