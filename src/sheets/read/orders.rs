//! What each order needs of its row's cells.

use crate::base::{Hex, Name, RealmId, RowId, Stock, Word, normalise};
use crate::fault::{Code, Fault, suggest};
use crate::grid::{Value};
use crate::rules::{Consequences, Rules, Stance};
use crate::schema::codecs::{Codec, HexOnMap, Label, Listed, OneOf, Outcomes, Read};
use crate::state::{Action, OrderForm, OrderKind, Quota};
use super::reader::{Reader};

/// None if the row has a fault, which is reported.
pub fn action(reader: &mut Reader, form: &OrderForm, rules: &Rules) -> Option<Action> {
    use OrderKind::*;
    let mut cells = Cells { reader, form, unused: vec!["Hex", "Amount", "Unit", "Detail"] };
    let c = &mut cells;
    // Every cell is asked for before any `?`, so that one run lists all the row's faults.
    let action = match form.kind {
        Assign => c
            .hex()
            .zip(c.quota("a number of families, or \"all\""))
            .map(|(hex, workers)| Action::Assign { hex, workers }),
        Invest => Some(Action::Invest { lots: c.amount().unwrap_or(Quota::Number(1)) }),
        Gain => c.hex().zip(Some(c.all_if_blank())).map(|(hex, families)| Action::Gain { hex, families }),
        Lose => c.hex().zip(Some(c.all_if_blank())).map(|(hex, families)| Action::Lose { hex, families }),
        Boon => c.hex().map(|hex| Action::Boon { hex }),
        Explore => {
            let (hex, unit, men, stance) =
                (c.hex(), c.unit(), c.all_if_blank(), c.detail(OneOf::called("a stance")));
            Some(Action::Explore { hex: hex?, unit: unit?, men, stance: stance.unwrap_or(Stance::Passive) })
        }
        Survey => c.hex().map(|hex| Action::Survey { hex }),
        HireExplorer => c.hex().map(|hex| Action::HireExplorer { hex }),
        Attack => {
            let (hex, unit, men, feature) = (c.hex(), c.unit(), c.all_if_blank(), c.detail(Label::FREE));
            Some(Action::Attack { hex: hex?, unit: unit?, men, feature })
        }
        Claim => {
            let (hex, families, from) = (c.hex(), c.number("how many families go"), c.detail(HexOnMap));
            Some(Action::Claim { hex: hex?, families: families?, from })
        }
        Build => c
            .hex()
            .zip(c.needed_detail(Listed::NAME, "a type from the Building types sheet"))
            .map(|(hex, building)| Action::Build { hex, building }),
        Research => {
            let (gold, field) = (
                c.number("how much gold"),
                c.needed_detail(OneOf::called("a field"), "Offence, Defence, Society or Magic"),
            );
            Some(Action::Research { field: field?, gold: gold? })
        }
        Recruit => {
            let (hex, unit, men, troops) =
                (c.hex(), c.unit(), c.number("how many men"), c.detail(Listed::NAME));
            Some(Action::Recruit {
                hex: hex?,
                unit: unit?,
                men: men?,
                troops: troops.unwrap_or(rules.infantry),
            })
        }
        Levy => {
            let (hex, unit, men) = (c.hex(), c.unit(), c.number("how many men"));
            Some(Action::Levy { hex: hex?, unit: unit?, men: men? })
        }
        Disband => c.unit().zip(Some(c.all_if_blank())).map(|(unit, men)| Action::Disband { unit, men }),
        Resolve => {
            let gold = if form.amount.is_some() { c.number("how much gold") } else { Some(0) };
            c.uses("Unit");
            Some(Action::Resolve { event: c.detail(Label::FREE), gold: gold?, unit: form.unit.clone() })
        }
        Send => c.number("how much").zip(c.shipment()).map(|(amount, (stock, to))| Action::Send {
            stock,
            amount,
            to,
        }),
        Adventure => Some(Action::Adventure),
        Ruling => {
            c.uses("Hex");
            Some(Action::Ruling { consequences: c.detail::<Consequences>(Outcomes).unwrap_or_default() })
        }
    };
    let unused = cells.unused;
    warn_of_ignored(reader, form.row, form.kind.word(), &unused);
    action
}

pub fn warn_of_ignored(reader: &mut Reader, row: RowId, what: &str, columns: &[&str]) {
    for column in columns {
        if reader.is_sound(row) && !reader.value(row, column).is_blank() {
            let cause = format!("{what} takes no {column}, so this is ignored");
            reader.warn(
                row,
                column,
                Fault::new(Code::IgnoredCell, cause, "clear the cell, or move it to Note"),
            );
        }
    }
}

struct Cells<'a> {
    reader: &'a mut Reader,
    form: &'a OrderForm,
    unused: Vec<&'static str>,
}

impl Cells<'_> {
    fn uses(&mut self, column: &str) {
        self.unused.retain(|unused| *unused != column);
    }

    fn needed<T>(&mut self, column: &'static str, value: Option<T>, what: &str) -> Option<T> {
        self.uses(column);
        if value.is_none() {
            let article = if column == "Amount" { "an" } else { "a" };
            let cause = format!("{} needs {article} {column}", self.form.kind);
            self.reader.fault(
                self.form.row,
                column,
                Fault::new(Code::BlankCell, cause, format!("under {column}, type {what}")),
            );
        }
        value
    }

    fn hex(&mut self) -> Option<Hex> {
        self.needed("Hex", self.form.hex, "the hex's number")
    }

    fn unit(&mut self) -> Option<Name> {
        self.needed("Unit", self.form.unit.clone(), "the unit's name")
    }

    fn amount(&mut self) -> Option<Quota> {
        self.uses("Amount");
        self.form.amount
    }

    fn all_if_blank(&mut self) -> Quota {
        self.amount().unwrap_or(Quota::All)
    }

    fn quota(&mut self, what: &str) -> Option<Quota> {
        self.needed("Amount", self.form.amount, what)
    }

    fn number(&mut self, what: &str) -> Option<i64> {
        match self.quota(what)? {
            Quota::Number(number) => Some(number),
            Quota::All => self.or_report(
                "Amount",
                Err(Fault::new(
                    Code::NotANumber,
                    format!("{} can't take \"all\"", self.form.kind),
                    format!("type {what}"),
                )),
            ),
        }
    }

    fn or_report<T>(&mut self, column: &'static str, read: Read<T>) -> Option<T> {
        read.map_err(|fault| self.reader.fault(self.form.row, column, fault)).ok()
    }

    fn detail<T>(&mut self, codec: impl Codec<Item = T>) -> Option<T> {
        self.uses("Detail");
        let typed = Some(Value::text(self.form.detail.clone())).filter(|typed| !typed.is_blank())?;
        self.or_report("Detail", codec.read(&typed, &self.reader.context))
    }

    fn needed_detail<T>(&mut self, codec: impl Codec<Item = T>, what: &str) -> Option<T> {
        let detail = self.detail(codec);
        self.needed("Detail", detail, what)
    }

    /// "gold to Avalon".
    fn shipment(&mut self) -> Option<(Stock, RealmId)> {
        const GOODS: [&str; 3] = ["gold", "subsistence", "resource"];
        let typed = self.needed_detail(Label::FREE, "what goes where, like \"gold to Avalon\"")?;
        let mut words = typed.as_str().splitn(3, ' ');
        let read = match (words.next(), words.next().map(normalise).as_deref(), words.next()) {
            (Some(goods), Some("to"), Some(realm)) => {
                match Stock::parse(goods).filter(|&stock| stock != Stock::Families) {
                    Some(stock) => self.reader.context.find(realm).map(|to| (stock, to)),
                    None => {
                        Err(Fault::of(Code::UnknownWord, goods, "can't be sent", suggest(goods, &GOODS, "")))
                    }
                }
            }
            _ => {
                let cure = "write it like \"gold to Avalon\", and put how much under Amount";
                Err(Fault::of(Code::UnknownWord, &typed, "doesn't say what goes where", cure))
            }
        };
        self.or_report("Detail", read)
    }
}
