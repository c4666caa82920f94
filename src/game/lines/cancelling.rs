//! Reads a line that ends an order, such as "Stop investing" or "Cancel the mill", and finds the orders that it means.

use serde::{Deserialize, Serialize};

use super::word_tables::BUY;
use crate::base::{Name, Word, loose_key, normalise};
use crate::game::knowledge::Mentions;
use crate::game::rules::Rules;
use crate::game::state::{Goods, Purchase, Quantity, State, Voyage};
use crate::game::turn::orders::common::{Meaning, Piece, Sense, Verb, VerbForm, WordRole};
use crate::game::turn::{Order, OrderKind};

/// Describes the orders that a line ends. The archive stores it, so a field may be added but never changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cancellation {
    /// The kinds of order that the line's verb can mean, by their names. If there are none, any kind will do.
    pub orders: Vec<String>,
    /// Each thing that the line names, as every name that it can stand for. An order must have them all in its cells.
    pub mentions: Vec<Vec<String>>,
    /// Whether the line ends every order that fits it. If not, exactly one must fit.
    pub is_for_all: bool,
    /// Whether the line began with "don't". Such a line ends nothing, but is a slip if some order fits it.
    pub is_only_a_wish: bool,
    /// Whether a standing order is only to be left out this month, as in "Skip investing".
    #[serde(default)]
    pub is_for_this_month: bool,
}

impl Cancellation {
    /// Reads the pieces that follow the word for cancelling. Returns `None` if any is not understood.
    pub(super) fn read(verb: &Verb, pieces: &[Piece]) -> Option<Self> {
        const IDLE_TERMS: [&str; 6] = ["order", "orders", "men", "families", "lots", "that"];
        let is_for_now = |piece: &Piece| {
            ["thismonth", "thisturn", "thistime", "fornow"].iter().any(|it| piece.key.contains(it))
        };
        let is_for_this_month = verb.adds == "skipping" || pieces.iter().any(is_for_now);
        let mut found = Self { is_for_this_month, ..Self::default() };
        for piece in pieces {
            let goods =
                Goods::ALL.iter().map(|goods| goods.word()).find(|goods| piece.is_term(&loose_key(goods)));
            let names: Vec<String> =
                piece.senses.iter().filter_map(name_in_cells).chain(goods.map(String::from)).collect();
            if piece.key == "and" {
                return None;
            } else if piece.is_term("all") {
                found.is_for_all = true;
            } else if piece.is_idle()
                || piece.is(WordRole::Standing)
                || goods.is_none() && IDLE_TERMS.iter().any(|it| piece.is_term(it))
            {
                continue;
            } else if found.orders.is_empty() && piece.verbs().next().is_some() {
                found.orders = piece.verbs().map(|verb| verb.order.to_string()).collect();
                // "Stop assigning" ends Assign best too.
                if found.orders.iter().any(|order| order == OrderKind::Assign.word()) {
                    found.orders.push(OrderKind::AssignBest.word().into());
                }
                found.is_for_all |= piece.verbs().any(|verb| verb.form == VerbForm::Continuous);
            } else if !names.is_empty() {
                found.mentions.push(names);
            } else if piece.verbs().next().is_none() {
                return None;
            }
        }
        // "Stop the wolves" asks for something to be done about them.
        let is_a_danger = |meaning: &Meaning| matches!(meaning, Meaning::Event(_) | Meaning::Feature(..));
        let is_unclear = verb.adds == "stopping" && pieces.iter().flat_map(Piece::meanings).any(is_a_danger);
        (!found.orders.is_empty() || !found.mentions.is_empty() && !is_unclear).then_some(found)
    }

    /// Returns a test of whether the line means an order or a purchase.
    pub fn matcher(&self) -> impl Fn(&CancelTarget) -> bool {
        let orders: Vec<Name> = self.orders.iter().map(|order| Name::new(order)).collect();
        let spaced = |names: &Vec<String>| names.iter().map(|name| spaced_words(name)).collect();
        let mentions: Vec<Vec<String>> = self.mentions.iter().map(spaced).collect();
        move |CancelTarget { order, cells }| {
            (orders.is_empty() || orders.contains(order))
                && mentions.iter().all(|names| names.iter().any(|name| cells.contains(name)))
        }
    }
}

/// An order or a purchase, as the words by which a [`Cancellation`] can name it.
pub struct CancelTarget {
    order: Name,
    cells: String,
}

/// Returns the words with a space on either side of each, so that a search finds only whole words.
fn spaced_words(text: &str) -> String {
    format!(" {} ", normalise(&text.replace([':', ','], " ")))
}

impl CancelTarget {
    fn new(order: &str, cells: &[String]) -> Self {
        Self { order: Name::new(order), cells: spaced_words(&cells.join(" | ")) }
    }

    pub fn of_order(order: &Order, state: &State, rules: &Rules) -> Self {
        let form = Order::from_action(order.form.giver, order.action.clone(), state, rules).form;
        let mut cells = vec![state.name_of(form.giver).to_string(), form.filled.detail.to_string()];
        cells.extend(form.filled.hex.map(|hex| state.grid.label(hex)));
        cells.extend(form.filled.amount.map(|amount| amount.to_string()));
        cells.extend(form.filled.unit.as_ref().map(Name::to_string));
        // The line may know another realm only by its player's name.
        let mut mentioned = Mentions::default();
        order.mention(&mut mentioned);
        let players = mentioned.realms.iter().filter_map(|&it| state.player_of(it.into()));
        cells
            .extend(players.chain(mentioned.strangers.iter().map(|(_, player)| player)).map(Name::to_string));
        Self::new(&form.word(), &cells)
    }

    pub fn of_purchase(voyage: &Voyage, line: &Purchase, rules: &Rules) -> Self {
        let mut cells =
            vec![voyage.name.to_string(), line.goods.word().into(), line.specifications.to_string()];
        cells.extend(line.item.as_ref().map(Name::to_string));
        cells.extend(line.quality.map(|quality| rules.modifiers.band(quality).quality.to_string()));
        cells.push(match line.quantity {
            Quantity::Number(number) => number.to_string(),
            Quantity::Size(size) => rules.modifiers.band(size).size.to_string(),
        });
        Self::new(BUY, &cells)
    }
}

impl std::fmt::Display for Cancellation {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(if self.is_for_this_month { "Skip" } else { "Cancel" })?;
        let names = self.mentions.iter().filter_map(|names| names.first());
        self.orders.first().into_iter().chain(names).try_for_each(|name| write!(f, " {name}"))
    }
}

fn name_in_cells(sense: &Sense) -> Option<String> {
    match sense.meaning {
        Meaning::Verb(_) | Meaning::Link(_) | Meaning::Role(_) => None,
        _ => Some(sense.name.to_string()),
    }
}
