//! Formats 1 and 2 ignored a cell that its row had no use for, and wrote it back month after month. Such a cell is now
//! an error, so on each row that stays for next month, the upgrade moves the value to the Note or Source column.

use super::old_row::OldRow;
use super::old_table::OldTable;
use crate::base::{Address, Code, Format, Place, Problem, Word, joined, quoted};
use crate::formats::grid::{Grid, Value};
use crate::game::rules::{Effect, Rules};
use crate::game::state::{Goods, Voyage, VoyageStatus};
use crate::game::turn::orders::common::OrderCell;
use crate::game::turn::orders::own::Own;
use crate::game::turn::{Action, OrderKind};
use crate::tables::headers::{self, Headers};

use crate::tables::schema::tables::{self, EFFECTS, ORDERS, PURCHASES};
use crate::tables::schema::{TableSchema, column};
use crate::tables::{read, unused_cells};

/// Moves the ignored cells of one row of a workbook or a form that is older than format 3, and returns each with
/// its column's name. `values` are the row's cells in the declared order.
pub fn move_in_row(
    schema: &TableSchema,
    values: &mut [Value],
    rules: &Rules,
    voyages: &[Voyage],
) -> Vec<(&'static str, Value)> {
    let row = OldRow { schema, values };
    let unused = match schema.sheet {
        sheet if sheet == ORDERS.sheet => row.unused_by_standing_order(rules),
        sheet if sheet == PURCHASES.sheet => row.unused_by_waiting_purchase(rules, voyages),
        _ => row.word::<Effect>(column::EFFECT).into_iter().flat_map(unused_cells::in_effect).collect(),
    };
    // A Ruling's Note is shown to its player, so on a Ruling the cell is cleared and not moved.
    let is_a_ruling = row.word(column::ORDER).is_some_and(OrderKind::is_referees);
    let remark = schema.position(remark_column(schema));
    let mut moved = Vec::new();
    for (column, place) in unused.into_iter().filter_map(|column| Some((column, schema.position(column)?))) {
        if values[place].is_blank() {
            continue;
        }
        let value = std::mem::take(&mut values[place]);
        if !is_a_ruling && let Some(remark) = remark {
            values[remark] =
                Value::text(format!("{}\n{column}: {value}", values[remark].shown()).trim_start());
        }
        moved.push((column, value));
    }
    moved
}

fn remark_column(schema: &TableSchema) -> &'static str {
    if schema.sheet == EFFECTS.sheet { column::SOURCE } else { column::NOTE }
}

impl OldRow<'_> {
    /// Returns a standing order's unused columns. A Message is exempt, and an old March ignored its Amount.
    fn unused_by_standing_order(&self, rules: &Rules) -> Vec<&'static str> {
        let own = || Own::called(&self.name(column::ORDER), rules).map(Action::from);
        let Some(action) = self.word(column::ORDER).map(OrderKind::blank).or_else(own) else {
            return Vec::new();
        };
        let kind = action.kind();
        if !self.repeats() || !kind.can_repeat() || kind == OrderKind::Message {
            return Vec::new();
        }
        let mut used: Vec<OrderCell> =
            action.cell_prompts(&rules.settings).iter().map(|asked| asked.cell).collect();
        used.retain(|&cell| (kind, cell) != (OrderKind::March, OrderCell::Amount));
        OrderCell::ALL.iter().filter(|cell| !used.contains(cell)).map(|cell| cell.word()).collect()
    }

    /// Returns the unused columns of a purchase that stays on the sheet, because it repeats or its voyage is away.
    fn unused_by_waiting_purchase(&self, rules: &Rules, voyages: &[Voyage]) -> Vec<&'static str> {
        let voyage = self.name(column::VOYAGE);
        let stays =
            self.repeats() || voyages.iter().any(|it| it.name == voyage && it.status != VoyageStatus::InPort);
        match self.word::<Goods>(column::TYPE) {
            Some(goods) if stays => unused_cells::in_purchase(goods, Some(&self.name(column::ITEM)), rules),
            _ => Vec::new(),
        }
    }
}

/// Moves the ignored cells of a whole workbook, with a warning for each row that had any.
pub(super) fn move_all(grid: &mut Grid) -> Vec<Problem> {
    let (rules, voyages) = read::read_row_dependencies(grid);
    let mut warnings = Vec::new();
    for schema in [ORDERS.sheet, PURCHASES.sheet, EFFECTS.sheet].map(tables::schema_of) {
        let Some(place) = grid.position(schema.sheet) else { continue };
        let sheet = &mut grid.sheets[place];
        let Some(Headers { row: header, mut columns }) = headers::find(sheet, schema).0 else { continue };
        let mut changed = Vec::new();
        for row in &sheet.rows[header + 1..] {
            let mut values: Vec<Value> = schema.values(&columns, row).cloned().collect();
            let moved = move_in_row(schema, &mut values, &rules, &voyages);
            if !moved.is_empty() {
                changed.push((row.number, values, moved));
            }
        }
        let remarks = remark_column(schema);
        if !changed.is_empty()
            && let Some(remark) = schema.position(remarks).filter(|&remark| columns[remark].is_none())
            && let Some(mut table) = OldTable::find(sheet, schema, Format::NEWEST)
        {
            table.add_header(remarks);
            columns[remark] = table.column_headed(remarks);
        }
        for (row, values, moved) in changed {
            let cell_of = |column| Some(Address::new(row, columns[schema.position(column)?]?));
            for column in moved.iter().map(|&(column, _)| column).chain([remarks]) {
                if let Some((at, place)) = cell_of(column).zip(schema.position(column)) {
                    let cell = sheet.cell_mut(at);
                    cell.value = values[place].clone();
                    cell.formula = None;
                }
            }
            let file = Place::file(sheet.file.as_ref().unwrap_or(&grid.file));
            let place = Place { sheet: Some(sheet.name.clone()), cell: cell_of(moved[0].0), ..file };
            let cells =
                joined(moved.iter().map(|(column, value)| format!("{column} {}", quoted(value))), "and");
            let cause = format!(
                "this row has always ignored {cells}, so that is taken out of its column in the new copy"
            );
            let cure = format!(
                "the row does what it did, and nothing needs mending. The words are kept under {remarks}, except on a Ruling"
            );
            warnings.push(Problem::warning(Code::IgnoredCell, place, cause, cure));
        }
    }
    warnings
}
