//! This file reads the month's entries: Purchases and Dice here, and Orders and Events through their own files.

use std::collections::{HashMap, HashSet};

use super::lines::WholeLines;
use super::reader::TableReader;
use super::refused_rows::{self, RefusedRow, RowIntent};
use super::{events, lines, orders};
use crate::base::{Code, Fault, Name, RowId, Word, suggest};
use crate::game::dice::RollName;
use crate::game::rules::Rules;
use crate::game::state::{EnteredRoll, Goods, Purchase, State};
use crate::game::turn::{Submission, cannot_show, dice_of};
use crate::tables::schema::column;
use crate::tables::schema::loose::{only_name, stands_for_blank};
use crate::tables::schema::tables::{DICE, PURCHASES};
use crate::tables::unused_cells;

pub fn read(
    reader: &mut TableReader,
    state: &mut State,
    rules: &Rules,
    strictness: Strictness,
) -> Submission {
    let mut submission = Submission::default();
    events::read(reader, state, rules);
    reader.context.register_players(state);
    let lines = lines::read(reader, state, rules);
    let mut refused = orders::read(reader, &mut submission, state, rules, None, &lines);
    refused.extend(read_purchases(reader, state, rules, &lines));
    refused.extend(lines.refused);
    refused.sort_by_key(|refused| refused.row.index());
    refused.dedup_by_key(|refused| refused.row);
    refused.retain(|row| row.intent == RowIntent::Message || strictness == Strictness::Lenient);
    submission.unreadable = refused_rows::downgrade_errors(reader, refused, state);
    submission.entered_rolls = read_dice(reader, rules);
    submission
}

pub fn read_purchases(
    reader: &mut TableReader,
    state: &mut State,
    rules: &Rules,
    lines: &WholeLines,
) -> Vec<RefusedRow> {
    let mut refused = Vec::new();
    let mut labels = state.voyages.map(|_| UsedLabels::default());
    let mut has_unknown_voyage = false;
    let (rows, mut faults) = reader.rows_and_faults(&PURCHASES);
    let rows =
        lines.in_place_of(rows, lines.purchases.iter().map(|it| (it.1.row, it.clone())), RowIntent::Purchase);
    faults.retain(|&(row, ..)| !lines.has(row));
    orders::forgive_blanks(reader, &mut faults, &[column::VOYAGE, column::TYPE, column::QUANTITY]);
    faults.into_iter().for_each(|(row, column, fault)| reader.error(row, column, fault));
    for (row, (id, mut line)) in rows {
        if reader.is_struck_out(row) {
            if reader.is_valid_in(row, &[column::VOYAGE]) {
                labels[id].struck_out += 1;
            }
            continue;
        }
        if !reader.is_valid_in(row, &[column::VOYAGE]) {
            has_unknown_voyage = true;
            refused.push(RefusedRow { row, owner: None, intent: RowIntent::Purchase });
            continue;
        }
        line.place = labels[id].in_order.len() + labels[id].struck_out + 1;
        // The line keeps the number that it has on the sheet, although the new copy omits a struck-out row above it.
        if labels[id].struck_out > 0 {
            line.line = Some(line.label());
        }
        line.if_failed.take_if(|label| stands_for_blank(label.as_str()) && !labels[id].taken.contains(label));
        if let Err(fault) = respell_item(&mut line, rules) {
            reader.error(row, column::ITEM, fault);
        }
        check_goods(reader, &line, rules);
        check_labels(reader, &line, &labels[id], has_unknown_voyage);
        labels[id].in_order.push(line.label());
        labels[id].taken.insert(line.label());
        let voyage = &mut state.voyages[id];
        if reader.is_valid(row) {
            voyage.purchases.push(line);
        } else {
            let owner = Some(voyage.corporation.into());
            refused.push(RefusedRow { row, owner, intent: lines.intent(row).unwrap_or(RowIntent::Purchase) });
        }
    }
    refused
}

/// Respells a loosely typed item as the Equipment sheet has it. A line that the referee has priced is left alone, since
/// it needs no row on that sheet.
pub fn respell_item(line: &mut Purchase, rules: &Rules) -> Result<(), Fault> {
    let is_priced = line.price.is_some() || line.quality.is_some() && line.weight.is_some();
    if let Some(item) = &mut line.item
        && line.goods == Goods::Equipment
        && !is_priced
        && rules.listed(item).is_none()
        && let Some(meant) = only_name(item.as_str(), rules.equipment.iter().map(|listed| &listed.item))
    {
        *item = meant?;
    }
    Ok(())
}

fn check_goods(reader: &mut TableReader, line: &Purchase, rules: &Rules) {
    let row = line.row;
    if !reader.is_valid_in(row, &[column::TYPE]) {
        return;
    }
    if line.goods == Goods::Equipment {
        let converted = [Goods::Food, Goods::Materials, Goods::Settlers];
        let Some(item) = &line.item else {
            let fault = Fault::new(Code::BlankCell, "Equipment needs an Item", "type what is to be bought");
            return reader.error(row, column::ITEM, fault);
        };
        if let Some(goods) = converted.into_iter().find(|goods| item.is(goods.word())) {
            let cause = format!("{goods} is not equipment");
            let cure = format!("make the Type {goods}");
            reader.error(row, column::ITEM, Fault::new(Code::Contradiction, cause, cure));
        }
    }
    let unused = unused_cells::in_purchase(line.goods, line.item.as_ref(), rules);
    orders::check_unused(reader, row, line.goods.word(), &unused, false);
}

/// The labels of the purchase lines that have been read so far for one voyage.
#[derive(Default)]
struct UsedLabels {
    in_order: Vec<Name>,
    taken: HashSet<Name>,
    /// The number of the voyage's rows that are struck out. Such a row has no label, but still counts in the numbering.
    struck_out: usize,
}

/// Reports a `Line` label that is repeated, and an `If failed` cell that names no earlier line. The second check is
/// skipped after a row whose voyage is unknown, since that row may be the line that is named.
fn check_labels(reader: &mut TableReader, line: &Purchase, earlier: &UsedLabels, has_unknown_voyage: bool) {
    if earlier.taken.contains(&line.label()) {
        let cause = format!("an earlier line of this voyage is also line {}", line.label());
        let cure = "give each its own label under Line; a blank one counts as the row's place among its voyage's lines";
        reader.error(line.row, column::LINE, Fault::new(Code::Duplicate, cause, cure));
    }
    if !has_unknown_voyage
        && let Some(named) = &line.if_failed
        && !earlier.taken.contains(named)
    {
        let labels: Vec<&str> = earlier.in_order.iter().rev().take(100).rev().map(Name::as_str).collect();
        let cure = suggest(named.as_str(), &labels, "name a Line further up the sheet, or clear the cell");
        let fault =
            Fault::about_value(Code::UnknownName, named, "is not an earlier line of this voyage", cure);
        reader.error(line.row, column::IF_FAILED, fault);
    }
}

fn read_dice(reader: &mut TableReader, rules: &Rules) -> Vec<EnteredRoll> {
    let mut rolls = Vec::new();
    let mut fixed: HashMap<_, (RowId, i64)> = HashMap::new();
    for (row, roll) in
        reader.rows_valid_in(&DICE, &[column::ROLL, column::REALM, column::SUBJECT, column::RESULT])
    {
        if let Some(dice) = dice_of(roll.name, rules).filter(|dice| !dice.can_show(roll.result)) {
            let (cause, cure) = cannot_show(roll.name, dice, roll.result);
            reader.error(row, column::RESULT, Fault::new(Code::RollImpossible, cause, cure));
        }
        if roll.has_the_wrong_owner() {
            let maker = if roll.name == RollName::Purchase { "corporation" } else { "realm" };
            let cause = format!("only a {maker} makes the {} roll, so this row fixes nothing", roll.name);
            let cure = format!("name the {maker} here, or clear the cell to match any");
            reader.hold(row, column::REALM, Fault::new(Code::RollUnused, cause, cure));
        }
        match *fixed.entry(roll.key()).or_insert((row, roll.result)) {
            (first, _) if first == row => rolls.push(roll),
            (_, result) if result == roll.result => {}
            (first, result) => {
                let cause = format!("row {} already fixes this roll at {result}", reader.row_number(first));
                let cure = "delete one row, or tell them apart by Realm or Subject";
                reader.error(row, column::RESULT, Fault::new(Code::Duplicate, cause, cure));
            }
        }
    }
    rolls
}

/// Whether an order that can't be understood stops the month, or is only refused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strictness {
    #[default]
    Strict,
    /// An order or purchase that can't be understood is refused with a warning, and does not stop the month.
    Lenient,
}
