//! The Overview's index, which links to every visible sheet and says what each hidden one is for.

use rust_xlsxwriter::{FormatAlign, XlsxError};

use super::page::{FIRST, LAST, Overview, cell, link_format};
use crate::base::capitalised;
use crate::game::campaign::{CampaignData, GamePart};
use crate::render::style;
use crate::tables::schema::TabGroup;
use crate::tables::schema::tabs::{HOW_TO_SHOW, TableTab};
use crate::tables::{OutputBook, drawn};

/// The first and last column of each link in a row.
const PLACES: [(u16, u16); 7] = [(2, 3), (4, 5), (6, 7), (8, 9), (10, 10), (11, 11), (12, LAST)];

pub fn write(
    overview: &mut Overview,
    campaign: &CampaignData,
    book: &OutputBook,
    is_map_hidden: bool,
) -> Result<(), XlsxError> {
    shown(overview, book, is_map_hidden)?;
    hidden(overview, campaign, book, is_map_hidden)
}

/// Lists the hidden tabs of the halves that are played. They get no links, since Excel follows none to a hidden sheet.
fn hidden(
    overview: &mut Overview,
    campaign: &CampaignData,
    book: &OutputBook,
    is_map_hidden: bool,
) -> Result<(), XlsxError> {
    overview.heading("Hidden tabs", &format!("To show one, {HOW_TO_SHOW}. It then stays shown."))?;
    let areas =
        book.grid.sheets.iter().filter(|sheet| sheet.is_hidden).filter_map(|sheet| book.area_on(sheet));
    let tables = areas.map(|area| (&*area.sheet, TableTab::for_sheet(area.schema.sheet)));
    let mut tabs: Vec<(&str, &str)> =
        tables.filter(|(_, tab)| campaign.plays(tab.part)).map(|(name, tab)| (name, tab.holds)).collect();
    if campaign.plays(GamePart::Realms) {
        tabs.extend(is_map_hidden.then_some((drawn::MAP, "a picture of the hexes")));
        tabs.push((drawn::ORDER_HELP, "the working behind the costs and lists on Orders"));
    }
    let plain = cell(FormatAlign::Left).set_font_size(10).set_shrink();
    let bold = plain.clone().set_bold();
    let sides = [((FIRST, FIRST), (FIRST + 1, FIRST + 6)), ((FIRST + 7, FIRST + 8), (FIRST + 9, LAST))];
    let rows = tabs.len().div_ceil(sides.len());
    for row in 0..rows {
        for ((name, holds), (left, right)) in tabs.iter().skip(row).step_by(rows).zip(sides) {
            overview.sheet.merged_text(overview.row, left, name, &bold)?;
            overview.sheet.merged_text(overview.row, right, &capitalised(holds), &plain)?;
        }
        overview.end_row(16)?;
    }
    Ok(())
}

fn shown(overview: &mut Overview, book: &OutputBook, is_map_hidden: bool) -> Result<(), XlsxError> {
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
        let map = if group == Some(TabGroup::State) && !is_map_hidden { Some(&map) } else { None };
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
