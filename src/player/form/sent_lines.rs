//! Holds the lines of a mail as they were read, in cells and names that mean the same to any later release.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::typed::TypedRow;
use crate::base::{Code, Cure, Fault, Name, Place, Word, capitalised, normalise, shortened};
use crate::formats::grid::{MOST_CELL_CHARACTERS, Value};
use crate::game::lines::{Cancellation, Instruction, LineReading, ReadLine, Slip};
use crate::game::turn::OrderKind;
use crate::tables::reapply_edits::Renames;
use crate::tables::schema::column;
use crate::tables::schema::context::Context;
use crate::tables::schema::tables::{ORDERS, PURCHASES, schema_of};
use crate::tables::whole_lines::NOT_UNDERSTOOD;

/// The filled cells of a row, by the names of their columns.
type Cells = BTreeMap<String, String>;

/// One thing that a line asks for. The archive stores it, so a variant may be added but never changed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SentInstruction {
    Order(Cells),
    Purchase(Cells),
    Cancel(Cancellation),
    StartAgain,
    NoOrders,
    /// The player has finished. Unlike `Ok`, it confirms nothing.
    Done,
    Ok,
}

/// A line that was understood, or a slip. The archive stores it, so a field may be added but never changed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SentLine {
    pub number: usize,
    pub text: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub instructions: Vec<SentInstruction>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slip: Option<Slip>,
}

/// The lines of one mail or text file, ready to be added to their player's rows.
#[derive(Clone, Copy)]
pub struct SentLines<'a> {
    pub file: &'a str,
    pub lines: &'a [SentLine],
    /// Whether each slip gets a row of its own on Orders, for the referee to mend.
    pub keeps_slips: bool,
}

impl SentInstruction {
    fn new(instruction: Instruction, line: &str, context: &Context) -> Self {
        let cells = |sheet, (_, values): (_, Vec<Value>)| {
            let filled = schema_of(sheet).columns.iter().zip(values).filter(|(_, value)| !value.is_blank());
            filled.map(|(column, value)| (column.name.into(), value.shown())).collect()
        };
        let confirms = || {
            let is_a_yes = |word: &str| ["ok", "okay", "confirm", "confirmed"].contains(&word);
            normalise(line).split(|sign: char| !sign.is_alphabetic()).any(is_a_yes)
        };
        match instruction {
            Instruction::Give(order) => Self::Order(cells(ORDERS.sheet, ORDERS.write(order.form, context))),
            Instruction::Buy(voyage, line) => {
                Self::Purchase(cells(PURCHASES.sheet, PURCHASES.write((voyage, line), context)))
            }
            Instruction::Cancel(cancellation) => Self::Cancel(cancellation),
            Instruction::StartAgain => Self::StartAgain,
            Instruction::NoOrders => Self::NoOrders,
            Instruction::Done if confirms() => Self::Ok,
            Instruction::Done => Self::Done,
        }
    }

    /// Returns whether the instruction makes its mail a return. A letter doesn't, so the month still waits.
    pub fn makes_a_return(&self) -> bool {
        match self {
            Self::Order(cells) => cells.get(column::ORDER).is_some_and(|it| it != OrderKind::Message.word()),
            Self::Purchase(_) | Self::NoOrders => true,
            Self::Cancel(cancellation) => !cancellation.is_only_a_wish,
            Self::StartAgain | Self::Done | Self::Ok => false,
        }
    }

    pub fn is_a_sign_off(&self) -> bool {
        matches!(self, Self::Done | Self::Ok)
    }

    /// Returns the row that an order or a purchase gives.
    pub(super) fn row(&self, place: Place) -> Option<TypedRow> {
        let (sheet, cells) = match self {
            Self::Order(cells) => (ORDERS.sheet, cells),
            Self::Purchase(cells) => (PURCHASES.sheet, cells),
            _ => return None,
        };
        let mut row = TypedRow::on_line(schema_of(sheet), place);
        for (column, value) in row.schema.columns.iter().zip(&mut row.values) {
            *value = cells.get(column.name).map(|cell| Value::text(cell.as_str())).unwrap_or_default();
        }
        Some(row)
    }
}

impl SentLine {
    /// Returns a line as it is stored, or `None` for a remark.
    pub fn new(ReadLine { numbers, text, reading }: ReadLine, context: &Context) -> Option<Self> {
        let (instructions, slip) = match reading {
            LineReading::Understood(found) => {
                (found.into_iter().map(|it| SentInstruction::new(it, &text, context)).collect(), None)
            }
            LineReading::Slip(slip) => (Vec::new(), Some(slip)),
            LineReading::Remark => return None,
        };
        let text = shortened(&text, MOST_CELL_CHARACTERS - NOT_UNDERSTOOD.len());
        Some(Self { number: *numbers.start(), text, instructions, slip })
    }

    /// Returns this line as a slip with the given cause, which begins with "it".
    pub fn as_slip(&self, cause: impl Into<String>) -> Self {
        let slip = Some(Slip { cause: cause.into(), offer: None });
        Self { number: self.number, text: self.text.clone(), instructions: Vec::new(), slip }
    }

    /// Returns whether the line has words that the referee would not see on Orders: it is a slip or only a wish, or it
    /// has a note on a standing row, which a turn takes for last month's.
    pub fn is_for_letters(&self) -> bool {
        let is_unseen = |instruction: &SentInstruction| match instruction {
            SentInstruction::Order(cells) | SentInstruction::Purchase(cells) => {
                cells.contains_key(column::NOTE) && cells.contains_key(column::REPEAT)
            }
            SentInstruction::Cancel(cancellation) => cancellation.is_only_a_wish,
            _ => false,
        };
        self.slip.is_some() || self.instructions.iter().any(is_unseen)
    }

    /// Puts current names in place of any that have been changed since the line was read.
    pub fn follow(&mut self, renames: &Renames) {
        let follow = |column: &str, name: &mut String| {
            *name = renames.follow_on_form(column, name).unwrap_or(std::mem::take(name));
        };
        for instruction in &mut self.instructions {
            match instruction {
                SentInstruction::Order(cells) | SentInstruction::Purchase(cells) => {
                    cells.iter_mut().for_each(|(column, cell)| follow(column, cell))
                }
                SentInstruction::Cancel(cancellation) => {
                    cancellation.mentions.iter_mut().flatten().for_each(|name| follow(column::DETAIL, name))
                }
                _ => {}
            }
        }
    }

    /// Returns a slip's fault. `advice` follows any line that is offered in its place.
    pub fn fault(&self, advice: &str) -> Option<Fault> {
        let Slip { cause, offer } = self.slip.as_ref()?;
        let cure = match offer {
            Some(offer) => Cure::did_you_mean(offer.as_str()).then(capitalised(advice)),
            None => advice.into(),
        };
        Some(Fault::about_value(
            Code::NotUnderstood,
            &self.text,
            &format!("is not understood: {cause}"),
            cure,
        ))
    }

    /// Returns the row of Orders that holds a slip. It is marked, so that it stays an error until the referee mends it.
    pub(super) fn slip_row(&self, giver: &Name, place: Place) -> TypedRow {
        let mut row = TypedRow::on_line(schema_of(ORDERS.sheet), place);
        row.set(column::REALM, Value::text(giver.text()));
        row.set(column::ORDER, Value::text(format!("{}{NOT_UNDERSTOOD}", self.text)));
        row.slip = self.fault("type what was meant in place of the whole cell, or delete the row");
        row
    }
}
