//! Takes a player out of the game, for `leave` and for `join --replaces`, and writes the month again.

use std::path::Path;

use super::amend::{Amended, amend, refusal};
use super::destination::Destination;
use super::findings::Findings;
use crate::base::{Code, Failure, Fault, Name, Problem};
use crate::game::campaign::{Handover, Heir, Player};
use crate::referee::folder::{Folder, Lock};
use crate::tables::schema::column;
use crate::tables::told;

pub struct Left {
    /// The player as they were, with all that they held.
    pub leaver: Player,
    pub letters_filed: usize,
}

pub fn leave(
    given: Option<&Path>,
    name: &Name,
    heir: &Heir,
    destination: &Destination,
    found: &mut Findings,
) -> Result<Amended<Left>, Failure> {
    let left = amend(given, destination, found, |opened| {
        if heir.player.is_some() {
            opened.refuse_if_over()?;
        }
        let state = &opened.campaign.state;
        let leaver = Player::called(name, state).map_err(|fault| refusal(opened, fault))?;
        if let Some(other) =
            heir.player.as_ref().and_then(|successor| Player::namesake_of(successor.as_str(), state))
        {
            let cure =
                "give the newcomer a name that no player has; to change only a name, use `hexreeve rename`";
            return Err(refusal(
                opened,
                Fault::new(Code::CannotJoin, format!("{} is playing already", other.name), cure),
            ));
        }
        let mut told = told::current_rows(&opened.campaign);
        let email = leaver.email(state).map(|(_, email)| email.clone()).unwrap_or_default();
        told::record_departure(&mut told, &leaver.name, email);
        let Handover { letters_filed, ended_orders } = opened.campaign_mut().hand_over(&leaver, heir);
        told::admit_newcomers(opened.campaign_mut(), told);
        for order in ended_orders {
            let giver = opened.campaign.state.name_of(order.form.giver);
            let cause = format!(
                "{giver}'s {} names {}, who is leaving, so the order is taken out",
                order.form.word(),
                leaver.name
            );
            let place = opened.layout.place(order.form.row, &[column::DETAIL]);
            opened.warnings.push(Problem::warning(Code::OrderRefused, place, cause, "tell its player"));
        }
        Ok(Left { leaver, letters_filed })
    })?;
    // A referee who sends every draft in the month's folder must not write to the leaver.
    let folder = Folder::around(given);
    let draft = left.opened.players_workbook(&left.result.leaver.name, &folder).with_extension("eml");
    if destination.out.is_none() && left.opened.campaign.is_by_mail() && draft.is_file() {
        let _lock = Lock::on(&folder)?;
        found.written.retire(&draft, &folder)?;
    }
    Ok(left)
}
