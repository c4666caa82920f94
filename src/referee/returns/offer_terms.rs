//! Makes sure that an Accept binds a player only to the terms that they saw (D2).

use super::form_origins::{EarlierCopy, FormHistory, FormOrigin};
use super::sorted::SortedReturns;
use crate::base::{Awaits, Code, Name, Owner, Problem, RealmId};
use crate::game::state::{Parcel, StandingOffer, State, Ware};
use crate::game::turn::Action;
use crate::referee::campaign_file::CampaignFile;
use crate::tables::schema::column;

/// An accepted offer whose terms are not those that its taker was shown.
pub struct AlteredOffer {
    key: (RealmId, RealmId, i64),
    pub problem: Problem,
}

/// Finds the accepted offers whose terms have changed. `opened` must have the returns' rows in it.
pub fn altered(opened: &CampaignFile, sorted: &SortedReturns, history: &FormHistory) -> Vec<AlteredOffer> {
    let state = &opened.campaign.state;
    let mut altered = Vec::new();
    for order in opened.campaign.submission.orders_in_force() {
        let Action::Accept(accept) = &order.action else { continue };
        let Owner::Realm(taker) = order.form.giver else { continue };
        let is_meant = |offer: &&StandingOffer| accept.number.is_none_or(|number| number == offer.number);
        let Some(offer) = state.offers_shown(accept.from, taker).find(is_meant) else { continue };
        let Some(player) = state.player_of(taker.into()) else { continue };
        let returned = sorted.returns.iter().find(|returned| returned.player.name == *player);
        let origin =
            returned.map_or_else(|| history.last_shown_to(player), |returned| returned.origin.clone());
        let FormOrigin::Earlier(earlier) = origin else { continue };
        let shown = terms_shown(&earlier, [offer.from, offer.to].map(|realm| &state.realms[realm].name));
        // The referee may type a new offer and its Accept together, for two players who have agreed by word of mouth.
        let is_all_the_referees =
            !sorted.heard_from().contains(player) && shown.iter().all(|(number, _)| *number != offer.number);
        if !is_all_the_referees && !shown.contains(&(offer.number, [offer.gives.clone(), offer.asks.clone()]))
        {
            altered.push(AlteredOffer { key: offer.key(), problem: problem(offer, state, opened) });
        }
    }
    altered
}

/// Marks each altered offer as not yet shown, so that its Accept is refused and the next report has its new terms.
pub fn withhold(state: &mut State, altered: &[AlteredOffer]) {
    for offer in state.offers.iter_mut().filter(|offer| altered.iter().any(|it| it.key == offer.key())) {
        offer.is_shown = false;
    }
}

/// Returns the number and the two sides of each offer that had been shown between the realms now named `parties`.
fn terms_shown(
    EarlierCopy { campaign, renames, .. }: &EarlierCopy,
    parties: [&Name; 2],
) -> Vec<(i64, [Parcel; 2])> {
    let now = |column, name: &Name| {
        renames.follow_on_form(column, name.as_str()).map_or(name.clone(), |it| Name::new(&it))
    };
    let parcel = |parcel: &Parcel| match parcel {
        Parcel::Wares(amount, Ware::Item(item)) => {
            Parcel::Wares(*amount, Ware::Item(now(column::ITEM, item)))
        }
        other => other.clone(),
    };
    let name_now = |realm: RealmId| now(column::REALM, &campaign.state.realms[realm].name);
    let is_theirs = |it: &&StandingOffer| it.is_shown && [it.from, it.to].map(name_now).each_ref() == parties;
    let offers = campaign.state.offers.iter().filter(is_theirs);
    offers.map(|offer| (offer.number, [&offer.gives, &offer.asks].map(parcel))).collect()
}

fn problem(offer: &StandingOffer, state: &State, opened: &CampaignFile) -> Problem {
    let [from, to] = [offer.from, offer.to].map(|realm| &state.realms[realm].name);
    let [gives, asks] = [&offer.gives, &offer.asks].map(|parcel| parcel.spelt(state.grid));
    let cause = format!(
        "{to} accepted an offer from {from} that is now {gives} for {asks}, which is not what they were shown"
    );
    let cure =
        "put its terms back; or add --anyway, which refuses the Accept and shows them the offer afresh";
    Problem::warning(Code::NoLongerFits, opened.layout.place(offer.row, &[column::ASKS]), cause, cure)
        .holding(Awaits::Referee)
}
