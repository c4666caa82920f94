//! What a workbook is made of: its sheets, their parts, and its defined names.

use crate::files::file_fault::FileFault;
use crate::files::package::Package;
use crate::files::xml::{Piece, Tag};
use crate::grid::Span;

#[derive(Default)]
pub struct Contents {
    pub tabs: Vec<Tab>,
    pub names: Vec<(String, String)>,
    /// The part that holds the text of every sheet.
    pub shared_texts: Option<String>,
    pub left_behind: Vec<(Option<String>, &'static str)>,
}

pub struct Tab {
    pub name: String,
    /// None if it is not a sheet of cells.
    pub part: Option<String>,
    pub is_hidden: bool,
    pub print_area: Option<Span>,
}

pub struct Relation {
    pub id: String,
    /// The last word of its type, such as "worksheet".
    pub kind: String,
    /// As written, which is what a link needs.
    pub target: String,
    pub part: String,
}

/// The parts that `part` refers to; "" is the package itself.
pub fn relations(package: &mut Package, part: &str) -> Result<Vec<Relation>, FileFault> {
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
                let [id, kind, target] = ["Id", "Type", "Target"].map(|name| tag.text(name));
                let kind = kind.rsplit('/').next().unwrap_or_default().into();
                found.push(Relation { id, kind, part: resolved(&target), target });
            }
            Ok(())
        })?;
    }
    Ok(found)
}

pub fn read(package: &mut Package) -> Result<Contents, FileFault> {
    let main = relations(package, "")?.into_iter().find(|relation| relation.kind == "officeDocument");
    let main = main
        .map(|relation| relation.part)
        .filter(|part| part.ends_with("workbook.xml"))
        .ok_or(FileFault::NotAWorkbook)?;
    let related = relations(package, &main)?;
    let mut contents = Contents::default();
    for Relation { kind, part, .. } in &related {
        match kind.as_str() {
            _ if !package.has(part) => {}
            "vbaProject" => contents.left_behind.push((None, "macros")),
            "sharedStrings" => contents.shared_texts = Some(part.clone()),
            // calamine stops short of the checksum, and a damaged format could misread a percentage.
            "styles" => package.walk(part, |_| Ok(()))?,
            _ => {}
        }
    }
    let mut name = None;
    package.walk(&main, |piece| {
        match piece {
            Piece::Open("sheet", tag) => contents.tabs.push(tab(tag, &related)),
            Piece::Open("definedName", tag) => {
                name = Some((tag.text("name"), tag.parsed("localSheetId"), String::new()))
            }
            Piece::Text(text) => name.iter_mut().for_each(|(_, _, formula)| formula.push_str(text)),
            Piece::Close(_) => name
                .take()
                .into_iter()
                .for_each(|(name, scope, formula)| contents.define(name, scope, formula)),
            _ => {}
        }
        Ok(())
    })?;
    Ok(contents)
}

fn tab(tag: Tag, related: &[Relation]) -> Tab {
    let id = tag.text("id");
    let relation = related.iter().find(|relation| relation.id == id && relation.kind == "worksheet");
    Tab {
        name: tag.text("name"),
        part: relation.map(|relation| relation.part.clone()),
        is_hidden: tag.get("state").is_some_and(|state| state != "visible"),
        print_area: None,
    }
}

impl Contents {
    fn define(&mut self, name: String, scope: Option<usize>, formula: String) {
        let tab = scope.and_then(|place| self.tabs.get_mut(place));
        match tab {
            Some(tab) if name == "_xlnm.Print_Area" => {
                tab.print_area =
                    formula.split_once('!').and_then(|(_, span)| Span::parse(&span.replace('$', "")));
            }
            // Excel's other names of its own, for filters and print titles, are written afresh.
            _ if name.starts_with("_xl") => {}
            _ if points_outside(&formula) => {
                self.left_behind.push((None, "names that use Excel tables or other workbooks"))
            }
            Some(tab) => self.names.push((format!("'{}'!{name}", tab.name.replace('\'', "''")), formula)),
            None => self.names.push((name, formula)),
        }
    }
}

/// `Table1[Gold]` and `[1]Sheet1!A1` would point at nothing in the new workbook.
pub fn points_outside(formula: &str) -> bool {
    formula.split('"').step_by(2).any(|code| code.contains('['))
}
