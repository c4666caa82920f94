//! This file reads the whole lines on the referee's own Orders and Purchases, before the other rows are read as cells.

use std::collections::HashMap;

use super::reader::{Lookup, TableReader};
use super::refused_rows::{RefusedRow, RowIntent};
use crate::base::{Fault, Owner, RowId, VoyageId};
use crate::formats::grid::Value;
use crate::game::lines::Instruction;
use crate::game::rules::Rules;
use crate::game::state::{Purchase, State};
use crate::game::turn::OrderRow;
use crate::tables::schema::codecs::{Codec, Flag};
use crate::tables::schema::column;
use crate::tables::schema::loose::stands_for_blank;
use crate::tables::schema::tables::{ORDERS, PURCHASES};
use crate::tables::whole_lines::{Misreading, SheetLines, TypedLine, held_with};

/// What the rows that are whole lines give. Every order and purchase has the id of its line's row.
#[derive(Default)]
pub struct WholeLines {
    /// The rows that are lines, whether or not they were understood, each with whether it is on Purchases.
    rows: HashMap<RowId, bool>,
    pub orders: Vec<OrderRow>,
    pub purchases: Vec<(VoyageId, Purchase)>,
    pub refused: Vec<RefusedRow>,
    /// Whether another sheet has an error. The names that a player knows may then be incomplete, so no line is read.
    pub is_campaign_faulty: bool,
}

impl WholeLines {
    pub fn has(&self, row: RowId) -> bool {
        self.rows.contains_key(&row)
    }

    /// Puts what the lines give in place of their rows, among the `rows` of the sheet whose intent is `sheet`. What is
    /// given by a line on the other sheet comes last.
    pub fn in_place_of<R>(
        &self,
        mut rows: Vec<(RowId, R)>,
        given: impl Iterator<Item = (RowId, R)>,
        sheet: RowIntent,
    ) -> Vec<(RowId, R)> {
        if !self.rows.is_empty() {
            rows.retain(|&(row, _)| !self.has(row));
            rows.extend(given);
            rows.sort_by_key(|&(row, _)| (self.intent(row).is_some_and(|own| own != sheet), row.index()));
        }
        rows
    }

    /// Returns the intent by which a line's row is refused. A refused row is written back on the sheet that it came from.
    pub fn intent(&self, row: RowId) -> Option<RowIntent> {
        self.rows
            .get(&row)
            .map(|&is_on_purchases| if is_on_purchases { RowIntent::Purchase } else { RowIntent::Order })
    }
}

/// One row that is a line, with whose it is and what it gives.
struct LineRow {
    row: RowId,
    line: TypedLine,
    owner: Option<Owner>,
    reading: Result<Vec<Instruction>, Fault>,
}

/// Reads every line, and reports those that are not understood.
pub fn read(reader: &mut TableReader, state: &State, rules: &Rules) -> WholeLines {
    let mut lines = WholeLines { is_campaign_faulty: reader.has_errors(), ..WholeLines::default() };
    for sheet in [ORDERS.sheet, PURCHASES.sheet] {
        let Lookup::Found(place) = reader.look_up(sheet) else { continue };
        let is_on_purchases = sheet == PURCHASES.sheet;
        if lines.is_campaign_faulty {
            let is_a_line =
                |(_, line): &(RowId, Option<TypedLine>)| line.as_ref().is_some_and(|it| !it.is_one_word());
            let rows = rows(reader, place).map(|(row, _, line)| (row, line)).filter(is_a_line);
            lines.rows.extend(rows.map(|(row, _)| (row, is_on_purchases)));
            continue;
        }
        for LineRow { row, line, owner, reading } in line_rows(reader, place, state, rules) {
            lines.rows.insert(row, is_on_purchases);
            check_marks(reader, row);
            let found = reading.map_err(|fault| reader.error(row, line.column, fault)).unwrap_or_default();
            if !reader.is_valid(row) {
                // A line that the referee typed may have been meant as a Ruling, so only a player's own is told to them.
                let intent = if is_on_purchases {
                    RowIntent::Purchase
                } else if line.is_marked() {
                    RowIntent::Order
                } else {
                    RowIntent::Unknown
                };
                lines.refused.push(RefusedRow { row, owner, intent });
                continue;
            }
            for instruction in found {
                match instruction {
                    Instruction::Give(order) => lines.orders.push(OrderRow { row, ..order.form }),
                    Instruction::Buy(voyage, line) => {
                        lines.purchases.push((voyage, Purchase { row, ..line }))
                    }
                    _ => {}
                }
            }
        }
    }
    lines
}

/// Reports a Repeat or a Skip beside a line that is neither yes nor no.
fn check_marks(reader: &mut TableReader, row: RowId) {
    for column in [column::REPEAT, column::SKIP] {
        let cell = reader.value(row, column);
        if !cell.is_blank()
            && !stands_for_blank(&cell.shown())
            && let Err(fault) = Flag.read(cell, &reader.context)
        {
            reader.error(row, column, fault);
        }
    }
}

/// Returns the rows of a table that are not struck out, each with its cells and with any line that they may be.
fn rows(reader: &TableReader, table: usize) -> impl Iterator<Item = (RowId, Vec<&Value>, Option<TypedLine>)> {
    let found = &reader.layout.tables[table];
    found.ids().filter(|&row| !reader.is_struck_out(row)).filter_map(|row| {
        let values: Vec<&Value> = found.values(reader.layout.row(row)?.1).collect();
        let line = TypedLine::in_row(found.schema, &values, &reader.context);
        Some((row, values, line))
    })
}

fn line_rows(reader: &TableReader, table: usize, state: &State, rules: &Rules) -> Vec<LineRow> {
    if rows(reader, table).all(|(.., line)| line.is_none()) {
        return Vec::new();
    }
    let context = &reader.context;
    let mut sheet = SheetLines::new(state, rules, context);
    let mut lines = Vec::new();
    for (row, values, line) in rows(reader, table) {
        let Some(mut line) = line else {
            if reader.layout.tables[table].schema.sheet == ORDERS.sheet {
                sheet.pass_row(&values, None);
            }
            continue;
        };
        let whose = line.take_owner(state, context);
        // A line that is nobody's is tried as anybody's, only to tell whether it is meant as an order.
        let Some(owner) = whose.map(|whose| whose.owner).or(state.owners().next()) else { continue };
        let reading = match sheet.read(&line, &held_with(owner, state), whose) {
            // These rows are left to be reported cell by cell.
            Err(Misreading { is_a_remark, .. }) if is_a_remark || line.is_one_word() => continue,
            _ if whose.is_none() && !line.first_cell.is_empty() => continue,
            _ if whose.is_none() => Err(line.has_no_owner()),
            reading => reading.map_err(|misreading| misreading.fault),
        };
        lines.push(LineRow { row, line, owner: whose.map(|whose| whose.owner), reading });
    }
    lines
}
