//! A link to every sheet that is in view, in groups as their tabs are coloured.

use rust_xlsxwriter::{FormatAlign, XlsxError};

use super::page::{FIRST, LAST, Overview, cell, link};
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
        let sheets = in_view.filter(|sheet| book.area_on(sheet).map(|area| area.heading.group) == group);
        let names = (group == Some(TabGroup::State))
            .then_some(&map)
            .into_iter()
            .chain(sheets.map(|sheet| &sheet.name));
        let colour = group.map_or(style::GREY, style::group_colour);
        for (place, names) in names.collect::<Vec<_>>().chunks(PLACES.len()).enumerate() {
            let (sheet, row) = (&mut overview.sheet, overview.row);
            sheet.text(
                row,
                FIRST,
                if place == 0 { label } else { "" },
                &cell(FormatAlign::Left).set_bold().set_font_color(colour),
            )?;
            for (place, columns) in PLACES.into_iter().enumerate() {
                sheet.wide(row, columns, "", &link())?;
                names
                    .get(place)
                    .into_iter()
                    .try_for_each(|name| sheet.link(row, columns.0, name, &link()))?;
            }
            overview.end_row(18)?;
        }
    }
    Ok(())
}
