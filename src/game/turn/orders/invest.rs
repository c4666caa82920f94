//! The Invest order (N1) spends Subsistence to draw families, who come in the Growth phase.

use super::common::Slot::Or;
use super::common::{
    Applies, Clause, Clerk, CommonRefusal, Fee, LineSpeller, Measure, OrderCells, OrderInfo, OrderResult,
    OrderRule, Payer, Per, Quota, Tariff, most_lots,
};
use crate::base::{Exact, Hundredths, RealmId, Stock, count, thousands};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::Settings;
use crate::game::turn::log::{LogContext, Refusal, amount_of};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Invest {
    pub lots: Quota,
}

impl OrderRule for Invest {
    const INFO: OrderInfo = OrderInfo { subject: &[], ..OrderInfo::new("Invest") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.quota(Or(&mut self.lots, Quota::Number(1)), Measure::new("lots", &["lots", "lot"]));
    }

    fn read_line(clause: &mut Clause) -> Self {
        let lots = clause.quota(&["lots"]);
        Self { lots: clause.need(lots, "how many lots", Some(Quota::Number(1))) }
    }

    fn spell_line(&self, _: &LineSpeller) -> String {
        format!("Invest {}", self.lots)
    }

    fn guide(settings: &Settings) -> String {
        let dice = settings.investment_dice;
        let limit = settings
            .lots_per_hex
            .map(|lots| format!(" A month takes at most {lots} for each hex that you control."));
        format!(
            "Each lot brings {dice} families, who settle where the Resource value is highest.{}",
            limit.unwrap_or_default()
        )
    }

    /// The lots are cut down to those that the realm's land can take and its Subsistence can pay for.
    fn fee(&self, payer: &impl Payer) -> Fee {
        let each = payer.rules().settings.investment_cost;
        let lots = self.lots.at_most(payer.lots_left().min(payer.in_hand().subsistence / each));
        Fee::new(Per::Lot, lots).plus(Hundredths::whole(each), Stock::Subsistence)
    }

    fn tariffs(known: &KnownWorld) -> Vec<Tariff> {
        let fee = Self::default().fee(&known.rules);
        let row = |&realm: &RealmId| Tariff {
            limit: most_lots(realm, &known.state, &known.rules.settings),
            ..Tariff::new(Applies::ToRealm(known.state.realms[realm].name.clone()), &fee, &known.rules)
        };
        known.realms.iter().map(row).collect()
    }

    fn is_open(known: &KnownWorld) -> bool {
        known.realms.iter().any(|&realm| known.state.controlled(realm).next().is_some())
    }

    fn other_costs(_: &Settings) -> String {
        "More families need more food and more Defence.".into()
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        let fee = self.fee(clerk);
        let lots = fee.amount;
        let each = Exact::from(fee.each().subsistence).floor();
        let allowed = clerk.lots_left();
        let earlier: i64 = clerk.agenda().investments.iter().map(|&(_, lots)| lots).sum();
        let wants_any = self.lots != Quota::Number(0);
        if clerk.turn.state.controlled(clerk.giver).next().is_none() {
            return Err(InvestRefusal::NoHexes.into());
        } else if wants_any
            && allowed == 0
            && let Some(most) = most_lots(clerk.giver, clerk.turn.state, clerk.settings())
        {
            return Err(InvestRefusal::AtItsLimit(most).into());
        } else if wants_any && lots == 0 {
            let in_hand = clerk.in_hand().subsistence;
            return Err(CommonRefusal::CannotPay { stock: Stock::Subsistence, cost: each, in_hand }.into());
        } else if earlier + lots > MOST_LOTS {
            return Err(InvestRefusal::TooManyLots.into());
        }
        clerk.charge(self)?;
        let source = clerk.at.source;
        clerk.agenda().investments.push((source, lots));
        let asked = self.lots.or_all(lots);
        clerk.confirm_in_log(move |cx| {
            let short = if lots >= asked {
                String::new()
            } else if lots == allowed {
                format!(", all that its land can take of the {} ordered", thousands(asked))
            } else {
                format!(", all it can pay for of the {} ordered", thousands(asked))
            };
            let cost = amount_of(lots * each, Stock::Subsistence);
            let lots = count(lots, "lot", "lots");
            format!("{} invests {cost} to draw new families: {lots} at {each}{short}.", cx.who())
        });
        Ok(())
    }
}

/// The most lots that a realm can buy in a month. There is a limit because each lot takes a roll and a Log row.
const MOST_LOTS: i64 = 10_000;

#[derive(Debug)]
enum InvestRefusal {
    NoHexes,
    AtItsLimit(i64),
    TooManyLots,
}

impl Refusal for InvestRefusal {
    fn tell(&self, cx: &LogContext) -> String {
        match self {
            Self::NoHexes => format!("{} controls no hex", cx.who()),
            Self::AtItsLimit(0) => format!("{} has no room for more families", cx.who()),
            Self::AtItsLimit(most) => {
                format!("the land of {} takes only {} this month", cx.who(), count(*most, "lot", "lots"))
            }
            Self::TooManyLots => format!("a realm can buy at most {} lots in a month", thousands(MOST_LOTS)),
        }
    }

    fn cure(&self) -> &'static str {
        match self {
            Self::NoHexes | Self::AtItsLimit(_) => "remove the order",
            Self::TooManyLots => "ask for a smaller number",
        }
    }

    fn is_shortage(&self) -> bool {
        matches!(self, Self::AtItsLimit(_))
    }
}
