//! The Adventure order (O1) sends the ruler away for the month. The Events phase draws what comes of it.

use super::common::{
    Clause, Clerk, CommonRefusal, LineSpeller, OrderCells, OrderInfo, OrderResult, OrderRule,
};
use crate::base::RealmId;
use crate::game::rules::Settings;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Adventure;

impl OrderRule for Adventure {
    const INFO: OrderInfo = OrderInfo {
        price_note: Some("Your other orders"),
        goes_with_adventure: true,
        ..OrderInfo::new("Adventure")
    };
    type Giver = RealmId;

    fn cells(&mut self, _: &mut impl OrderCells) {}

    fn read_line(_: &mut Clause) -> Self {
        Self
    }

    fn spell_line(&self, _: &LineSpeller) -> String {
        "Adventure".into()
    }

    fn guide(_: &Settings) -> String {
        "The ruler rides out in search of fortune. It takes the whole turn: all other orders but Gain, Lose and Message \
         are refused.".into()
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        if clerk.agenda().adventure.is_some() {
            return Err(CommonRefusal::Adventuring.into());
        }
        clerk.agenda().adventure = Some(clerk.at.source);
        clerk.confirm_routine(|t| format!("The ruler of {} spends the month on an adventure.", t.who()));
        Ok(())
    }
}
