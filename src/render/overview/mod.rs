//! Writes the Overview sheet: what needs the referee, last month, how each realm stands, charts of the stocks, and an index.

mod agenda;
mod charts;
mod index;
mod page;
mod realms;
mod story;
mod voyages;
mod wars;

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::drawn_sheet::DrawnSheet;
use super::table;
use crate::game::campaign::CampaignData;
use crate::tables::OutputBook;
use page::{FIRST, LAST, MOST_HEXES_FORESEEN, Overview, WIDTHS};

/// The most realms whose table goes above the charts. A longer table goes below them.
const MOST_REALMS_ON_TOP: usize = 10;

pub fn write(
    page: &mut Worksheet,
    campaign: &CampaignData,
    book: &OutputBook,
    is_map_hidden: bool,
) -> Result<(), XlsxError> {
    let state = &campaign.state;
    for (column, width) in (0..).zip(WIDTHS) {
        page.set_column_width_pixels(column, width)?;
    }
    let owned: usize = state.realms.iter().map(|realm| realm.hexes.len()).sum();
    let rehearsal = (owned <= MOST_HEXES_FORESEEN).then(|| campaign.rehearse());
    let mut overview = Overview { sheet: DrawnSheet::new(page), row: 0 };
    overview.title(campaign)?;
    agenda::write(&mut overview, campaign, rehearsal.as_ref(), book)?;
    story::write(&mut overview, campaign)?;
    let is_short = state.realms.iter().len() <= MOST_REALMS_ON_TOP;
    if is_short {
        realms::write(&mut overview, campaign, rehearsal.as_ref())?;
    }
    wars::write(&mut overview, campaign)?;
    let charts = charts::make_room(&mut overview, campaign)?;
    voyages::write(&mut overview, state)?;
    if !is_short {
        realms::write(&mut overview, campaign, rehearsal.as_ref())?;
    }
    index::write(&mut overview, campaign, book, is_map_hidden)?;
    let printed = overview.row;
    overview.row += 3;
    if let Some(charts) = charts {
        charts.draw(&mut overview)?;
    }
    overview.sheet.close(printed + 1, FIRST)?;
    table::set_print_layout(page.set_print_area(0, 0, printed, LAST)?);
    if is_short && state.voyages.iter().len() <= MOST_REALMS_ON_TOP {
        page.set_print_fit_to_pages(1, 1);
    }
    Ok(())
}
