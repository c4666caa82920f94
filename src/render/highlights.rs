//! Colour that follows what a cell says, and so stays right when the referee edits it.
//! The word is always there too.

use std::collections::BTreeSet;

use rust_xlsxwriter::{ConditionalFormatFormula, Format, Worksheet, XlsxError};

use super::{dropdowns, odds, style};
use crate::base::{Address, Morale, Word};
use crate::formats::grid::{OUR_MARK, Sheet};
use crate::game::state::{Phase, Verdict};
use crate::tables::Area;
use crate::tables::schema::column;

pub fn add(page: &mut Worksheet, sheet: &Sheet, area: &Area) -> Result<(), XlsxError> {
    let mut rules = Highlights { page, area };
    let grey = Format::new().set_font_color(style::GREY);
    match area.heading.sheet {
        "Hexes" => {
            for (morale, colours) in
                Morale::ALL.iter().filter_map(|&morale| Some((morale, style::morale_colours(morale)?)))
            {
                rules.cell(column::MORALE, morale.word(), style::coloured(colours))?;
            }
        }
        "Features" | "Knowledge" => {
            rules.cell(column::ATTITUDE, "Hostile", style::coloured(style::BAD))?;
            rules.cell(column::ATTITUDE, "Friendly", style::coloured(style::GOOD))?;
        }
        "Manifest" => {
            rules.cell(
                column::RESULT,
                Verdict::Bought.word(),
                style::coloured(style::GOOD).set_bold().set_num_format("\"✓ \"@"),
            )?;
            rules.cell(
                column::RESULT,
                Verdict::Failed.word(),
                style::coloured(style::BAD).set_num_format("\"✗ \"@"),
            )?;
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
            rules.add(
                &line,
                &rules.says(column::RESULT, Verdict::Failed.word()),
                grey.clone().set_font_strikethrough(),
            )?;
            rules.add(
                &[&line[..], &[column::RESULT]].concat(),
                &rules.says(column::RESULT, Verdict::NotAttempted.word()),
                grey.set_italic(),
            )?;
        }
        "Log" => {
            let names: Vec<&str> = area.heading.columns.iter().map(|column| column.name).collect();
            let mut cells: Vec<_> =
                sheet.rows.iter().map(|row| row.value(area.column(column::PHASE).unwrap_or(0))).collect();
            cells.dedup();
            let phases: BTreeSet<Phase> =
                cells.iter().filter_map(|cell| Phase::parse(&cell.shown())).collect();
            let odd_phases =
                phases.iter().skip(1).step_by(2).map(|phase| rules.says(column::PHASE, phase.word()));
            let is_banded =
                format!("OR(FALSE{})", odd_phases.map(|test| format!(",{test}")).collect::<String>());
            let is_secret = rules.says(column::SECRET, "yes");
            // LibreOffice applies only the first rule that holds, so the two together come first.
            let (secret, band) =
                (grey.set_italic(), |format: Format| format.set_background_color(style::PALE));
            rules.add(&names, &format!("AND({is_secret},{is_banded})"), band(secret.clone()))?;
            rules.add(&names, &is_secret, secret)?;
            rules.add(&names, &is_banded, band(Format::new()))?;
        }
        "Purchases" => {
            let is_overfull =
                area.column(column::SPACE_LEFT).map(|column| Address::new(area.header + 1, column));
            let is_overfull = is_overfull.map_or("FALSE".into(), |cell| format!("N(${cell})<0"));
            rules.add(&[column::SPACE_LEFT], &is_overfull, style::coloured(style::BAD))?;
            let is_ready = format!("ROW()<={}", odds::last_row(area) + 1);
            let shade = Format::new().set_background_color(style::PALE);
            rules.add(&[column::TARGET, "Chance", "Slots", "Space left"], &is_ready, shade)?;
        }
        "Ledger" => {
            let names: Vec<&str> = area.heading.columns.iter().map(|column| column.name).collect();
            rules.add(
                &names,
                &rules.says(column::REASON, "Brought forward"),
                Format::new().set_bold().set_background_color(style::PALE),
            )?;
        }
        _ => {}
    }
    Ok(())
}

struct Highlights<'a> {
    page: &'a mut Worksheet,
    area: &'a Area,
}

impl Highlights<'_> {
    /// A test of the row's cell in a column.
    fn says(&self, column: &str, word: &str) -> String {
        let cell = self.area.column(column).map(|column| Address::new(self.area.header + 1, column));
        cell.map_or("FALSE".into(), |cell| format!("${cell}=\"{word}\""))
    }

    fn cell(&mut self, column: &str, word: &str, format: Format) -> Result<(), XlsxError> {
        self.add(&[column], &self.says(column, word), format)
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
