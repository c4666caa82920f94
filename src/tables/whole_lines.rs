//! Finds and reads a whole line, such as "Build a mill in Eastwatch", that is typed in one cell of Orders or Purchases.
//!
//! A returned form and the referee's own sheet both come here. A line is read with one player's words and holdings, so
//! it can give no order but theirs.

use std::collections::HashMap;

use super::schema::codecs::{Codec, Flag, GiverName, Listed, Loosely, OneOf, OrderLexicon, OrderWord, Prose};
use super::schema::context::Context;
use super::schema::loose::stands_for_blank;
use super::schema::tables::ORDERS;
use super::schema::{Need, TableSchema, column};
use crate::base::{Code, Cure, Fault, Owner, RowId, Text, VoyageId, quoted, tidy};
use crate::formats::grid::Value;
use crate::game::knowledge::KnownNames;
use crate::game::lines::{Instruction, LineReader, LineReading, Slip};
use crate::game::rules::Rules;
use crate::game::state::{Goods, State};
use crate::game::turn::orders::common::in_quotes;
use crate::game::turn::{Order, OrderKind, OrderRow};

/// The words that are put after a line which is not understood. The line stays an error until the referee deletes them,
/// even if it could be understood later.
pub const NOT_UNDERSTOOD: &str = " (not understood)";

/// A row that may be a whole line, with the cells that count beside the line.
pub struct TypedLine {
    /// The column that has the line.
    pub column: &'static str,
    pub text: String,
    /// The row's Realm or Voyage cell, or an empty string if that is blank or holds the line itself.
    pub first_cell: String,
    is_on_orders: bool,
    repeats: bool,
    is_skipped: bool,
    note: Text,
}

/// The realm, corporation or voyage that a row says its line is for.
#[derive(Clone, Copy)]
pub struct LineOwner {
    pub owner: Owner,
    voyage: Option<VoyageId>,
}

impl TypedLine {
    /// Returns the line in a row, whose `values` are in the declared order. A row is a line only if it can't be read
    /// as cells, and has nothing beside the line but its first cell, Repeat, Skip and Note.
    pub fn in_row(schema: &'static TableSchema, values: &[&Value], context: &Context) -> Option<Self> {
        let is_on_orders = schema.sheet == ORDERS.sheet;
        let first = schema.columns[0].name;
        let kind = if is_on_orders { column::ORDER } else { column::TYPE };
        let is_blank =
            |cell: &Value| cell.is_blank() || matches!(cell, Value::Text(it) if stands_for_blank(it));
        let beside = [first, kind, column::REPEAT, column::SKIP, column::NOTE];
        let mut others = schema.columns.iter().zip(values).filter(|(it, _)| it.need != Need::Derived);
        if others.any(|(column, cell)| !is_blank(cell) && !beside.contains(&column.name)) {
            return None;
        }
        let cell = |name| schema.position(name).map_or(&Value::Empty, |place| values[place]);
        let column = if is_blank(cell(kind)) { first } else { kind };
        let Value::Text(text) = cell(column) else { return None };
        let is_a_cell = match column {
            column::ORDER => OrderWord.read(cell(column), context).is_ok(),
            column::TYPE => Loosely(OneOf::<Goods>::called("")).read(cell(column), context).is_ok(),
            column::REALM => GiverName.read(cell(column), context).is_ok(),
            _ => Loosely(Listed::<VoyageId>::NAME).read(cell(column), context).is_ok(),
        };
        if is_a_cell || is_blank(cell(column)) {
            return None;
        }
        let is_set = |name| Flag.read(cell(name), context) == Ok(true);
        Some(Self {
            column,
            text: text.trim().into(),
            first_cell: if column == first || is_blank(cell(first)) {
                String::new()
            } else {
                cell(first).shown()
            },
            is_on_orders,
            repeats: is_set(column::REPEAT),
            is_skipped: is_set(column::SKIP),
            note: Prose.read(cell(column::NOTE), context).unwrap_or_default(),
        })
    }

    /// Returns whether the line is a single word, which is more likely a misspelt cell than a line.
    pub fn is_one_word(&self) -> bool {
        !self.text.contains(|sign: char| sign.is_whitespace() || sign == ':')
    }

    /// Returns whether a player's line has already been found not to be understood.
    pub fn is_marked(&self) -> bool {
        self.unmarked() != tidy(&self.text)
    }

    fn unmarked(&self) -> String {
        tidy(&tidy(&self.text).replace(NOT_UNDERSTOOD.trim_start(), ""))
    }

    /// Returns whose the line is by the row's first cell, or `None` if that is blank or names nobody.
    pub fn owner_in_cell(&self, state: &State, context: &Context) -> Option<LineOwner> {
        let cell = Value::text(self.first_cell.as_str());
        let giver = || Some(LineOwner { owner: GiverName.read(&cell, context).ok()?, voyage: None });
        if self.is_on_orders { giver() } else { voyage_called(&cell, state, context) }
    }

    /// Returns whose a line on the referee's sheet is: by the row's first cell, or else by a name and a colon that begin
    /// the line. Such a name is taken off the line.
    pub fn take_owner(&mut self, state: &State, context: &Context) -> Option<LineOwner> {
        if !self.first_cell.is_empty() {
            return self.owner_in_cell(state, context);
        }
        let (name, rest) = self.text.split_once(':')?;
        let name = Value::text(name);
        let giver = GiverName.read(&name, context).ok().map(|owner| LineOwner { owner, voyage: None });
        let owner = giver.or_else(|| voyage_called(&name, state, context))?;
        self.text = rest.trim().into();
        Some(owner)
    }

    fn fault(&self, cause: &str, cure: impl Into<Cure>) -> Fault {
        Fault::about_value(Code::UnknownWord, self.unmarked(), &format!("is not understood: {cause}"), cure)
    }

    /// Returns the fault of a line on the referee's sheet that doesn't say whose it is.
    pub fn has_no_owner(&self) -> Fault {
        let first = if self.is_on_orders { column::REALM } else { column::VOYAGE };
        let cure = format!("begin it with the {}'s name and a colon", first.to_lowercase());
        self.fault("it doesn't say whose it is", cure)
    }
}

fn voyage_called(name: &Value, state: &State, context: &Context) -> Option<LineOwner> {
    let voyage: VoyageId = Loosely(Listed::NAME).read(name, context).ok()?;
    Some(LineOwner { owner: state.voyages[voyage].corporation.into(), voyage: Some(voyage) })
}

/// Returns everything that `owner`'s player holds, or only `owner` if the referee plays it.
pub fn held_with(owner: Owner, state: &State) -> Vec<Owner> {
    match state.player_of(owner) {
        Some(player) => state.owners().filter(|&other| state.player_of(other) == Some(player)).collect(),
        None => vec![owner],
    }
}

/// A line that gives nothing, and why.
pub struct Misreading {
    pub fault: Fault,
    /// Whether the words don't seem to be meant as an order at all.
    pub is_a_remark: bool,
}

/// Reads the lines of a sheet from the top, so that a line can name a unit which an earlier row makes.
pub struct SheetLines<'a> {
    state: &'a State,
    rules: &'a Rules,
    context: &'a Context,
    /// The reader for each player's holdings, with how many of the `earlier` orders it has been told of.
    readers: HashMap<Vec<Owner>, (LineReader, usize)>,
    earlier: Vec<Instruction>,
}

impl<'a> SheetLines<'a> {
    pub fn new(state: &'a State, rules: &'a Rules, context: &'a Context) -> Self {
        Self { state, rules, context, readers: HashMap::new(), earlier: Vec::new() }
    }

    /// Notes any unit that a row of Orders makes. `giver` is whose the row is if its Realm cell doesn't say.
    pub fn pass_row(&mut self, values: &[&Value], giver: Option<Owner>) {
        let mut form = OrderRow { giver: giver.unwrap_or_default(), ..OrderRow::default() };
        let has_giver =
            ORDERS.read_into(&mut form, RowId::NEW, values, self.context).iter().all(|it| it.0 != 0);
        if (has_giver || giver.is_some())
            && [OrderKind::Recruit, OrderKind::Levy, OrderKind::Transfer].contains(&form.kind)
        {
            let known = KnownNames::default();
            let (action, _) = form.read(&OrderLexicon::new(self.context, self.rules, &|| &known));
            self.earlier.push(Instruction::Give(Order { form, action }));
        }
    }

    /// Returns the orders and purchases that a line gives for the player of `held`. `whose` must be one of theirs.
    pub fn read(
        &mut self,
        line: &TypedLine,
        held: &[Owner],
        whose: Option<LineOwner>,
    ) -> Result<Vec<Instruction>, Misreading> {
        let state = self.state;
        let new_reader = || (LineReader::new(state, self.rules, held), 0);
        let (reader, told) = self.readers.entry(held.into()).or_insert_with(new_reader);
        for earlier in &self.earlier[std::mem::replace(told, self.earlier.len())..] {
            if matches!(earlier, Instruction::Give(order) if held.contains(&order.form.giver)) {
                reader.learn_from(std::slice::from_ref(earlier));
            }
        }
        let slip = |fault| Misreading { fault, is_a_remark: false };
        let mut found = match read_for(reader, line, whose, state) {
            LineReading::Understood(_) if line.is_marked() => {
                let cure = format!("if it is to count as it now stands, delete {}", quoted(NOT_UNDERSTOOD));
                return Err(slip(line.fault("it is marked so", cure)));
            }
            LineReading::Understood(found) => found,
            LineReading::Slip(Slip { cause, offer }) => {
                let advice = if line.is_marked() {
                    marked_cure()
                } else {
                    "reword it, or type the order in its own cells".into()
                };
                let cure = match offer {
                    Some(offer) if line.is_marked() => Cure::did_you_mean(offer)
                        .then("Type that in place of the whole cell, or delete the row"),
                    Some(offer) => Cure::did_you_mean(offer),
                    None => advice.into(),
                };
                return Err(slip(line.fault(&cause, cure)));
            }
            LineReading::Remark => {
                let cure = if line.is_marked() {
                    marked_cure()
                } else {
                    "begin with an order's word; a remark goes under Note".into()
                };
                return Err(Misreading {
                    fault: line.fault("it is not an order", cure),
                    is_a_remark: !line.is_marked(),
                });
            }
        };
        if !found.iter().all(|instruction| is_for(instruction, whose)) {
            return Err(slip(line.fault("it is not for the one that its row names", "make the two agree")));
        }
        add_cells_beside(line, &mut found).map_err(slip)?;
        self.earlier.extend(found.iter().cloned());
        Ok(found)
    }
}

fn marked_cure() -> String {
    format!("reword it and delete {}, or delete the row", quoted(NOT_UNDERSTOOD))
}

/// Reads a line as it stands, and failing that with its owner's name in front or with its Note as a letter's text.
fn read_for(reader: &LineReader, line: &TypedLine, whose: Option<LineOwner>, state: &State) -> LineReading {
    let text = if line.is_marked() { line.unmarked() } else { line.text.clone() };
    let name =
        |whose: LineOwner| whose.voyage.map_or(state.name_of(whose.owner), |id| &state.voyages[id].name);
    let prefix = whose.map(|whose| format!("{}: ", in_quotes(name(whose))));
    let is_sound = |reading: &LineReading| matches!(reading, LineReading::Understood(found) if found.iter().all(|it| is_for(it, whose)));
    let is_a_letter = |reading: &LineReading| matches!(reading, LineReading::Understood(found) if found.last().is_some_and(has_a_letter));
    let plain = reader.read(&text);
    if is_sound(&plain) {
        return plain;
    }
    let mut named = prefix.iter().map(|prefix| reader.read(&format!("{prefix}{text}")));
    if line.note.is_empty() {
        return named.find(is_sound).unwrap_or(plain);
    }
    let prefixes = [""].into_iter().chain(prefix.as_deref());
    let letters = prefixes.map(|prefix| reader.read(&format!("{prefix}{text}: {}", line.note)));
    named.chain(letters.filter(is_a_letter)).find(is_sound).unwrap_or(plain)
}

fn has_a_letter(instruction: &Instruction) -> bool {
    matches!(instruction, Instruction::Give(order) if order.form.kind == OrderKind::Message)
}

/// Returns whether an instruction is for the one that the row names. A row that names a realm may still buy for its
/// player's ship, since people fill their realm's name down the column.
fn is_for(instruction: &Instruction, whose: Option<LineOwner>) -> bool {
    whose.is_none_or(|whose| match instruction {
        Instruction::Give(order) => order.form.giver == whose.owner,
        Instruction::Buy(voyage, _) => whose.voyage.is_none_or(|named| named == *voyage),
        _ => true,
    })
}

/// Gives the row's Repeat and Skip to all that its line asks for, and its Note to the first that is not a letter.
fn add_cells_beside(line: &TypedLine, found: &mut [Instruction]) -> Result<(), Fault> {
    let mut note = Some(&line.note).filter(|note| !note.is_empty());
    for instruction in found {
        let is_a_letter = has_a_letter(instruction);
        let (repeats, own_note) = match instruction {
            Instruction::Give(Order { form, .. }) => {
                form.is_skipped = line.is_skipped;
                (&mut form.repeats, &mut form.note)
            }
            Instruction::Buy(..) if line.is_skipped => {
                return Err(
                    line.fault("it is a purchase, which can't be skipped", "clear Skip, or delete the row")
                );
            }
            Instruction::Buy(_, purchase) => (&mut purchase.repeats, &mut purchase.note),
            _ => {
                return Err(
                    line.fault("it is for a mail, and gives no order", "to cancel an order, delete its row")
                );
            }
        };
        *repeats |= line.repeats;
        match note.take_if(|note| !is_a_letter || own_note.is_empty() || tidy(own_note) == tidy(note)) {
            Some(note) if is_a_letter || own_note.is_empty() => *own_note = note.clone(),
            Some(note) => *own_note = format!("{own_note}\n{note}").into(),
            None => {}
        }
    }
    match note {
        Some(_) => {
            Err(line.fault("it has a letter, and so has its Note", "put the whole letter in one of the two"))
        }
        None => Ok(()),
    }
}
