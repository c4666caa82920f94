//! The Charts sheet of a forecast, which charts the percentiles of each realm's stocks over time.

use rust_xlsxwriter::{Chart, ChartLine, ChartLineDashType, ChartType, Worksheet, XlsxError};

use super::formats::{PERCENTILES, SIDE_COLOURS};
use super::months;
use crate::base::{RealmId, Stock, Word};
use crate::game::forecast::Study;
use crate::render::charts::apply_style;
use crate::render::{style, table};

/// The most realms that are charted, because a spreadsheet grows slow with many more charts.
const MOST_REALMS: usize = 24;
const REALMS_TO_A_PAGE: usize = 2;
/// The width in pixels of the cell that holds one chart. A realm's four charts stand two by two.
const WIDTH: u32 = 520;
const HEIGHT: u32 = 300;

pub fn write(page: &mut Worksheet, study: &Study) -> Result<(), XlsxError> {
    let realms = &study.campaign.state.realms;
    let mut shown: Vec<RealmId> = realms.ids().collect();
    shown.sort_by_key(|&realm| realms[realm].player.is_none());
    let choice =
        format!(" These are {MOST_REALMS} of the realms, players' first; all are on the Months sheet.");
    let remark = format!(
        "The thick line is the middle future. Eight in ten lie between the thin ones.{}",
        if shown.len() > MOST_REALMS { &choice } else { "" }
    );
    shown.truncate(MOST_REALMS);
    page.set_screen_gridlines(false).set_tab_color(style::NAVY).set_column_range_width_pixels(0, 1, WIDTH)?;
    page.write_string_with_format(0, 0, remark, &style::aside())?;

    let tops: Vec<u32> = (1..).step_by(3).take(shown.len()).collect();
    for (&top, &realm) in tops.iter().zip(&shown) {
        page.write_string_with_format(top, 0, realms[realm].name.as_str(), &style::heading(14))?;
        page.set_row_height(top, 26)?;
        for &stock in Stock::ALL {
            let row = top + 1 + stock as u32 / 2;
            page.set_row_height_pixels(row, HEIGHT)?;
            page.insert_chart_with_offset(row, stock as u16 % 2, &chart(study, realm, stock), 2, 2)?;
        }
    }
    let breaks: Vec<u32> = tops.into_iter().step_by(REALMS_TO_A_PAGE).skip(1).collect();
    table::set_print_layout(page.set_page_breaks(&breaks)?);
    Ok(())
}

/// Returns a round number below every line, to start the axis at. Starting at 0 would squeeze the lines together.
fn floor(study: &Study, realm: RealmId, stock: Stock) -> i64 {
    let now = study.campaign.state.realms[realm].stock(stock);
    let figures =
        study.monthly_prospects(realm).flatten().flat_map(|prospect| prospect.stocks[stock].percentiles);
    let (low, high) = figures.fold((now, now), |(low, high), figure| (low.min(figure), high.max(figure)));
    (high - low).checked_ilog10().map_or(0, |digits| low - low % 10_i64.pow(digits))
}

fn chart(study: &Study, realm: RealmId, stock: Stock) -> Chart {
    let (first, last) = months::rows(study, realm);
    let cells = |column| (months::SHEET, first, column, last, column);
    let mut chart = Chart::new(ChartType::Line);
    for (side, colour) in SIDE_COLOURS.into_iter().enumerate().take(study.rule_set_count()) {
        for (place, percentile) in (0..).zip(PERCENTILES) {
            let mut line = ChartLine::new();
            line.set_color(colour).set_width(if place == 1 { 2.25 } else { 0.75 });
            // The changed rules' lines are dotted, so that the two sets can be told apart without colour.
            if side > 0 {
                line.set_dash_type(ChartLineDashType::SquareDot);
            }
            let series = chart.add_series().set_name(&study.headers(percentile)[side]).set_format(&mut line);
            series.set_categories(cells(months::MONTH_COLUMN));
            series.set_values(cells(months::column(side, stock, place)));
            series.delete_from_legend(study.rule_set_count() > 1 && place != 1);
        }
    }
    apply_style(&mut chart, stock, usize::from(study.span.months) + 1);
    chart.y_axis().set_min(floor(study, realm, stock) as f64);
    let name = &study.campaign.state.realms[realm].name;
    chart
        .set_alt_text(format!("The 10th, 50th and 90th percentile of the {stock} of {name}, month by month"));
    chart.set_width(WIDTH - 8).set_height(HEIGHT - 8);
    chart
}
