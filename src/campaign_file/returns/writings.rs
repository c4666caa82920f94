//! L2. All that players have written besides their orders becomes letters to the referee.

use super::said::Said;
use super::sorting::Returned;
use crate::base::{Name, shortened};
use crate::campaign::{Campaign, Player};
use crate::grid::MOST_CELL_CHARACTERS;
use crate::state::{Letter, Readership, State};
use crate::turn::letters;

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
