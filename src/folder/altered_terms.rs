//! D2 under `redo`: an Accept names an offer by its number, and a mend may have given that other terms.

use std::path::Path;

use crate::base::{Name, Owner};
use crate::campaign_file::{CampaignFile, Failure, Source};
use crate::fault::Code;
use crate::problem::Problem;
use crate::sheets::Strictness;
use crate::state::{Offer, State};
use crate::turn::Action;

/// A warning for each offer that is accepted in the `redone` month, and is not as it was when that was `played`.
pub(super) fn warnings(redone: &CampaignFile, played: &Path) -> Result<Vec<Problem>, Failure> {
    let state = &redone.campaign.state;
    let accepted = redone.campaign.submission.orders().iter().filter_map(|order| {
        let (Action::Accept(accept), Owner::Realm(taker)) = (&order.action, order.form.giver) else {
            return None;
        };
        state.offers_shown(accept.from, taker).find(|offer| accept.number.is_none_or(|it| it == offer.number))
    });
    let accepted: Vec<&Offer> = accepted.collect();
    if accepted.is_empty() {
        return Ok(Vec::new());
    }
    let before = Source::Stored(played).open(Strictness::Lenient)?.campaign.state;
    let is_as_it_was = |offer: &Offer| {
        before.offers.iter().any(|old| {
            (parties(old, &before), &old.gives, &old.asks)
                == (parties(offer, state), &offer.gives, &offer.asks)
                && old.number == offer.number
        })
    };
    let warning = |offer: &Offer| {
        let [from, to] = parties(offer, state);
        let [gives, asks] = [&offer.gives, &offer.asks].map(|parcel| parcel.spelt(state.grid));
        let cause = format!(
            "{to} accepted an offer from {from} that is now {gives} for {asks}, which is not what they were shown"
        );
        let cure = format!("unless they agree to that, delete this row and redo from {}", state.month);
        Problem::warning(Code::NoLongerFits, redone.layout.place(offer.row, &["Asks"]), cause, cure)
    };
    Ok(accepted.into_iter().filter(|offer| !is_as_it_was(offer)).map(warning).collect())
}

fn parties<'a>(offer: &Offer, state: &'a State) -> [&'a Name; 2] {
    [offer.from, offer.to].map(|realm| &state.realms[realm].name)
}
