//! The Overview's chart of each stock. The figures behind the charts are in hidden rows at the foot of the sheet.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rust_xlsxwriter::{
    Chart, ChartFormat, ChartLine, ChartMarker, ChartMarkerType, ChartSolidFill, ChartType, Format,
    FormatAlign, ObjectMovement, XlsxError,
};

use super::page::{FIRST, LAST, Overview, pixels};
use super::realms;
use crate::base::{Month, Stock, Stocks, Word, shortened};
use crate::game::campaign::CampaignData;
use crate::game::state::Realm;
use crate::render::charts::apply_style;
use crate::render::style;

const MOST_MONTHS: usize = 60;
const ROWS_HIGH: u32 = 14;
const ORDER: [Stock; 4] = [Stock::Families, Stock::Gold, Stock::Subsistence, Stock::Resource];
/// The shapes of the lines' markers, which tell the lines apart without their colours.
const MARKERS: [ChartMarkerType; 4] =
    [ChartMarkerType::Circle, ChartMarkerType::Square, ChartMarkerType::Triangle, ChartMarkerType::Diamond];

pub struct Charts<'a> {
    top: u32,
    realms: Vec<&'a Realm>,
    /// The months to chart, oldest first. Each has a label and the stocks of each realm that existed then.
    months: Vec<(String, Vec<Option<Stocks>>)>,
}

/// Writes the charts' heading and leaves rows free below it. Returns `None` if there are no realms to chart.
pub fn make_room<'a>(
    overview: &mut Overview,
    campaign: &'a CampaignData,
) -> Result<Option<Charts<'a>>, XlsxError> {
    let mut realms: Vec<&Realm> = campaign.state.realms.iter().collect();
    let is_choice = realms.len() > style::REALM_COLOURS.len();
    realms.sort_by_key(|realm| (realm.player.is_none(), std::cmp::Reverse(realm.families.get())));
    realms.truncate(style::REALM_COLOURS.len());
    realms.sort_by_key(|realm| &realm.name);
    if realms.is_empty() {
        return Ok(None);
    }
    let months = months(campaign, &realms);
    let (title, remark) = if months.len() == 1 {
        ("At the outset", "These become lines over time once a month is resolved.")
    } else {
        ("The story so far", "At the end of each month, from the History sheet.")
    };
    let choice = if is_choice { " The largest realms are shown, players' first." } else { "" };
    overview.heading(title, &format!("{remark}{choice}"))?;
    let top = overview.row;
    for _ in 0..2 * ROWS_HIGH {
        overview.end_row(15)?;
    }
    Ok(Some(Charts { top, realms, months }))
}

fn months(campaign: &CampaignData, realms: &[&Realm]) -> Vec<(String, Vec<Option<Stocks>>)> {
    let places: HashMap<_, usize> = realms.iter().map(|realm| &realm.name).zip(0..).collect();
    let mut by_month: BTreeMap<Month, Vec<Option<Stocks>>> = BTreeMap::new();
    for (row, &place) in campaign.history.iter().filter_map(|row| Some((row, places.get(&row.realm)?))) {
        by_month.entry(row.month).or_insert_with(|| vec![None; realms.len()])[place] = Some(row.stocks);
    }
    let calendar = &campaign.state.calendar;
    let skipped = by_month.len().saturating_sub(MOST_MONTHS);
    let recent = by_month.into_iter().skip(skipped);
    let mut months: Vec<_> = recent.map(|(month, stocks)| (calendar.in_short(month), stocks)).collect();
    match &months[..] {
        [] => months.push((
            calendar.in_short(campaign.state.month),
            realms.iter().map(|realm| Some(realm.stocks())).collect(),
        )),
        // One point makes no line, so the stocks at the start of the first month are worked out from the Ledger.
        [(_, closing)] => {
            let changes = realms::changes(campaign);
            let opening = realms.iter().zip(closing).map(|(realm, &closing)| {
                let closing = closing?;
                let changes = changes.get(&realm.name)?;
                Some(Stocks::from_fn(|stock| closing[stock].saturating_sub(changes[stock])))
            });
            months.insert(0, ("Start".into(), opening.collect()));
        }
        _ => {}
    }
    months
}

impl Charts<'_> {
    pub fn draw(&self, overview: &mut Overview) -> Result<(), XlsxError> {
        let first = overview.row;
        overview.heading("The figures behind the charts", "")?;
        let small = Format::new().set_font_size(9).set_font_color(style::GREY).set_shrink();
        let header = small.clone().set_bold();
        let number = small.clone().set_num_format("#,##0");
        let name = header.clone().set_align(FormatAlign::Right);
        for (place, stock) in (0..).zip(ORDER) {
            let sheet = &mut overview.sheet;
            let top = overview.row;
            sheet.text(top, FIRST, stock.word(), &header)?;
            for (column, realm) in (FIRST + 1..).zip(&self.realms) {
                sheet.text(top, column, &shortened(realm.name.as_str(), 30), &name)?;
            }
            for (row, (label, stocks)) in (top + 1..).zip(&self.months) {
                sheet.text(row, FIRST, label, &small)?;
                for (column, stocks) in (FIRST + 1..).zip(stocks) {
                    let Some(stocks) = stocks else { continue };
                    sheet.number(row, column, stocks[stock] as f64, &number)?;
                }
            }
            let width = pixels((FIRST, LAST)) / 2;
            let mut chart = self.chart(stock, &sheet.page.name(), top);
            chart.show_hidden_data().set_width(width - 8).set_height(ROWS_HIGH * 20 - 8);
            chart.set_object_movement(ObjectMovement::MoveButDontSizeWithCells);
            let row = self.top + place / 2 * ROWS_HIGH;
            sheet.page.insert_chart_with_offset(row, FIRST, &chart, place % 2 * (width + 6), 8)?;
            overview.row += self.months.len() as u32 + 2;
        }
        // The figures are hidden, because History has them too and the sheet should end with its index.
        (first..overview.row).try_for_each(|row| overview.sheet.page.set_row_hidden(row).map(drop))
    }

    /// Makes the chart of one stock, from the figures whose header is in row `top`.
    fn chart(&self, stock: Stock, sheet: &str, top: u32) -> Chart {
        let months = self.months.len();
        let last = top + months as u32;
        let colours = style::realm_colours(self.realms.iter().map(|realm| (&realm.name, BTreeSet::new())));
        let mut chart = Chart::new(if months == 1 { ChartType::Column } else { ChartType::Line });
        for ((column, realm), shape) in (FIRST + 1..).zip(&self.realms).zip(MARKERS.into_iter().cycle()) {
            let colour = colours[&realm.name];
            let series = chart.add_series();
            series.set_name((sheet, top, column));
            series.set_categories((sheet, top + 1, FIRST, last, FIRST));
            series.set_values((sheet, top + 1, column, last, column));
            let mut solid = ChartFormat::new();
            solid.set_solid_fill(ChartSolidFill::new().set_color(colour));
            solid.set_line(ChartLine::new().set_color(colour));
            if months == 1 {
                series.set_format(&mut solid).set_overlap(-25);
                series.set_data_label(rust_xlsxwriter::ChartDataLabel::new().show_value());
            } else {
                series.set_format(ChartLine::new().set_color(colour).set_width(2.0));
                let size = if months > 24 { 4 } else { 6 };
                series.set_marker(ChartMarker::new().set_type(shape).set_size(size).set_format(&mut solid));
            }
        }
        apply_style(&mut chart, stock, months);
        if months == 1 {
            chart.y_axis().set_min(0);
        }
        chart.set_alt_text(format!("A chart of each realm's {stock}"));
        chart
    }
}
