//! What each order does, needs and costs, for a player who has never seen the rules.

use crate::base::{Text, Word, count, thousands};
use crate::rules::{Settings};
use crate::state::{OrderKind};

#[derive(Clone, Debug, Default)]
pub struct Advice {
    pub order: OrderKind,
    pub does: Text,
    pub needs: Text,
    pub cost: Text,
}

pub fn guide(settings: &Settings) -> impl Iterator<Item = Advice> {
    OrderKind::ALL.iter().filter_map(|&order| advice(order, settings))
}

/// The fixed prices, in one line.
pub fn prices(s: &Settings) -> String {
    let [invest, survey, explorer, claim] =
        [s.investment_cost, s.surveyor_cost, s.explorer_cost, s.claim_cost].map(thousands);
    format!(
        "Prices: Invest {invest} Subsistence a lot, Survey {survey} gold, Hire explorer {explorer} gold, \
         Claim {claim} gold. Building types and Troop types have the rest."
    )
}

fn advice(order: OrderKind, s: &Settings) -> Option<Advice> {
    use OrderKind::*;
    let free = || "Free.".to_owned();
    let gold = |price| format!("{} gold.", thousands(price));
    let in_range = format!("within {} of your land", count(s.expedition_range, "hex", "hexes"));
    let party = format!("at least {}; blank is all", thousands(s.smallest_party));
    let (does, needs, cost): (String, String, String) = match order {
        Assign => (
            format!(
                "Sets how many of a hex's families gather Resource. The rest farm. Each family eats {} \
                 Subsistence a month and pays {} gold, whatever it works at.",
                s.subsistence_per_family, s.tax_per_family
            ),
            "Hex: yours. Amount: families, or all.".into(),
            free(),
        ),
        Invest => (
            format!("Each lot brings {} families, who settle where the Resource value is highest.", s.investment_dice),
            "Amount: lots (blank is 1).".into(),
            format!("{} Subsistence a lot.", thousands(s.investment_cost)),
        ),
        Gain => (
            "Says where this month's Growth goes. What you don't place is set against the Decline, and the rest \
             is shared out."
                .into(),
            "Hex: yours. Amount: families (blank is all).".into(),
            free(),
        ),
        Lose => (
            "Says where this month's Decline falls.".into(),
            "Hex: yours. Amount: families (blank is all).".into(),
            free(),
        ),
        Boon => (
            format!(
                "A Loyal hex gives {} times its gold, Subsistence and Resource this month. It is then only Stable, \
                 and takes {} to be Loyal again.",
                s.boon_multiplier,
                count(s.months_to_loyalty, "good month", "good months")
            ),
            "Hex: a Loyal one of yours.".into(),
            free(),
        ),
        Explore => (
            format!(
                "Men search a hex {in_range} for features, and don't guard home meanwhile. Passive avoids the \
                 locals, Diplomatic talks to them and Aggressive attacks hostile ones. A leader may have other ideas."
            ),
            format!("Hex. Unit. Amount: men ({party}). Detail: a stance (blank is Passive)."),
            free(),
        ),
        Survey => (
            format!(
                "A surveyor reports the Subsistence and Resource values of a hex {in_range}, which you can then \
                 Claim. If he meets a threat, the survey and the fee are lost."
            ),
            "Hex.".into(),
            gold(s.surveyor_cost),
        ),
        HireExplorer => (
            format!(
                "An explorer surveys a hex {in_range} and finds every feature. He may clear a threat, never come \
                 back, or make his report up."
            ),
            "Hex.".into(),
            gold(s.explorer_cost),
        ),
        Attack => (
            format!(
                "Fights a feature that you have located {in_range}, or retakes a Rebellious hex of yours. Units \
                 sent against one target fight as one."
            ),
            format!("Hex. Unit. Amount: men ({party}). Detail: the feature (blank for rebels)."),
            free(),
        ),
        Claim => (
            format!(
                "Families settle an unowned, surveyed hex next to yours, with no threat that you know of. A realm \
                 holds at most {}.",
                count(s.hexes_per_realm, "hex", "hexes")
            ),
            format!(
                "Hex. Amount: families (at least {}). Detail: the hex they leave (blank is the capital).",
                thousands(s.families_to_claim)
            ),
            gold(s.claim_cost),
        ),
        Build => (
            "Begins a building. A hex has at most one of each type.".into(),
            "Hex: yours. Detail: the building.".into(),
            "See Building types.".into(),
        ),
        Research => (
            "Funds a topic in a field. You learn what it is, and gain by it, when it is discovered. Nobody knows \
             the price, but more gold makes it likelier."
                .into(),
            "Amount: gold. Detail: the field.".into(),
            "The gold you name.".into(),
        ),
        Recruit => (
            format!(
                "Raises paid troops. To keep bandits away, a realm needs Defence of {} of its families, from \
                 buildings and from troops at home.",
                s.defence_needed
            ),
            "Hex: yours. Amount: men. Unit: a new name, or one to add to. Detail: the type (blank is Infantry).".into(),
            "See Troop types, and upkeep monthly.".into(),
        ),
        Levy => (
            format!(
                "Calls out peasants for an errand, {} to a family. After {} the hex resents it. Up to {} to a \
                 family is an Emergency levy, which it resents at once.",
                s.levy_per_family,
                count(s.safe_levy_months, "month", "months"),
                s.emergency_levy_per_family
            ),
            "Hex: yours. Amount: men. Unit: a new name.".into(),
            free(),
        ),
        Disband => ("Sends men home.".into(), "Unit. Amount: men (blank is all).".into(), free()),
        Resolve => (
            format!(
                "Answers an event from your Report, adding {} to its d20. Each {} gold adds 1 more, and a unit \
                 adds {}. Say what you do under Note.",
                s.answer_bonus, s.gold_per_point, s.troops_bonus
            ),
            "Detail: the event (blank is all). With one event, if you like: Amount of gold, a Unit.".into(),
            "The gold you name, if any.".into(),
        ),
        Send => (
            "Gives gold to any realm, or Subsistence or Resource to a neighbour. It arrives after all orders.".into(),
            "Amount. Detail: what and to whom, like \"gold to REALM\".".into(),
            "What you send.".into(),
        ),
        Adventure => (
            "The ruler rides out in search of fortune. It takes the whole turn: all other orders but Gain and Lose \
             are refused."
                .into(),
            "Nothing more.".into(),
            "Your other orders.".into(),
        ),
        Ruling => return None,
    };
    Some(Advice { order, does: does.into(), needs: needs.into(), cost: cost.into() })
}
