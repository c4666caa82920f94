//! Gathers what a player reads that others have written or offered: letters, replies, offers and the Gazette.

use std::collections::HashMap;

use crate::base::{Name, RealmId, Text, thousands};
use crate::game::campaign::{CampaignData, Player};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::Standings;
use crate::game::state::{ChronicleRow, HistoryRow, Letter, Parcel, StandingOffer, State};
use crate::game::turn::wares_in_words;

/// A letter to the player or, if it has a `reply`, a letter of the player's own that has been answered.
pub struct LetterView {
    pub from: Name,
    pub to: Name,
    pub about: Text,
    pub text: Text,
    pub reply: Option<Text>,
    /// The Ruler of the realm that wrote the letter, which is blank if it has none.
    pub signed: Name,
}

impl LetterView {
    /// Copies a letter without its Reply, which only the letter's writer may read, and only once it is sent.
    fn from_letter(letter: &Letter, state: &State) -> Self {
        let Letter { from, to, text, .. } = letter.clone();
        let signed = state.realms.iter().find(|realm| realm.name == from).map(|realm| realm.ruler.clone());
        Self { from, to, about: Text::default(), text, reply: None, signed: signed.unwrap_or_default() }
    }

    /// Returns the private letters to the player, followed by the replies to the player's own letters.
    pub(super) fn all_for(campaign: &CampaignData, player: &Player) -> Vec<Self> {
        let letters = campaign.state.letters_to(&player.name).filter(|&(_, is_to_all)| !is_to_all);
        let answered = |letter: &Letter| Self {
            about: letter.about.clone(),
            reply: Some(letter.reply.clone()),
            ..Self::from_letter(letter, &campaign.state)
        };
        letters
            .map(|(letter, _)| Self::from_letter(letter, &campaign.state))
            .chain(campaign.state.answers_to(&player.name).map(answered))
            .collect()
    }
}

/// The news that every player gets (L5). The Gazette's changes to the rules are in the `ReportView`.
pub struct Gazette {
    pub letters: Vec<LetterView>,
    pub news: Vec<Text>,
    pub standings: Vec<String>,
}

impl Gazette {
    pub(super) fn new(campaign: &CampaignData, player: &Player) -> Self {
        let to_all = campaign.state.letters_to(&player.name).filter(|&(_, is_to_all)| is_to_all);
        let State { month, ref calendar, .. } = campaign.state;
        let is_news = |row: &&ChronicleRow| {
            row.is_public && !row.sentence.is_empty() && calendar.read(&row.published) == Some(month)
        };
        let dated = |row: &ChronicleRow| match row.when().filter(|then| calendar.next(*then) < month) {
            Some(then) => format!("{}: {}", calendar.in_words(then), row.sentence).into(),
            None => row.sentence.clone(),
        };
        Self {
            letters: to_all.map(|(letter, _)| LetterView::from_letter(letter, &campaign.state)).collect(),
            news: campaign.chronicle.iter().filter(is_news).map(dated).collect(),
            standings: standings(campaign, player, campaign.rules.settings.standings),
        }
    }
}

/// The most realms that the standings list besides the player's own, since a campaign may have a thousand.
pub(super) const MOST_NAMED: usize = State::MOST_RANKED;

/// Ranks the realms by Renown in one month's rows of History (S4). A realm with neither player nor steward is the
/// referee's own and may be a secret, so it is not ranked.
pub(super) fn ranked<'a>(state: &State, rows: impl Iterator<Item = &'a HistoryRow>) -> Vec<(i64, RealmId)> {
    let renown: HashMap<&Name, i64> =
        rows.filter_map(|row| Some((&row.realm, row.ranked_renown()?))).collect();
    state.ranked(|realm| renown.get(&realm.name).copied())
}

pub fn ranked_last_month(CampaignData { state, history, .. }: &CampaignData) -> Vec<(i64, RealmId)> {
    ranked(state, history.iter().filter(|row| state.calendar.next(row.month) == state.month))
}

pub(super) fn standings(campaign: &CampaignData, player: &Player, shown: Standings) -> Vec<String> {
    let state = &campaign.state;
    let ranked = if shown == Standings::None { Vec::new() } else { ranked_last_month(campaign) };
    let line = |(place, &(renown, realm)): (usize, &(i64, RealmId))| {
        let rank = 1 + ranked.partition_point(|&(other, _)| other > renown);
        let figure = (shown == Standings::Figures || player.holds(realm))
            .then(|| format!(", with {} Renown", thousands(renown)));
        (place < MOST_NAMED || player.holds(realm)).then(|| {
            format!("{rank}. {}{}", state.realms[realm].with_its_ruler(), figure.unwrap_or_default())
        })
    };
    ranked.iter().enumerate().filter_map(line).collect()
}

/// An offer that the player has made or been shown.
#[derive(Clone, Debug, Default)]
pub struct OpenOffer {
    pub from: Name,
    pub to: Name,
    pub number: i64,
    pub gives: Text,
    pub asks: Text,
    pub months_left: i64,
    pub awaits_player: bool,
}

impl OpenOffer {
    pub(super) fn all(known: &KnownWorld) -> Vec<Self> {
        let state = &known.state;
        // The known world has names only for the player's own hexes, so no other hex's name can leak here.
        let in_words = |parcel: &Parcel| match parcel {
            Parcel::Wares(amount, ware) => wares_in_words(*amount, ware).into(),
            &Parcel::Hex(hex) if !state.map[hex].name.is_empty() => {
                format!("{} ({})", state.map[hex].name, state.grid.label(hex)).into()
            }
            _ => parcel.spelt(state.grid).into(),
        };
        let open = |offer: &StandingOffer| Self {
            from: state.realms[offer.from].name.clone(),
            to: state.realms[offer.to].name.clone(),
            number: offer.number,
            gives: in_words(&offer.gives),
            asks: in_words(&offer.asks),
            months_left: offer.months_left.unwrap_or(known.rules.settings.offer_months).max(1),
            awaits_player: known.realms.contains(&offer.to),
        };
        state.offers.iter().map(open).collect()
    }
}
