//! This file reads an order whose words are spread over its cells in an everyday way, like "200 gold" under Amount
//! and "to Brill" under Detail (O3). It is used only for a row that has failed to read exactly.

use crate::base::{Code, Fault, TroopTypeId, quoted, tidy};
use crate::formats::grid::Value;
use crate::game::state::Ware;
use crate::game::turn::orders::common::wares::{number_and_noun, own_ware};
use crate::game::turn::orders::common::{FilledCells, Lexicon, OrderCell, OrderReader, Quota};
use crate::game::turn::orders::offer::Offered;
use crate::game::turn::{Action, OrderKind, OrderRow};
use crate::tables::schema::loose::stands_for_blank;

/// A row's cells as they were understood, and the action that they give if there is no fault.
pub struct RowReading {
    pub filled: FilledCells,
    pub action: Action,
    pub faults: Vec<(OrderCell, Fault)>,
    pub unused: Vec<OrderCell>,
}

impl RowReading {
    pub fn new(form: &OrderRow, lexicon: &impl Lexicon) -> Self {
        let (action, OrderReader { faults, unused, .. }) = form.read(lexicon);
        Self { filled: form.filled.clone(), action, faults, unused }
    }

    fn with_fault(mut self, cell: OrderCell, fault: Fault) -> Self {
        self.faults.insert(0, (cell, fault));
        self
    }
}

/// Splits an Amount like "10 archers" into its number and its noun, or returns `None` if it lacks either.
pub fn counted(cell: &Value, lexicon: &impl Lexicon) -> Option<(i64, String)> {
    let Value::Text(text) = cell else { return None };
    let text = tidy(text);
    let (number, noun) = number_and_noun(&text);
    let count = lexicon.count(number).ok()?;
    noun.starts_with(char::is_alphabetic).then(|| (count, noun.into()))
}

/// Reads a row loosely. `noun` is what followed the number under Amount, if that is not the order's usual unit.
pub fn read(form: &OrderRow, noun: Option<&str>, lexicon: &impl Lexicon) -> RowReading {
    let mut form = form.clone();
    if stands_for_blank(&form.filled.detail) {
        form.filled.detail = "".into();
    }
    match form.kind {
        OrderKind::Send | OrderKind::Offer => with_wares(form, noun, lexicon),
        OrderKind::Recruit => with_troops(form, noun, lexicon),
        OrderKind::Ruling => match lexicon.rules().reworded_ruling(&form.filled.detail) {
            Ok(words) => with_detail(&form, &words, lexicon),
            Err(fault) => RowReading::new(&form, lexicon).with_fault(OrderCell::Detail, fault),
        },
        _ => RowReading::new(&form, lexicon),
    }
}

fn with_detail(form: &OrderRow, detail: &str, lexicon: &impl Lexicon) -> RowReading {
    let filled = FilledCells { detail: detail.into(), ..form.filled.clone() };
    RowReading::new(&OrderRow { filled, ..form.clone() }, lexicon)
}

fn disagreement(amount: &str, detail: &str) -> Fault {
    let cause = format!("Amount says {}, but Detail says {}", quoted(amount), quoted(detail));
    Fault::new(Code::Contradiction, cause, "put only a number under Amount, and the rest under Detail")
}

/// Reads a Send or an Offer, whose number may be at the start of its Detail, and whose ware may be under Amount.
fn with_wares(mut form: OrderRow, noun: Option<&str>, lexicon: &impl Lexicon) -> RowReading {
    let typed = tidy(&form.filled.detail);
    let is_sound = |reading: &RowReading| reading.faults.iter().all(|(cell, _)| *cell != OrderCell::Detail);
    let mut reading = RowReading::new(&form, lexicon);
    let mut detail = typed.as_str();
    if let (digits, rest) = number_and_noun(&typed)
        && !is_sound(&reading)
        && let Ok(number) = lexicon.count(digits)
    {
        // "200g to Brill" splits into 200 and "g to Brill".
        let in_gold = rest.strip_prefix("g ").map(|rest| format!("gold {rest}"));
        let under_amount = form.filled.amount.replace(Quota::Number(number));
        detail = rest;
        reading = with_detail(&form, in_gold.as_deref().unwrap_or(rest), lexicon);
        if let Some(other) = under_amount.filter(|&other| other != Quota::Number(number)) {
            let other = if let Quota::Number(other) = other { other.to_string() } else { "all".into() };
            return reading.with_fault(OrderCell::Amount, disagreement(&other, digits));
        }
    }
    let Some(noun) = noun else { return reading };
    let ware = match own_ware(noun, lexicon) {
        Ok(ware) => ware,
        Err(fault) => return reading.with_fault(OrderCell::Amount, fault),
    };
    let has_to = |words: &str| words.split(' ').any(|word| word.eq_ignore_ascii_case("to"));
    if !is_sound(&reading) && !detail.is_empty() {
        match detail.split_once(' ') {
            Some((first, _)) if has_to(first) => {
                reading = with_detail(&form, &format!("{noun} {detail}"), lexicon)
            }
            _ if !has_to(detail) => reading = with_detail(&form, &format!("{noun} to {detail}"), lexicon),
            _ => {}
        }
    }
    if is_sound(&reading) && ware_given(&reading.action) != Some(&ware) {
        return reading.with_fault(OrderCell::Amount, disagreement(noun, detail));
    }
    reading
}

fn ware_given(action: &Action) -> Option<&Ware> {
    match action {
        Action::Send(send) => Some(&send.shipment.ware),
        Action::Offer(offer) => match &offer.terms.gives {
            Offered::Ware(ware) => Some(ware),
            Offered::Hex(_) | Offered::Nothing => None,
        },
        _ => None,
    }
}

/// Reads a Recruit, whose troop type may be under Amount.
fn with_troops(form: OrderRow, noun: Option<&str>, lexicon: &impl Lexicon) -> RowReading {
    let reading = RowReading::new(&form, lexicon);
    let Some(noun) = noun else { return reading };
    let detail = &form.filled.detail;
    match lexicon.listed::<TroopTypeId>(noun) {
        Err(fault) => reading.with_fault(OrderCell::Amount, fault),
        Ok(_) if detail.is_empty() => with_detail(&form, noun, lexicon),
        Ok(troops) if lexicon.listed(detail).is_ok_and(|other: TroopTypeId| other != troops) => {
            reading.with_fault(OrderCell::Amount, disagreement(noun, detail))
        }
        Ok(_) => reading,
    }
}
