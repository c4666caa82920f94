//! Tells the referee last month in a few lines, for the Overview and for the terminal.

use std::collections::{BTreeMap, HashSet};

use crate::base::{Name, Word, count, shortened, tidy};
use crate::game::campaign::CampaignData;
use crate::game::dice::RollName;
use crate::game::state::{HistoryRow, LogRow, NewsKind, Phase, Retelling};

/// The fewest lines of a story. A quiet month is filled out to this with its routine.
const FEWEST_LINES: usize = 5;
const MOST_LINES: usize = 8;
const MOST_CHARACTERS: usize = 170;

/// Says whether a story tells what was bought, which the terminal has a table for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purchases {
    Told,
    LeftOut,
}

/// Returns the month's weightiest news first. A second piece of one kind gives way to the first of another.
pub fn month_story(campaign: &CampaignData, purchases: Purchases) -> Vec<String> {
    let state = &campaign.state;
    let played: HashSet<&Name> =
        state.owners().filter(|&it| state.player_of(it).is_some()).map(|it| state.name_of(it)).collect();
    let mut news: Vec<(NewsKind, bool, String)> = Vec::new();
    let mut bought: BTreeMap<Option<&Name>, String> = BTreeMap::new();
    let is_a_rivals = |owner: Option<&Name>| owner.is_none_or(|owner| !played.contains(owner));
    for row in campaign.log.iter().filter(|row| !row.is_secret) {
        let kind = row.news_kind.unwrap_or(NewsKind::News);
        // A battle's loser has a row too.
        let is_told_twice = row.phase == Phase::War && matches!(kind, NewsKind::Defeat | NewsKind::Sighting);
        if !row.roll.is_empty() && RollName::parse(&row.roll) == Some(RollName::Purchase) {
            *bought.entry(row.owner.as_ref()).or_default() += &(headline(row) + " ");
        } else if !is_told_twice && ![NewsKind::Steward, NewsKind::Consequence].contains(&kind) {
            let is_an_echo = row.retelling == Retelling::LeftOut;
            let kind = if is_an_echo { kind.max(NewsKind::Order) } else { kind };
            news.push((kind, is_a_rivals(row.owner.as_ref()), with_owner(row)));
        }
    }
    if purchases == Purchases::Told {
        news.extend(bought.into_iter().map(|(owner, line)| (NewsKind::Arrival, is_a_rivals(owner), line)));
    }
    let quiet = quiet_realms(campaign, &news);
    news.splice(
        ..0,
        quiet.into_iter().map(|(name, line)| (NewsKind::StandingOrder, is_a_rivals(Some(name)), line)),
    );
    news.sort_by_key(|&(kind, is_a_rivals, _)| (kind, is_a_rivals));

    // No line is told twice. Both sides of a deal have a row, with the same words in another order.
    let mut seen = HashSet::new();
    news.retain(|(kind, _, line)| {
        if *kind != NewsKind::Deal {
            return seen.insert(line.clone());
        }
        let mut words: Vec<&str> = line.split([' ', '.']).collect();
        words.sort_unstable();
        seen.insert(words.join(" "))
    });
    let mut told = [0; NewsKind::ALL.len()];
    news.sort_by_cached_key(|&(kind, ..)| {
        told[kind as usize] += 1;
        if kind > NewsKind::Order { usize::MAX } else { told[kind as usize].max(2) }
    });
    let notable = news.iter().take_while(|(kind, ..)| *kind <= NewsKind::Order).count();
    news.truncate(notable.clamp(FEWEST_LINES, MOST_LINES));
    news.sort_by_key(|&(kind, ..)| kind);
    news.into_iter().map(|(.., line)| first_sentences(&tidy(&line))).collect()
}

/// Returns a line for each realm that none of the notable news is about.
fn quiet_realms<'a>(
    campaign: &'a CampaignData,
    news: &[(NewsKind, bool, String)],
) -> Vec<(&'a Name, String)> {
    let notable: Vec<&String> =
        news.iter().filter(|(kind, ..)| *kind <= NewsKind::Order).map(|(.., line)| line).collect();
    if notable.len() >= FEWEST_LINES {
        return Vec::new();
    }
    let month = campaign.state.calendar.later(campaign.state.month, -1);
    let is_quiet = |row: &&HistoryRow| {
        row.month == month && !notable.iter().any(|line| line.contains(row.realm.as_str()))
    };
    let line = |row: &'a HistoryRow| {
        let families = count(row.stocks.families, "family", "families");
        (&row.realm, format!("{} has a quiet month, and ends it with {families}.", row.realm))
    };
    campaign.history.iter().filter(is_quiet).map(line).collect()
}

/// Keeps as many whole sentences as a line has room for.
fn first_sentences(text: &str) -> String {
    let line = shortened(text, MOST_CHARACTERS);
    match line.rfind(". ") {
        Some(end) if line != text => line[..=end].to_owned(),
        _ => line,
    }
}

fn headline(row: &LogRow) -> String {
    match &row.retelling {
        Retelling::Story(story) => story.headline.to_string(),
        Retelling::AsLogged | Retelling::LeftOut => row.sentence.to_string(),
    }
}

/// Returns a row's headline, after the name of whom it concerns unless it says so itself.
fn with_owner(row: &LogRow) -> String {
    let headline = headline(row);
    match &row.owner {
        Some(owner) if !headline.contains(owner.as_str()) => format!("{owner}: {headline}"),
        _ => headline,
    }
}
