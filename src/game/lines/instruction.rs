//! These types hold the result of reading a line, which is some instructions, a slip or a remark.

use serde::{Deserialize, Serialize};

use super::cancelling::Cancellation;
use crate::base::{Name, Owner, VoyageId, Word, normalise};
use crate::game::rules::{Quality, Rules};
use crate::game::state::{Goods, Purchase, State};
use crate::game::turn::orders::common::{OrderCell, Quota};
use crate::game::turn::{Order, OrderKind};

#[derive(Clone, Debug)]
pub enum LineReading {
    /// All of the line is understood. It gives at least one instruction.
    Understood(Vec<Instruction>),
    Slip(Slip),
    /// The line is not about orders, and is for the referee to read.
    Remark,
}

/// One thing that a line asks for. Its ids are those of the campaign.
#[derive(Clone, Debug)]
pub enum Instruction {
    Give(Order),
    Buy(VoyageId, Purchase),
    Cancel(Cancellation),
    /// All that the player has sent this month is dropped.
    StartAgain,
    /// The player has answered, and changes nothing.
    NoOrders,
    /// The player has written "ok" or "done".
    Done,
}

impl Instruction {
    /// Returns whether the instruction surely gives, ends or drops some order or purchase.
    pub fn changes_orders(&self) -> bool {
        match self {
            Self::Give(_) | Self::Buy(..) | Self::StartAgain => true,
            Self::Cancel(cancellation) => !cancellation.is_only_a_wish,
            Self::NoOrders | Self::Done => false,
        }
    }
}

/// A line that seems to be meant as an order, and that is not carried out (O5). The archive stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slip {
    /// What is wrong, as a sentence that begins with "it", in lower case and with no full stop.
    pub cause: String,
    /// The line that was probably meant.
    pub offer: Option<String>,
}

/// What an order or a purchase is for. Of two with one subject, the later takes the place of the earlier.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum OrderSubject {
    Order(Owner, Vec<String>),
    Purchase(VoyageId, Goods, Option<Name>, Quality, Option<Name>),
}

impl OrderSubject {
    /// Returns an order's subject. A letter's text is part of it, so only the very same letter counts once.
    pub fn of_order(order: &Order, state: &State, rules: &Rules) -> Self {
        let mut action = order.action.clone();
        action.keep_only_subject();
        let form = Order::from_action(order.form.giver, action, state, rules).form;
        let cell = |cell: &OrderCell| match cell {
            OrderCell::Hex => form.filled.hex.map(|hex| state.grid.label(hex)).unwrap_or_default(),
            OrderCell::Amount => form.filled.amount.as_ref().map(Quota::to_string).unwrap_or_default(),
            OrderCell::Unit => form.filled.unit.as_ref().map(|unit| unit.key().into()).unwrap_or_default(),
            OrderCell::Detail => normalise(&form.filled.detail),
        };
        let mut cells: Vec<String> = form.kind.info().subject.iter().map(cell).collect();
        cells.extend([form.kind.word().into(), form.own_name.key().into()]);
        // In a player's own world, every realm that they have not met has the same blank name.
        let nameless =
            order.form.stranger.as_ref().filter(|(realm, _)| state.realms[*realm].name.key().is_empty());
        cells.extend(nameless.map(|(_, player)| player.key().into()));
        if form.kind == OrderKind::Message || !form.own_name.key().is_empty() {
            cells.push(normalise(&order.form.note));
        }
        Self::Order(form.giver, cells)
    }

    pub fn of_purchase(voyage: VoyageId, line: &Purchase, rules: &Rules) -> Self {
        let quality = line.quality.unwrap_or(rules.modifiers.usual());
        Self::Purchase(voyage, line.goods, line.item.clone(), quality, line.if_failed.clone())
    }
}
