//! The Overview's index, which links to every visible sheet, grouped by the colours of their tabs.

use rust_xlsxwriter::{FormatAlign, XlsxError};

use super::page::{FIRST, LAST, Overview, cell, link_format};
use crate::render::style;
use crate::tables::schema::TabGroup;
use crate::tables::{OutputBook, drawn};

/// The first and last column of each link in a row.
const PLACES: [(u16, u16); 7] = [(2, 3), (4, 5), (6, 7), (8, 9), (10, 10), (11, 11), (12, LAST)];

pub fn write(overview: &mut Overview, book: &OutputBook) -> Result<(), XlsxError> {
    overview.heading("The sheets", "Click one to go there.")?;
    let groups = [
        ("To fill in", Some(TabGroup::Entry)),
        ("What happened", Some(TabGroup::Record)),
        ("How things stand", Some(TabGroup::State)),
        ("The rules", Some(TabGroup::Rules)),
        ("Your own", None),
    ];
    let map = drawn::free_name(drawn::MAP, &book.grid);
    for (label, group) in groups {
        let in_view = book.grid.sheets.iter().filter(|sheet| !sheet.is_hidden);
        let sheets = in_view.filter(|sheet| book.area_on(sheet).map(|area| area.schema.group) == group);
        let map = if group == Some(TabGroup::State) { Some(&map) } else { None };
        let names: Vec<&String> = map.into_iter().chain(sheets.map(|sheet| &sheet.name)).collect();
        let colour = group.map_or(style::GREY, style::group_colour);
        let label_format = cell(FormatAlign::Left).set_bold().set_font_color(colour);
        for (place, names) in names.chunks(PLACES.len()).enumerate() {
            overview.sheet.text(overview.row, FIRST, if place == 0 { label } else { "" }, &label_format)?;
            for (place, columns) in PLACES.into_iter().enumerate() {
                overview.sheet.merged_text(overview.row, columns, "", &link_format())?;
                if let Some(name) = names.get(place) {
                    overview.sheet.link(overview.row, columns.0, name, &link_format())?;
                }
            }
            overview.end_row(18)?;
        }
    }
    Ok(())
}
