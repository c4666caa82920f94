//! A pass over the XML for what calamine doesn't read: notes, widths, array formulas, and all
//! that can't be carried. It also counts rows, so that too many are refused before any is stored.

use std::collections::{BTreeSet, HashMap};

use crate::files::xml::{Piece, Tag};
use crate::files::{Package, Refusal};
use crate::grid::{Address, MOST_ROWS, OUR_MARK, Sheet, Span};

#[derive(Default)]
pub struct Contents {
    /// Each sheet's name, and its part if it is a sheet of cells.
    pub sheets: Vec<(String, Option<String>)>,
    pub names: Vec<(String, String)>,
    pub left_behind: Vec<(Option<String>, &'static str)>,
}

struct Relation {
    id: String,
    /// The last word of its type, such as "worksheet".
    kind: String,
    part: String,
}

/// The parts that `part` refers to; "" is the package itself.
fn relations(package: &mut Package, part: &str) -> Result<Vec<Relation>, Refusal> {
    let (folder, file) = part.rsplit_once('/').unwrap_or(("", part));
    let resolved = |target: &str| {
        let path = if target.starts_with('/') { target.into() } else { format!("{folder}/{target}") };
        let mut steps = Vec::new();
        for step in path.split('/').filter(|step| !["", "."].contains(step)) {
            if step == ".." { steps.truncate(steps.len().saturating_sub(1)) } else { steps.push(step) }
        }
        steps.join("/")
    };
    let (list, mut found) = (resolved(&format!("_rels/{file}.rels")), Vec::new());
    if package.has(&list) {
        package.walk(&list, |piece| {
            if let Piece::Open("Relationship", tag) = piece {
                let [id, kind, target] =
                    ["Id", "Type", "Target"].map(|name| tag.get(name).unwrap_or_default());
                found.push(Relation {
                    id,
                    kind: kind.rsplit('/').next().unwrap_or_default().into(),
                    part: resolved(&target),
                });
            }
            Ok(())
        })?;
    }
    Ok(found)
}

pub fn contents(package: &mut Package) -> Result<Contents, Refusal> {
    let main = relations(package, "")?.into_iter().find(|relation| relation.kind == "officeDocument");
    let main = main
        .map(|relation| relation.part)
        .filter(|part| part.ends_with("workbook.xml"))
        .ok_or(Refusal::NotAWorkbook)?;
    let related = relations(package, &main)?;
    let mut contents = Contents::default();
    if related.iter().any(|relation| relation.kind == "vbaProject") {
        contents.left_behind.push((None, "macros"));
    }
    let mut is_in_name = false;
    package.walk(&main, |piece| {
        match piece {
            Piece::Open("sheet", tag) => {
                let part = related.iter().find(|relation| {
                    Some(&relation.id) == tag.get("id").as_ref() && relation.kind == "worksheet"
                });
                contents
                    .sheets
                    .push((tag.get("name").unwrap_or_default(), part.map(|relation| relation.part.clone())));
            }
            // Excel's own names, for filters and print areas, are written afresh.
            Piece::Open("definedName", tag)
                if tag.get("name").is_some_and(|name| !name.starts_with("_xl")) =>
            {
                let sheet = tag.parsed("localSheetId").and_then(|place: usize| contents.sheets.get(place));
                let scope =
                    sheet.map(|(sheet, _)| format!("'{}'!", sheet.replace('\'', "''"))).unwrap_or_default();
                contents.names.push((scope + &tag.get("name").unwrap_or_default(), String::new()));
                is_in_name = true;
            }
            Piece::Text(text) if is_in_name => contents
                .names
                .iter_mut()
                .next_back()
                .into_iter()
                .for_each(|(_, formula)| formula.push_str(text)),
            Piece::Close(_) => is_in_name = false,
            _ => {}
        }
        Ok(())
    })?;
    Ok(contents)
}

#[derive(Default)]
pub struct Survey {
    /// With all but its cells and links.
    pub sheet: Sheet,
    pub is_worksheet: bool,
    pub has_formulas: bool,
    pub has_links: bool,
    /// By their first cells.
    pub arrays: HashMap<Address, Span>,
    pub left_behind: BTreeSet<&'static str>,
}

pub fn sheet(package: &mut Package, name: &str, part: Option<&str>) -> Result<Survey, Refusal> {
    let mut survey = Survey { sheet: Sheet::new(name), is_worksheet: part.is_some(), ..Survey::default() };
    let Some(part) = part else {
        survey.left_behind.insert("charts or pictures");
        return Ok(survey);
    };
    let (mut filled_rows, mut is_row_filled, mut is_rule_ours) = (0, false, false);
    package.walk(part, |piece| {
        match piece {
            Piece::Open("c", _) => {}
            Piece::Open("v" | "is", _) => is_row_filled = true,
            Piece::Close("row") => filled_rows += usize::from(std::mem::take(&mut is_row_filled)),
            Piece::Open("cfRule", _) => is_rule_ours = false,
            Piece::Text(text) if !is_row_filled => is_rule_ours |= text.contains(OUR_MARK),
            Piece::Close("cfRule") if !is_rule_ours => survey.left_behind.extend(["conditional formats"]),
            Piece::Open(name, tag) => survey.note_tag(name, tag),
            _ => {}
        }
        if filled_rows > MOST_ROWS { Err(Refusal::TooManyRows { sheet: name.into() }) } else { Ok(()) }
    })?;
    for relation in relations(package, part)? {
        match relation.kind.as_str() {
            "comments" => read_notes(package, &relation.part, &mut survey.sheet)?,
            // LibreOffice leaves an empty drawing behind for a sheet with notes.
            "drawing" if !has_drawings(package, &relation.part)? => {}
            "drawing" | "image" | "oleObject" => survey.left_behind.extend(["charts or pictures"]),
            "pivotTable" => survey.left_behind.extend(["pivot tables"]),
            "table" => survey.left_behind.extend(["Excel tables (their cells are kept)"]),
            "ctrlProp" | "control" => survey.left_behind.extend(["buttons and other controls"]),
            _ => {}
        }
    }
    Ok(survey)
}

impl Survey {
    fn note_tag(&mut self, name: &str, tag: Tag) {
        let size = |attribute, is_custom| match tag.is_set("hidden") {
            true => Some(0.0),
            false => tag
                .parsed::<f64>(attribute)
                .filter(|size| tag.is_set(is_custom) && (0.0..500.0).contains(size)),
        };
        let span = || tag.get("ref").and_then(|text| Span::parse(&text));
        match name {
            "f" => {
                self.has_formulas = true;
                self.arrays.extend(
                    span()
                        .filter(|_| tag.get("t").as_deref() == Some("array"))
                        .map(|span| (span.first, span)),
                );
            }
            "row" => {
                let number = tag
                    .parsed("r")
                    .and_then(|number: u32| number.checked_sub(1))
                    .filter(|&row| row <= Address::LAST.row);
                self.sheet.heights.extend(number.zip(size("ht", "customHeight")));
            }
            "col" => {
                let [first, last] = ["min", "max"].map(|end| {
                    tag.parsed::<u16>(end).unwrap_or(1).saturating_sub(1).min(Address::LAST.column)
                });
                if let Some(width) = size("width", "customWidth") {
                    self.sheet.widths.extend((first..=last).map(|column| (column, width)));
                }
            }
            "mergeCell" => self.sheet.merges.extend(span()),
            "hyperlink" => self.has_links = true,
            "dataValidation" if tag.get("errorTitle").as_deref() != Some(OUR_MARK) => {
                self.left_behind.extend(["dropdowns or checks on cells"])
            }
            "sparklineGroup" => self.left_behind.extend(["charts or pictures"]),
            "sheetProtection" if tag.is_set("sheet") => self.left_behind.extend(["sheet protection"]),
            _ => {}
        }
    }
}

fn has_drawings(package: &mut Package, part: &str) -> Result<bool, Refusal> {
    let mut has_any = false;
    package.walk(part, |piece| {
        has_any |= matches!(piece, Piece::Open(name, _) if name.ends_with("Anchor"));
        Ok(())
    })?;
    Ok(has_any)
}

fn read_notes(package: &mut Package, part: &str, sheet: &mut Sheet) -> Result<(), Refusal> {
    let (mut cell, mut is_in_text) = (None, false);
    package.walk(part, |piece| {
        match piece {
            Piece::Open("comment", tag) => {
                cell = tag.get("ref").and_then(|text| Span::parse(&text)).map(|span| span.first)
            }
            Piece::Open(name, _) => is_in_text = name == "t",
            Piece::Close(_) => is_in_text = false,
            Piece::Text(text) => cell
                .filter(|_| is_in_text)
                .into_iter()
                .for_each(|cell| sheet.notes.entry(cell).or_default().push_str(text)),
        }
        Ok(())
    })
}
