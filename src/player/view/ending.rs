//! Sums up a finished game for one player. Of another's realm it tells only what the Gazette has told everyone.

use super::dealings::{MOST_NAMED, ranked, ranked_last_month, standings};
use crate::base::{CorporationId, Name, RealmId, Word, count, joined, thousands};
use crate::game::campaign::{CampaignData, GamePart, Player};
use crate::game::rules::Standings;
use crate::game::state::{ChronicleRow, NewsKind};

pub struct Ending {
    /// The realms that share the first place.
    pub winners: Vec<Name>,
    pub standings: Vec<String>,
    /// A few sentences on each ranked realm, and on each of the player's own realms and corporations.
    pub stories: Vec<(Name, String)>,
}

impl Ending {
    pub(super) fn new(campaign: &CampaignData, player: &Player) -> Self {
        let state = &campaign.state;
        let last = ranked_last_month(campaign);
        let first = last.iter().take_while(|(renown, _)| *renown == last[0].0);
        let mut realms: Vec<RealmId> = last.iter().take(MOST_NAMED).map(|&(_, realm)| realm).collect();
        let unranked: Vec<RealmId> =
            player.realms.iter().copied().filter(|own| !realms.contains(own)).collect();
        realms.extend(unranked);
        let months = campaign.history.chunk_by(|one, next| one.month == next.month);
        let months: Vec<_> =
            months.map(|rows| ranked(state, rows.iter())).filter(|it| !it.is_empty()).collect();
        let story = |realm: RealmId| {
            let own = player.holds(realm).then(|| growth(realm, campaign));
            let sentences =
                own.into_iter().chain(places(realm, &months, campaign)).chain([wars(realm, campaign)]);
            (
                state.realms[realm].name.clone(),
                sentences.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" "),
            )
        };
        let stories =
            realms.into_iter().map(story).chain(player.corporations.iter().map(|&id| fortunes(id, campaign)));
        // A game that has kept its standings to itself still has a result.
        let shown = if campaign.rules.settings.standings == Standings::Figures {
            Standings::Figures
        } else {
            Standings::Ranks
        };
        Self {
            winners: first.map(|&(_, realm)| state.realms[realm].name.clone()).collect(),
            standings: standings(campaign, player, shown),
            stories: stories.filter(|(_, story)| !story.is_empty()).collect(),
        }
    }
}

/// Tells how one of the player's own realms grew, and what it achieved.
fn growth(id: RealmId, CampaignData { state, rules, history, .. }: &CampaignData) -> String {
    let size = |hexes, families| {
        format!("{} and {}", count(hexes, "hex", "hexes"), count(families, "family", "families"))
    };
    let done = state.achievements(id, rules);
    let now = size(done.hexes, done.families);
    let grew = match history.iter().find(|row| row.realm == state.realms[id].name) {
        Some(first) => format!(
            "It had {} after {}, and ends with {now}.",
            size(first.hexes, first.stocks.families),
            state.calendar.in_words(first.month)
        ),
        None => format!("It ends with {now}."),
    };
    let buildings = state.owned(id).flat_map(|land| land.finished_buildings()).count() as i64;
    let deeds = [
        ("has", buildings, "building", "buildings"),
        ("made", done.topics, "discovery", "discoveries"),
        ("cleared", done.threats, "threat", "threats"),
    ];
    let deeds = deeds.into_iter().filter(|&(_, number, ..)| number > 0);
    let deeds =
        joined(deeds.map(|(verb, number, one, many)| format!("{verb} {}", count(number, one, many))), "and");
    if deeds.is_empty() { grew } else { format!("{grew} It {deeds}.") }
}

/// Tells a realm's best and worst places in the standings of the `months`, unless the Gazette never gave any.
fn places(realm: RealmId, months: &[Vec<(i64, RealmId)>], campaign: &CampaignData) -> Option<String> {
    if campaign.rules.settings.standings == Standings::None {
        return None;
    }
    let rank = |ranked: &Vec<(i64, RealmId)>| {
        let &(renown, _) = ranked.iter().take(MOST_NAMED).find(|&&(_, other)| other == realm)?;
        Some(1 + ranked.partition_point(|&(other, _)| other > renown))
    };
    let ranks: Vec<usize> = months.iter().filter_map(rank).collect();
    let best = *ranks.iter().min()?;
    let at_best = count(ranks.iter().filter(|&&rank| rank == best).count() as i64, "month", "months");
    Some(match best {
        1 => format!("It led the standings in {at_best} of {}.", thousands(months.len() as i64)),
        _ => format!("Its best place in the standings was number {best}, which it held for {at_best}."),
    })
}

/// Quotes the last wars that the Gazette has reported a realm to declare.
fn wars(realm: RealmId, CampaignData { state, chronicle, .. }: &CampaignData) -> String {
    const MOST_QUOTED: usize = 2;
    let is_its = |row: &&ChronicleRow| {
        row.is_public
            && !row.published.is_empty()
            && *row.kind == *NewsKind::War.word()
            && Name::new(&row.realm) == state.realms[realm].name
    };
    let mut last: Vec<&str> =
        chronicle.iter().rev().filter(is_its).take(MOST_QUOTED).map(|row| &*row.sentence).collect();
    last.reverse();
    last.join(" ")
}

fn fortunes(id: CorporationId, campaign: &CampaignData) -> (Name, String) {
    let corporation = &campaign.state.corporations[id];
    let ships = campaign.state.voyages.iter().filter(|voyage| voyage.corporation == id).count() as i64;
    let mut story =
        format!("It ends with a Wealth of {} and {}.", corporation.wealth, count(ships, "ship", "ships"));
    if campaign.plays(GamePart::Colonies) && corporation.experience > 0 {
        story += &format!(" It brought home {} treasure.", thousands(corporation.experience));
    }
    (corporation.name.clone(), story)
}
