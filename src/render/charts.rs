//! The style that every chart of a stock over time shares.

use rust_xlsxwriter::{Chart, ChartFont, ChartFormat, ChartLegendPosition, ChartLine};

use super::style;
use crate::base::{Stock, Word};

pub fn apply_style(chart: &mut Chart, stock: Stock, months: usize) {
    const MOST_LEVEL_LABELS: usize = 6;
    const MOST_LABELS: usize = 15;
    let mut print = ChartFont::new();
    print.set_size(9).set_color(style::GREY);
    let mut rule = ChartLine::new();
    rule.set_color(style::RULE);
    chart
        .title()
        .set_name(stock.word())
        .set_font(ChartFont::new().set_size(12).set_bold().set_color(style::NAVY));
    chart.legend().set_position(ChartLegendPosition::Bottom).set_font(&print);
    chart
        .x_axis()
        .set_font(print.clone().set_rotation(if months > MOST_LEVEL_LABELS { -45 } else { 0 }))
        .set_format(&mut rule.clone())
        .set_label_interval(months.div_ceil(MOST_LABELS) as u16);
    chart
        .y_axis()
        .set_font(&print)
        .set_num_format("#,##0")
        .set_major_gridlines_line(&rule)
        .set_format(ChartFormat::new().set_no_line());
    chart.chart_area().set_format(ChartFormat::new().set_border(&rule));
}
