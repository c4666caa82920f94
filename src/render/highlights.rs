//! Conditional formats, which colour a cell by its text and so stay right when the referee edits it.
//! A colour only repeats what the text says, so no meaning depends on seeing colour.

use std::collections::BTreeSet;

use rust_xlsxwriter::{ConditionalFormatFormula, Format, Worksheet, XlsxError};

use super::{dropdowns, purchase_formulas, style};
use crate::base::{Address, Morale, Word};
use crate::formats::grid::{OUR_MARK, Sheet};
use crate::game::state::{Attitude, BROUGHT_FORWARD, Phase, Verdict};
use crate::tables::TableArea;
use crate::tables::schema::column;
use crate::tables::schema::tables::{FEATURES, HEXES, KNOWLEDGE, LEDGER, LOG, MANIFEST, ORDERS, PURCHASES};

pub fn add(
    page: &mut Worksheet,
    sheet: &Sheet,
    area: &TableArea,
    is_for_player: bool,
) -> Result<(), XlsxError> {
    let mut rules = Highlights { page, area };
    let grey = Format::new().set_font_color(style::GREY);
    let table = area.schema.sheet;
    let all_columns: Vec<&str> = area.schema.columns.iter().map(|column| column.name).collect();
    let shade = |format: Format| format.set_background_color(style::PALE);
    if table == HEXES.sheet {
        rules.cell(column::MORALE, Morale::Loyal, style::coloured(style::GOOD))?;
        rules.cell(column::MORALE, Morale::Unstable, style::coloured(style::CAUTION))?;
        rules.cell(column::MORALE, Morale::Rebellious, style::coloured(style::BAD))?;
    } else if table == FEATURES.sheet || table == KNOWLEDGE.sheet {
        rules.cell(column::ATTITUDE, Attitude::Hostile, style::coloured(style::BAD))?;
        rules.cell(column::ATTITUDE, Attitude::Friendly, style::coloured(style::GOOD))?;
    } else if table == MANIFEST.sheet {
        let ticked = style::coloured(style::GOOD).set_bold().set_num_format("\"✓ \"@");
        rules.cell(column::RESULT, Verdict::Bought, ticked)?;
        rules.cell(column::RESULT, Verdict::Failed, style::coloured(style::BAD).set_num_format("\"✗ \"@"))?;
        let line = [
            column::VOYAGE,
            column::LINE,
            column::TYPE,
            column::ITEM,
            column::AMOUNT,
            column::SIZE,
            column::QUALITY,
            column::RARITY,
            column::SPECIFICATIONS,
            column::SLOTS,
        ];
        let has_failed = rules.says(column::RESULT, Verdict::Failed.word());
        rules.add(&line, &has_failed, grey.clone().set_font_strikethrough())?;
        let is_unattempted = rules.says(column::RESULT, Verdict::NotAttempted.word());
        rules.add(&[&line[..], &[column::RESULT]].concat(), &is_unattempted, grey.set_italic())?;
    } else if table == LOG.sheet {
        let mut cells: Vec<_> =
            sheet.rows.iter().map(|row| row.value(area.column(column::PHASE).unwrap_or(0))).collect();
        cells.dedup();
        let phases: BTreeSet<Phase> = cells.iter().filter_map(|cell| Phase::parse(&cell.shown())).collect();
        let odd_phases =
            phases.iter().skip(1).step_by(2).map(|phase| rules.says(column::PHASE, phase.word()));
        let is_banded = format!("OR(FALSE{})", odd_phases.map(|test| format!(",{test}")).collect::<String>());
        let is_secret = rules.says(column::SECRET, "yes");
        let secret = grey.set_italic();
        // LibreOffice applies only the first rule that holds, so the rule for secret and banded rows comes first.
        rules.add(&all_columns, &format!("AND({is_secret},{is_banded})"), shade(secret.clone()))?;
        rules.add(&all_columns, &is_secret, secret)?;
        rules.add(&all_columns, &is_banded, shade(Format::new()))?;
    } else if table == PURCHASES.sheet {
        let space_left = area.column(column::SPACE_LEFT).map(|column| Address::new(area.header + 1, column));
        let is_overfull = space_left.map_or("FALSE".into(), |cell| format!("N(${cell})<0"));
        rules.add(&[column::SPACE_LEFT], &is_overfull, style::coloured(style::BAD))?;
        let has_formulas = format!("ROW()<={}", purchase_formulas::last_row(area) + 1);
        let calculated = [column::TARGET, column::CHANCE, column::SLOTS, column::SPACE_LEFT];
        rules.add(&calculated, &has_formulas, shade(Format::new()))?;
    } else if table == ORDERS.sheet && !is_for_player {
        for left in [column::GOLD_LEFT, column::SUBSISTENCE_LEFT, column::RESOURCE_LEFT] {
            let cell = area.column(left).map(|column| Address::new(area.header + 1, column));
            let is_overspent = cell.map_or("FALSE".into(), |cell| format!("N(${cell})<0"));
            rules.add(&[left], &is_overspent, style::coloured(style::BAD).set_bold())?;
        }
    } else if table == LEDGER.sheet {
        let is_opening = rules.says(column::REASON, BROUGHT_FORWARD);
        rules.add(&all_columns, &is_opening, shade(Format::new().set_bold()))?;
    }
    Ok(())
}

struct Highlights<'a> {
    page: &'a mut Worksheet,
    area: &'a TableArea,
}

impl Highlights<'_> {
    /// Returns a formula that tests whether the current row's cell in `column` holds `word`.
    fn says(&self, column: &str, word: &str) -> String {
        let cell = self.area.column(column).map(|column| Address::new(self.area.header + 1, column));
        cell.map_or("FALSE".into(), |cell| format!("${cell}=\"{word}\""))
    }

    fn cell(&mut self, column: &str, word: impl Word, format: Format) -> Result<(), XlsxError> {
        self.add(&[column], &self.says(column, word.word()), format)
    }

    fn add(&mut self, columns: &[&str], test: &str, format: Format) -> Result<(), XlsxError> {
        let (top, bottom) = dropdowns::reach(self.area);
        let mut places: Vec<u16> = columns.iter().filter_map(|column| self.area.column(column)).collect();
        places.sort();
        let rule = ConditionalFormatFormula::new()
            .set_rule(format!("=AND({test},N(\"{OUR_MARK}\")=0)").as_str())
            .set_format(format);
        for run in places.chunk_by(|left, right| left + 1 == *right) {
            self.page.add_conditional_format(top, run[0], bottom, run[run.len() - 1], &rule)?;
        }
        Ok(())
    }
}
