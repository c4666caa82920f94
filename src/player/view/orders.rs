//! The orders that a player can give, both built-in and from Order types (K1), as the player's form describes them.

use super::hints;
use crate::base::{Name, OrderTypeId, Text, Word, capitalised};
use crate::game::campaign::{CampaignData, GamePart, Player};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::{OrderType, Rules};
use crate::game::turn::orders::common::{CellPrompt, OrderCell, Tariff};
use crate::game::turn::orders::own::{self, Own};
use crate::game::turn::{Action, OrderKind, times};

pub struct OpenOrder {
    pub kind: OrderKind,
    /// The order's name, as it is typed under Order.
    pub word: Name,
    /// Whether the player has any use for the order this month.
    pub is_offered: bool,
    pub does: Text,
    /// The cells that the order takes, in words like "Hex: yours. Unit. Amount: men."
    pub needs: Text,
    pub cost: Text,
    /// What the order costs beyond its price, such as upkeep.
    pub other_costs: Text,
    /// The entries of the dropdown for the order's Detail.
    pub details: Vec<String>,
    pub tariffs: Vec<Tariff>,
}

impl OpenOrder {
    /// Lists every order that the player's realms or corporations can ever give. The true rules only supply hints.
    pub(super) fn all(player: &Player, known: &KnownWorld, campaign: &CampaignData) -> Vec<Self> {
        let rules = &campaign.rules;
        let is_open =
            |&id: &OrderTypeId| !player.realms.is_empty() && known.rules.order_types[id].limit() > 0;
        let own = known.rules.order_types.ids().filter(is_open);
        let mut usual = player.open_orders();
        usual.retain(|kind| known.rules.settings.war || !kind.is_of_war());
        usual.retain(|kind| !known.rules.levels.is_empty() || !kind.info().is_of_treasure);
        usual.retain(|&kind| {
            campaign.plays(GamePart::Colonies) || !kind.info().is_of_treasure && kind != OrderKind::Route
        });
        let usual = usual.into_iter().map(|kind| Self::new(kind.blank(), known));
        usual.chain(own.map(|id| Self::own(id, known, rules))).collect()
    }

    /// Lists the orders that only the referee gives. They have no tariffs, since there is no telling what one will do.
    pub(super) fn referees(known: &KnownWorld) -> impl Iterator<Item = Self> {
        let kinds = OrderKind::ALL.iter().filter(|kind| kind.is_referees());
        kinds.map(|kind| Self { tariffs: Vec::new(), ..Self::new(kind.blank(), known) })
    }

    fn new(blank: Action, known: &KnownWorld) -> Self {
        let kind = blank.kind();
        let settings = &known.rules.settings;
        let asks = blank.cell_prompts(settings);
        let has_land = known.realms.iter().any(|&realm| !known.state.realms[realm].hexes.is_empty());
        let cell = |CellPrompt { cell, help, .. }: &CellPrompt| {
            if help.is_empty() { format!("{cell}.") } else { format!("{cell}: {help}.") }
        };
        let cells: Vec<String> = asks.iter().map(cell).collect();
        let takes_a_hex = asks.iter().any(|asked| asked.cell == OrderCell::Hex);
        let needs_land = takes_a_hex && !kind.is_of_war() && !kind.precedes_sailing();
        let aside = kind.guide_note(known).map(|aside| format!(" {aside}")).unwrap_or_default();
        let dropdown = asks.iter().find_map(|asked| asked.offers);
        Self {
            kind,
            word: Name::new(kind.word()),
            is_offered: kind.is_open(known) && (has_land || !needs_land),
            does: (kind.guide(settings) + &aside).into(),
            needs: if cells.is_empty() { "Nothing more.".into() } else { cells.join(" ").into() },
            cost: format!("{}.", kind.price_in_words(&known.rules)).into(),
            other_costs: kind.other_costs(settings).into(),
            details: dropdown.map(|list| list(known)).unwrap_or_default(),
            tariffs: kind.tariffs(known),
        }
    }

    fn own(id: OrderTypeId, known: &KnownWorld, rules: &Rules) -> Self {
        let kind = &known.rules.order_types[id];
        let usual = Self::new(Own::new(id, &known.rules).into(), known);
        let difficulty = if rules.settings.hints { rules.order_types[id].difficulty } else { None };
        let ending = how_it_ends(kind, difficulty.map(hints::difficulty), known.rules.settings.troops_bonus);
        let description = if kind.description.is_empty() { &usual.does } else { &kind.description };
        let stop = if description.ends_with(char::is_alphanumeric) { "." } else { "" };
        let needs = if kind.only_if.is_empty() {
            String::new()
        } else {
            format!(" It needs {}.", kind.only_if.needs())
        };
        let bill = own::fee(kind, 1).bill(&known.rules);
        let price = if bill.is_free() { "Free".into() } else { bill.in_words() };
        let note = if kind.referee_decides { " Note: what you mean to do." } else { "" };
        Self {
            word: kind.name.clone(),
            is_offered: usual.is_offered && known.could_meet(&kind.only_if, kind.reach),
            does: format!("{description}{stop}{needs} {ending}").trim_end().into(),
            needs: format!("{}{note}", usual.needs).into(),
            cost: format!("{price}, at most {} a month.", times(kind.limit())).into(),
            tariffs: vec![Own::tariff(kind, &known.rules)],
            ..usual
        }
    }
}

fn how_it_ends(kind: &OrderType, hint: Option<&str>, troops_bonus: i64) -> String {
    if kind.referee_decides {
        "The referee decides what comes of it.".into()
    } else if kind.is_rolled() {
        let looks = hint.map(|hint| format!(" It looks {hint}.")).unwrap_or_default();
        format!("It is rolled for as an answered event is, and a unit adds {troops_bonus}.{looks}")
    } else if kind.endings.if_good.is_empty() {
        String::new()
    } else {
        capitalised(&format!("each time, at once: {}.", kind.endings.if_good.words().trim_end_matches('.')))
    }
}
