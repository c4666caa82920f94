//! Turns all that players have written besides their orders into letters to the referee (L2).

use super::mail_text::MailText;
use super::sorted::Returned;
use crate::base::{Name, shortened};
use crate::formats::grid::MOST_CELL_CHARACTERS;
use crate::game::campaign::{CampaignData, Player};
use crate::game::state::{Letter, Readership, State};
use crate::game::turn::mechanics::letters;

/// Returns the name to put under From. A Reply goes to that name, so it must lead back to this player.
fn signature<'a>(player: &'a Player, state: &'a State) -> &'a Name {
    if state.readership(&player.name) == Readership::Player(&player.name) {
        return &player.name;
    }
    player.holdings().next().map_or(&player.name, |held| state.name_of(held))
}

/// Makes the letters. `campaign` must have the returns' rows in it. A Message to a player waits for the turn.
pub fn letters(returns: &[Returned], texts: &[MailText], campaign: &CampaignData) -> Vec<Letter> {
    let state = &campaign.state;
    let players = Player::all(state);
    let letter = |from: &Name, about: &str, text: &str| {
        Letter::to_referee(from, about, shortened(text.trim(), MOST_CELL_CHARACTERS).into())
    };
    let remark = |player: &Player, about: &str, text: &str| letter(signature(player, state), about, text);
    // Under an address that is no player's, a Reply reaches nobody until the referee has said whose the mail is.
    let of_mail = |MailText { from, text }: &MailText| match players
        .iter()
        .find(|player| player.name == Name::new(from))
    {
        Some(player) => remark(player, "Mail", text),
        None => letter(&Name::new(&shortened(from, Name::MOST_CHARACTERS)), "Mail", text),
    };
    let mut mails: Vec<Letter> = texts.iter().filter(|mail| !mail.text.is_empty()).map(of_mail).collect();
    // The mails are sorted by content, since their files have other names, and so another order, in the archive.
    mails.sort_by(|a, b| (&a.from, &a.text).cmp(&(&b.from, &b.text)));
    let of_return = |Returned { player, form, .. }: &Returned| {
        let orders = player.holdings().flat_map(|giver| campaign.submission.orders_of(giver));
        let mut written: Vec<Letter> = orders.filter_map(|order| letters::on_order(order, state)).collect();
        for voyage in state.voyages.iter().filter(|voyage| player.holds(voyage.corporation)) {
            written.extend(voyage.purchases.iter().filter_map(|it| letters::on_purchase(it, voyage, state)));
        }
        written.iter_mut().for_each(|letter| letter.text = form.own_lines(&letter.text).trim().into());
        written.retain(|letter| {
            !letter.text.is_empty()
                && !form.had_note(&letter.text)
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
