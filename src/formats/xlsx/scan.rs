//! Scans an xlsx sheet for everything but its values, and counts the things that are only passed through.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::parts::Tab;
use super::relationships::Relationship;
use super::rows::{self, RichTexts, RowScan};
use crate::base::{Address, Span};
use crate::formats::FileFault;
use crate::formats::grid::original::{Extra, OriginalSheet, holds_a_formula, is_our_rule, reach_of};
use crate::formats::grid::{Element, MOST_ROWS, Sheet};
use crate::formats::package::{Package, key};
use crate::formats::xml::{self, TreeBuilder, XmlEvent};

/// Returns a sheet without its cells, and the scan of its rows. `seen` has the keys of the parts already scanned.
pub fn read(
    package: &mut Package,
    tab: &Tab,
    part: &str,
    rich: &RichTexts,
    seen: &mut HashSet<String>,
) -> Result<(Sheet, RowScan), FileFault> {
    let mut builder = TreeBuilder::default();
    let mut rows = RowScan::default();
    let mut is_in_rows = false;
    xml::walk_skipping(package.reader(part)?, |event, ahead| {
        is_in_rows &= !matches!(event, XmlEvent::Close("sheetData"));
        if is_in_rows {
            rows.visit(&event, rich)?
        } else {
            drop(builder.feed(&event)?)
        }
        is_in_rows |= matches!(event, XmlEvent::Open("sheetData", _));
        if rows.filled > MOST_ROWS {
            return Err(FileFault::TooManyRows(tab.name.clone()));
        }
        let is_a_row = is_in_rows && matches!(event, XmlEvent::Open("row", _));
        Ok(if is_a_row && rich.is_empty() { rows.skip_plain_cells(ahead) } else { 0 })
    })?;
    rows.finish();
    let outline = builder.root.ok_or(FileFault::Damaged)?;
    let related = package.relations(part)?;
    let cell_and_link = |it| Some((span_of(it)?.first, link(it, &related)?));
    let mut sheet = Sheet {
        is_hidden: tab.entry.get("state").is_some_and(|state| state != "visible"),
        widths: widths(&outline),
        row_layouts: std::mem::take(&mut rows.layouts),
        merges: outline.listed("mergeCells").filter_map(span_of).collect(),
        links: outline.listed("hyperlinks").filter_map(cell_and_link).collect(),
        ..Sheet::new(&tab.name)
    };

    let mut original =
        OriginalSheet { part: part.into(), last_row: rows.last_filled, ..OriginalSheet::default() };
    original.count(Extra::RowGroup, rows.grouped);
    original.count(Extra::Picture, rows.embedded.len());
    note_additions(&outline, &mut original);
    seen.insert(key(part));
    for relation in package.reached(&related, seen)? {
        let Some(part) = &relation.part else { continue };
        match relation.kind() {
            "comments" => sheet.notes.extend(package.tree(part)?.listed("commentList").filter_map(note)),
            "drawing" | "chart" | "chartEx" | "table" | "pivotTable" => {
                note_additions(&package.tree(part)?, &mut original)
            }
            "vmlDrawing" => {
                let shapes = package.shapes(part)?;
                original.has_other_shapes |=
                    shapes.elements().any(|part| is_a_shape(part) && cell_of_note_box(part).is_none());
                note_additions(&shapes, &mut original)
            }
            // A thread of comments may have to move with its row, so it must be readable.
            "threadedComment" => drop(package.tree(part)?),
            // Any other part will be copied, so it must be whole.
            _ => drop(package.contents(part)?),
        }
    }
    sheet.original = Some(Arc::new(OriginalSheet { outline, ..original }));
    Ok((sheet, rows))
}

pub fn span_of(element: &Element) -> Option<Span> {
    Span::parse(element.get("ref")?)
}

/// Returns the columns, counted from 0, that a `col` element covers.
pub fn columns_of(column: &Element) -> std::ops::RangeInclusive<u16> {
    let end = |end| column.parsed::<u16>(end).unwrap_or(1).saturating_sub(1).min(Address::LAST.column);
    end("min")..=end("max")
}

fn widths(outline: &Element) -> BTreeMap<u16, f64> {
    let custom = |column: &Element| {
        let width = if column.is_set("hidden") { 0.0 } else { rows::size(column, "width", "customWidth")? };
        Some((columns_of(column), width))
    };
    let chosen = outline.listed("cols").filter_map(custom);
    let each = chosen.flat_map(|(columns, width)| columns.map(move |column| (column, width)));
    each.take(usize::from(Address::LAST.column) + 1).collect()
}

/// Returns the target of a `hyperlink` element, with any location after a `#`.
pub fn link(written: &Element, related: &[Relationship]) -> Option<String> {
    let relation = written.relation().and_then(|id| related.iter().find(|relation| relation.id == id));
    let target = relation.map_or("", |relation| &relation.target);
    Some(written.get("location").map_or(target.into(), |location| format!("{target}#{location}")))
        .filter(|it| !it.is_empty())
}

/// Returns the cell and the plain text of a `comment` element.
pub fn note(written: &Element) -> Option<(Address, String)> {
    let words = written.child("text")?.plain_text().replace("\r\n", "\n");
    Some((span_of(written)?.first, words))
}

/// Whether a child of a VML part is a shape, and not one of the settings that the shapes share.
pub fn is_a_shape(part: &Element) -> bool {
    !["shapelayout", "shapetype"].contains(&part.kind())
}

/// Returns the cell that a note's box belongs to, or None for any other shape.
pub fn cell_of_note_box(shape: &Element) -> Option<Address> {
    let data = shape.child("ClientData").filter(|data| data.get("ObjectType") == Some("Note"))?;
    let [row, column] = ["Row", "Column"].map(|it| data.child(it)?.text().trim().parse::<u32>().ok());
    Address::checked(row.unwrap_or(0), column.unwrap_or(0))
}

/// Counts the referee's extras in an element and all inside it, and records the ranges and formulas that they use.
fn note_additions(element: &Element, original: &mut OriginalSheet) {
    // A rule with no priority only adds detail to a data bar, which has been counted.
    let is_theirs =
        |rule: &Element| rule.kind() == "cfRule" && rule.get("priority").is_some() && !is_our_rule(rule);
    let extra = match element.kind() {
        "Fallback" => return,
        _ if is_our_rule(element) => return,
        "conditionalFormatting" if element.elements().any(is_theirs) => Some(Extra::ConditionalFormat),
        "dataValidation" => Some(Extra::Dropdown),
        "chartSpace" | "sparkline" => Some(Extra::Chart),
        "pic" | "sp" | "cxnSp" | "picture" | "oleObject" => Some(Extra::Picture),
        "table" => Some(Extra::Table),
        "pivotTableDefinition" => Some(Extra::Pivot),
        "ClientData" if element.get("ObjectType") != Some("Note") => Some(Extra::Control),
        _ => None,
    };
    if let Some(extra) = extra {
        original.count(extra, 1);
    }
    if matches!(extra, Some(Extra::ConditionalFormat | Extra::Dropdown)) {
        original.rule_ranges.extend(reach_of(element));
    }
    if ["table", "location"].contains(&element.kind()) {
        original.rule_ranges.extend(span_of(element));
    }
    original.formulas.extend(holds_a_formula(element).then(|| element.text()));
    element.elements().for_each(|child| note_additions(child, original));
}
