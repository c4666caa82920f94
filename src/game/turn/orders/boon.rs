//! The Boon order (M2) has a Loyal hex give several months' output at once.

use super::common::Slot::Needed;
use super::common::{
    Clause, Clerk, LineSpeller, Link, OrderCell, OrderCells, OrderInfo, OrderResult, OrderRule,
};
use crate::base::{Hex, Morale, RealmId, count};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::Settings;
use crate::game::turn::log::{LogContext, Refusal};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Boon {
    pub hex: Hex,
}

impl OrderRule for Boon {
    const INFO: OrderInfo = OrderInfo { subject: &[OrderCell::Hex], ..OrderInfo::new("Boon") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.hex(Needed(&mut self.hex), "a Loyal one of yours");
    }

    fn read_line(clause: &mut Clause) -> Self {
        Self { hex: clause.own_hex(&[Link::At, Link::From, Link::For, Link::Bare]) }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        format!("Boon at {}", speller.hex(self.hex))
    }

    fn guide(settings: &Settings) -> String {
        format!(
            "A Loyal hex gives {} times its gold, Subsistence and Resource this month. It is then only Stable, \
             and takes {} to be Loyal again.",
            settings.boon_multiplier,
            count(settings.months_to_loyalty, "good month", "good months")
        )
    }

    fn is_open(known: &KnownWorld) -> bool {
        known.realms.iter().any(|&realm| known.state.hexes_with_morale(realm, Morale::Loyal) > 0)
    }

    fn other_costs(_: &Settings) -> String {
        "The hex is no longer Loyal.".into()
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        clerk.need_own(self.hex)?;
        let land = &mut clerk.turn.state.map[self.hex];
        if let Some(morale) = land.morale.filter(|&morale| morale != Morale::Loyal) {
            return Err(NotLoyal(self.hex, morale).into());
        }
        land.morale = Some(Morale::Stable);
        land.good_months = 0;
        let marks = clerk.turn.mark(self.hex);
        marks.gave_boon = true;
        marks.is_blemished = true;
        clerk.confirm(|cx| {
            let times = cx.rules.settings.boon_multiplier;
            format!(
                "{} calls in a boon from {}, which gives {times} times its output this month and is now \
                 Stable.",
                cx.who(),
                cx.here()
            )
        });
        Ok(())
    }
}

#[derive(Debug)]
struct NotLoyal(Hex, Morale);

impl Refusal for NotLoyal {
    fn tell(&self, cx: &LogContext) -> String {
        format!("only a Loyal hex grants a boon, and {} is {}", cx.hex(self.0), self.1)
    }

    fn cure(&self) -> &'static str {
        "choose another hex"
    }
}
