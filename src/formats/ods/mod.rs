//! Reads ods files. calamine reads each sheet as a dense block, so the sheets are measured first.

mod panes;
mod scan;
mod strip_sheets;
mod styles;

pub use strip_sheets::strip_sheets;

use std::io::Cursor;

use calamine::{Ods, Reader};

use super::calamine_values::{PARTLY_STRUCK, STRUCK};
use super::grid::original::{DEFINED_NAMES, Extra, MACROS};
use super::grid::{Grid, PICTURES, Value};
use super::xml::XmlEvent;
use super::{FileFault, Package, calamine_values};
use scan::{OdsScan, ScannedSheet};

pub fn read(mut package: Package) -> Result<Grid, FileFault> {
    let mut has_macros = false;
    package.walk("META-INF/manifest.xml", |event| {
        match event {
            XmlEvent::Open("encryption-data", _) => return Err(FileFault::Password),
            // A macro library's index is "script-lb.xml", which is there even if the library is empty.
            XmlEvent::Open("file-entry", tag) => {
                let path = tag.text("full-path");
                has_macros |=
                    path.starts_with("Basic/") && path.ends_with(".xml") && !path.contains("/script-l")
                        || path.starts_with("Scripts/");
            }
            _ => {}
        }
        Ok(())
    })?;
    let mut scan = OdsScan::default();
    package.walk("content.xml", |event| scan.visit(event))?;
    if !scan.is_spreadsheet {
        return Err(FileFault::NotAWorkbook);
    }

    let mut workbook = Ods::new(Cursor::new(package.bytes))?;
    let styles = calamine_values::styles();
    let mut grid = Grid { hides_styles: true, other_format: Some("ods"), styles, ..Grid::default() };
    grid.left_behind.extend(has_macros.then_some((None, MACROS)));
    grid.left_behind.extend(scan.has_names.then_some((None, DEFINED_NAMES)));
    grid.left_behind.extend((scan.own_dropdowns > 0).then_some((None, Extra::Dropdown.words())));
    let settings = package.tree("settings.xml").unwrap_or_default();
    for scanned in scan.sheets {
        let ScannedSheet {
            mut sheet,
            percents,
            uncalculated,
            struck,
            partly_struck,
            left_behind,
            drawings,
            ..
        } = scanned;
        let values = workbook.worksheet_range(&sheet.name)?;
        calamine_values::fill(&mut sheet, &values)?;
        for cell in percents.iter().flat_map(|span| span.cells()) {
            let value = &mut sheet.cell_mut(cell).value;
            if let Value::Number(share) = *value {
                *value = Value::Percent(share);
            }
        }
        for cell in uncalculated.iter().flat_map(|span| span.cells()) {
            sheet.cell_mut(cell).value = Value::Uncalculated;
        }
        for (style, spans) in [(STRUCK, struck), (PARTLY_STRUCK, partly_struck)] {
            for cell in spans.iter().flat_map(|span| span.cells()) {
                sheet.cell_mut(cell).style = Some(style);
            }
        }
        sheet.is_hidden = calamine_values::is_hidden(workbook.sheets_metadata(), &sheet.name);
        sheet.frozen = panes::frozen(&settings, &sheet.name);
        let things = left_behind.into_iter().chain(std::iter::repeat_n(PICTURES, drawings));
        grid.left_behind.extend(things.map(|thing| (Some(sheet.name.clone()), thing)));
        grid.sheets.push(sheet);
    }
    Ok(grid)
}
