//! L2. All that players have written besides their orders becomes letters to the referee.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::judging::Judged;
use super::sorting::Returned;
use crate::base::{Name, shortened};
use crate::campaign::{Campaign, Player, addresses};
use crate::files::Author;
use crate::files::inbox::Words;
use crate::grid::MOST_CELL_CHARACTERS;
use crate::state::{Letter, Readership, State};
use crate::turn::letters;

/// The new text of a player's mail.
pub struct Said {
    pub player: Player,
    pub text: String,
    pub path: PathBuf,
}

/// `words` are those of each delivery. A mail is a player's by the form that it brings, or else by its address.
pub fn in_mails(all: &[Judged], words: &[Vec<Words>], campaign: &Campaign) -> Vec<Said> {
    let (referee, mut heard) = (addresses(&campaign.mailing.referee_email), BTreeSet::new());
    let mut said = Vec::new();
    // Of a delivery, its forms come first.
    for (judged, player) in all.iter().filter_map(|judged| Some((judged, judged.player?))) {
        let is_collected = judged.form.as_ref().is_ok_and(|form| {
            campaign.returns.iter().any(|row| row.player == player.name && *row.digest == *form.digest())
        });
        let mails = &words[judged.delivery];
        let own = player.addresses(&campaign.state);
        let by_form = || mails.first().filter(|mail| judged.form.is_ok() && !mail.postmark.is_from(&referee));
        let Some(place) = mails.iter().position(|mail| mail.postmark.is_from(&own)).or(by_form().map(|_| 0))
        else {
            continue;
        };
        if heard.insert((judged.delivery, place))
            && !is_collected
            && mails[place].postmark.author == Author::Person
        {
            let text = mails[place].new_text();
            said.extend((!text.is_empty()).then(|| Said {
                player: player.clone(),
                text,
                path: judged.path.clone(),
            }));
        }
    }
    said
}

/// A Reply goes to whoever has the name under From, so it must be one that leads back to this player.
fn signature<'a>(player: &'a Player, state: &'a State) -> &'a Name {
    let is_their_own = state.readership(&player.name) == Readership::Player(&player.name);
    player.holdings().next().filter(|_| !is_their_own).map_or(&player.name, |held| state.name_of(held))
}

/// `campaign` has the returns' rows in it. A Message to a player waits for the turn, as any order does.
pub fn letters(returns: &[Returned], said: &[Said], campaign: &Campaign) -> Vec<Letter> {
    let state = &campaign.state;
    let remark = |player: &Player, about: &str, text: &str| {
        Letter::to_referee(
            signature(player, state),
            about,
            shortened(text.trim(), MOST_CELL_CHARACTERS).into(),
        )
    };
    let mut mails: Vec<Letter> = said.iter().map(|said| remark(&said.player, "Mail", &said.text)).collect();
    // Their files have other names, and so another order, in the archive.
    mails.sort_by(|a, b| (&a.from, &a.text).cmp(&(&b.from, &b.text)));
    let of_return = |Returned { player, form, .. }: &Returned| {
        let orders = player.holdings().flat_map(|giver| campaign.submission.orders_of(giver));
        let mut written: Vec<Letter> = orders.filter_map(|order| letters::on_order(order, state)).collect();
        for voyage in state.voyages.iter().filter(|voyage| player.holds(voyage.corporation)) {
            written
                .extend(voyage.purchases.iter().filter_map(|line| letters::on_purchase(line, voyage, state)));
        }
        written.retain(|letter| {
            !form.had_note(&letter.text)
                && matches!(state.readership(&letter.to), Readership::Referee | Readership::Unknown)
        });
        let names =
            player.holdings().map(|held| state.name_of(held)).chain(state.voyages.iter().map(|it| &it.name));
        let names: Vec<&Name> = names.collect();
        let strays = form.first_cells().filter(|(_, typed)| !names.contains(&&Name::new(typed)));
        written
            .extend(form.remarks.iter().cloned().chain(strays).map(|(at, text)| remark(player, &at, &text)));
        written
    };
    mails.into_iter().chain(returns.iter().flat_map(of_return)).collect()
}
