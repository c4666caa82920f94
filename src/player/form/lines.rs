//! Turns the whole lines that are typed in a form's cells into ordinary rows, which are then vetted like any others.

use super::typed::{NOTE, TypedRow};
use crate::base::{Fault, Owner};
use crate::formats::grid::Value;
use crate::game::campaign::{CampaignData, Player};
use crate::game::lines::Instruction;
use crate::tables::schema::codecs::{Codec, Flag};
use crate::tables::schema::column;
use crate::tables::schema::context::Context;
use crate::tables::schema::loose::stands_for_blank;
use crate::tables::schema::tables::{ORDERS, PURCHASES, schema_of};
use crate::tables::whole_lines::{Misreading, NOT_UNDERSTOOD, SheetLines, TypedLine};

/// Reads one player's rows from the top.
pub(super) struct FormLines<'a> {
    campaign: &'a CampaignData,
    context: &'a Context,
    held: Vec<Owner>,
    sheet: SheetLines<'a>,
}

impl<'a> FormLines<'a> {
    pub fn new(campaign: &'a CampaignData, context: &'a Context, player: &Player) -> Self {
        let sheet = SheetLines::new(&campaign.state, &campaign.rules, context);
        Self { campaign, context, held: player.holdings().collect(), sheet }
    }

    /// Returns the rows of Orders and Purchases that a row's line gives, or `None` if the row is not a line. A line that
    /// is not understood gives one row of Orders, which is marked so that nobody else's reader can understand it.
    pub fn rows_of(&mut self, row: &TypedRow) -> Option<Vec<TypedRow>> {
        let values: Vec<&Value> = row.values.iter().collect();
        let Some(line) = TypedLine::in_row(row.schema, &values, self.context) else {
            if row.schema.sheet == ORDERS.sheet {
                self.sheet.pass_row(&values, self.held.first().copied());
            }
            return None;
        };
        let whose = line.owner_in_cell(&self.campaign.state, self.context);
        // Vetting makes an error of a first cell that is not the player's own.
        if !line.first_cell.is_empty() && !whose.is_some_and(|whose| self.held.contains(&whose.owner)) {
            return None;
        }
        let is_in_first_cell = line.column == row.schema.columns[0].name;
        let fault = match (self.sheet.read(&line, &self.held, whose), &row.is_struck) {
            (Err(_), _) if line.is_one_word() => return None,
            (Err(Misreading { is_a_remark: true, .. }), _) if is_in_first_cell => return None,
            (_, Err(partly_struck)) => partly_struck.clone(),
            (Err(Misreading { fault, .. }), _) => fault,
            (Ok(found), _) => {
                return Some(found.into_iter().filter_map(|it| self.row_for(it, row, &line)).collect());
            }
        };
        let owner = whose.map(|whose| whose.owner).or(self.held.first().copied())?;
        Some(vec![self.not_understood(row, &line, owner, fault)])
    }

    fn row_for(&self, instruction: Instruction, row: &TypedRow, line: &TypedLine) -> Option<TypedRow> {
        let (sheet, (_, values)) = match instruction {
            Instruction::Give(order) => (ORDERS.sheet, ORDERS.write(order.form, self.context)),
            Instruction::Buy(voyage, line) => {
                (PURCHASES.sheet, PURCHASES.write((voyage, line), self.context))
            }
            _ => return None,
        };
        let mut made = row.in_one_cell(line.column, schema_of(sheet), values);
        // A mark that is neither yes nor no is passed on, to be reported as it would be on any other row.
        for mark in [column::REPEAT, column::SKIP] {
            if let Some(cell) = row.schema.position(mark).map(|place| &row.values[place])
                && made.schema.position(mark).is_some()
                && !cell.is_blank()
                && !stands_for_blank(&cell.shown())
                && Flag.read(cell, self.context).is_err()
            {
                made.set(mark, cell.clone());
            }
        }
        Some(made)
    }

    fn not_understood(&self, row: &TypedRow, line: &TypedLine, owner: Owner, fault: Fault) -> TypedRow {
        let schema = schema_of(ORDERS.sheet);
        let mut made = row.in_one_cell(line.column, schema, vec![Value::Empty; schema.columns.len()]);
        let is_for_a_voyage = row.schema.sheet == PURCHASES.sheet && !line.first_cell.is_empty();
        let voyage = if is_for_a_voyage { format!("{}: ", line.first_cell) } else { String::new() };
        let mark = if line.is_marked() { "" } else { NOT_UNDERSTOOD };
        made.set(column::REALM, Value::text(self.campaign.state.name_of(owner).text()));
        made.set(column::ORDER, Value::text(format!("{voyage}{}{mark}", line.text)));
        for beside in
            [column::REPEAT, column::SKIP, NOTE].into_iter().filter(|it| row.schema.position(it).is_some())
        {
            made.set(beside, row.value(beside).clone());
        }
        made.slip = Some(fault);
        made
    }
}
