//! A pass over a sheet's XML for what calamine doesn't read: notes, widths, array formulas, and
//! all that can't be carried. It also counts rows, which it does sooner than the cells are read.

use std::collections::{BTreeMap, BTreeSet};

use super::contents::{Relation, Tab, relations};
use super::texts;
use super::texts::Runs;
use crate::files::file_fault::FileFault;
use crate::files::package::Package;
use crate::files::xml::{Piece, Tag};
use crate::grid::{Address, MOST_ROWS, MOST_SPANNED, OUR_MARK, PICTURES, Sheet, Span, View};

#[derive(Default)]
pub struct Survey {
    /// With all but its cells and styles.
    pub sheet: Sheet,
    pub has_formulas: bool,
    /// By their first cells.
    pub arrays: BTreeMap<Address, Span>,
    /// Places in the workbook's styles.
    pub column_styles: BTreeMap<u16, usize>,
    pub row_styles: BTreeMap<u32, usize>,
    pub left_behind: BTreeSet<&'static str>,
}

/// `mixed_texts` are the shared texts whose looks change midway.
pub fn read(package: &mut Package, tab: &Tab, mixed_texts: &BTreeSet<usize>) -> Result<Survey, FileFault> {
    let view = View { print_area: tab.print_area, ..View::default() };
    let sheet = Sheet { is_hidden: tab.is_hidden, view, ..Sheet::new(&tab.name) };
    let mut survey = Survey { sheet, ..Survey::default() };
    let Some(part) = &tab.part else {
        survey.left_behind.insert(PICTURES);
        return Ok(survey);
    };
    let related = relations(package, part)?;
    let (mut filled_rows, mut is_row_filled, mut is_rule_ours) = (0, false, None);
    let (mut is_shared_text, mut has_mixed_text, mut runs) = (false, false, Runs::default());
    package.walk(part, |piece| {
        runs.visit(&piece);
        match piece {
            Piece::Open("c", tag) => is_shared_text = !mixed_texts.is_empty() && tag.text("t") == "s",
            Piece::Open("v" | "is", _) => is_row_filled = true,
            Piece::Close("is") => has_mixed_text |= runs.were_mixed(),
            Piece::Close("row") => filled_rows += usize::from(std::mem::take(&mut is_row_filled)),
            Piece::Open("cfRule", _) => is_rule_ours = Some(false),
            Piece::Text(text) if is_rule_ours == Some(false) => is_rule_ours = Some(text.contains(OUR_MARK)),
            Piece::Text(text) if is_shared_text => {
                has_mixed_text |= text.parse().is_ok_and(|place| mixed_texts.contains(&place));
            }
            Piece::Close("cfRule") if is_rule_ours.take() == Some(false) => {
                survey.left_behind.extend(["conditional formats"])
            }
            Piece::Open(name, tag) => survey.note_tag(name, tag, &related),
            _ => {}
        }
        if filled_rows > MOST_ROWS { Err(FileFault::TooManyRows { sheet: tab.name.clone() }) } else { Ok(()) }
    })?;
    survey.left_behind.extend(has_mixed_text.then_some("mixed looks within a cell (the text is kept)"));
    for Relation { kind, part, .. } in &related {
        match kind.as_str() {
            "comments" => survey.sheet.notes.extend(texts::notes(package, part)?),
            // LibreOffice leaves an empty drawing behind for a sheet with notes.
            "drawing" if !has_drawings(package, part)? => {}
            "drawing" | "image" | "oleObject" => survey.left_behind.extend([PICTURES]),
            "pivotTable" => survey.left_behind.extend(["pivot tables"]),
            "table" => survey.left_behind.extend(["Excel tables (their cells are kept)"]),
            "ctrlProp" | "control" => survey.left_behind.extend(["buttons and other controls"]),
            _ => {}
        }
    }
    Ok(survey)
}

impl Survey {
    fn note_tag(&mut self, name: &str, tag: Tag, related: &[Relation]) {
        let span = || Span::parse(&tag.text("ref"));
        let is_small = |span: &Span| span.size() <= MOST_SPANNED;
        let view = &mut self.sheet.view;
        match name {
            "row" if tag.has_any(&["ht", "hidden", "s", "outlineLevel"]) => {
                let number =
                    tag.parsed::<u32>("r").and_then(|number| Address::checked(number.checked_sub(1)?, 0));
                let number = number.map(|cell| cell.row);
                self.sheet.heights.extend(number.zip(size(tag, "ht", "customHeight")));
                self.row_styles.extend(number.zip(tag.parsed("s").filter(|_| tag.is_set("customFormat"))));
                self.note_grouping(tag);
            }
            "col" => {
                let [first, last] = ["min", "max"].map(|end| {
                    tag.parsed::<u16>(end).unwrap_or(1).saturating_sub(1).min(Address::LAST.column)
                });
                if let Some(width) = size(tag, "width", "customWidth") {
                    self.sheet.widths.extend((first..=last).map(|column| (column, width)));
                }
                if let Some(style) = tag.parsed("style").filter(|&style| style > 0) {
                    self.column_styles.extend((first..=last).map(|column| (column, style)));
                }
                self.note_grouping(tag);
            }
            "f" => {
                self.has_formulas = true;
                match (tag.text("t").as_str(), span().filter(is_small)) {
                    ("array", Some(span)) => self.arrays.extend([(span.first, span)]),
                    ("array" | "dataTable", _) => {
                        self.left_behind.extend(["data tables or very large arrays"])
                    }
                    _ => {}
                }
            }
            "mergeCell" => match span().filter(is_small) {
                Some(span) => self.sheet.merges.push(span),
                None => self.left_behind.extend(["very large merges"]),
            },
            "hyperlink" => {
                let id = tag.text("id");
                let target =
                    related.iter().find(|relation| relation.id == id).map_or("", |link| &link.target);
                let link =
                    tag.get("location").map_or(target.into(), |location| format!("{target}#{location}"));
                self.sheet.links.extend(span().filter(|_| !link.is_empty()).map(|span| (span.first, link)));
            }
            "pane" if tag.text("state").starts_with("frozen") => {
                let [rows, columns] = ["ySplit", "xSplit"].map(|split| tag.parsed::<u32>(split).unwrap_or(0));
                view.frozen = Address::checked(rows, columns).unwrap_or_default();
            }
            "sheetView" => {
                view.hides_gridlines = tag.get("showGridLines").is_some() && !tag.is_set("showGridLines")
            }
            "tabColor" => {
                view.tab_colour = u32::from_str_radix(&tag.text("rgb"), 16).ok().map(|argb| argb & 0xFF_FFFF)
            }
            "autoFilter" => view.filter = span(),
            "pageSetup" => view.is_landscape = tag.text("orientation") == "landscape",
            "dataValidation" if tag.text("errorTitle") != OUR_MARK => {
                self.left_behind.extend(["dropdowns or checks on cells"])
            }
            "sparklineGroup" => self.left_behind.extend([PICTURES]),
            "sheetProtection" if tag.is_set("sheet") => self.left_behind.extend(["sheet protection"]),
            _ => {}
        }
    }

    fn note_grouping(&mut self, tag: Tag) {
        if tag.parsed::<u8>("outlineLevel").is_some_and(|level| level > 0) {
            self.left_behind.insert("the grouping of rows or columns");
        }
    }
}

/// A width or height that someone has chosen; 0 if it is hidden.
fn size(tag: Tag, attribute: &str, is_custom: &str) -> Option<f64> {
    let chosen = || tag.parsed(attribute).filter(|size| tag.is_set(is_custom) && (0.0..500.0).contains(size));
    tag.is_set("hidden").then_some(0.0).or_else(chosen)
}

fn has_drawings(package: &mut Package, part: &str) -> Result<bool, FileFault> {
    let mut has_any = false;
    package.walk(part, |piece| {
        has_any |= matches!(piece, Piece::Open(name, _) if name.ends_with("Anchor"));
        Ok(())
    })?;
    Ok(has_any)
}
