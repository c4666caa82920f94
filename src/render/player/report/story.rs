//! The report's story of last month, with what matters most in front. Routine news is left to the Log.

use super::block::{Block, MOST_POINTS};
use super::outlook;
use crate::base::{Name, Text, Word, capitalised, count, first_few, joined};
use crate::game::dice::RollName;
use crate::game::state::{NewsKind, Phase, Retelling, Story};
use crate::game::turn::{OrderKind, addressed, split_title};
use crate::player::view::{PlayerLogRow, PlayerView};

/// How many headlines lead the report.
const MOST_IN_LEAD: usize = 4;

struct StoryItem<'a> {
    news_kind: NewsKind,
    headline: String,
    /// The sentences that follow the headline, such as those that tell its consequences.
    sequel: Vec<String>,
    table: Vec<[Text; 2]>,
    /// The Log row that the item tells. An item with none only points, from the lead, to a later part of the report.
    row: Option<&'a PlayerLogRow>,
}

impl<'a> StoryItem<'a> {
    fn pointer((news_kind, headline): (NewsKind, String)) -> Self {
        Self { news_kind, headline, sequel: Vec::new(), table: Vec::new(), row: None }
    }

    fn from_row(news_kind: NewsKind, row: &'a PlayerLogRow) -> Self {
        let Story { headline, text, table } = match &row.retelling {
            Retelling::Story(story) => Story::clone(story),
            Retelling::AsLogged | Retelling::LeftOut => {
                Story { headline: row.sentence.clone(), ..Story::default() }
            }
        };
        let sequel = (!text.is_empty()).then(|| text.to_string()).into_iter().collect();
        Self { news_kind, headline: headline.to_string(), sequel, table, row: Some(row) }
    }

    /// Returns whether the item only repeats an order. One that has had consequences is told for their sake.
    fn is_an_echo(&self) -> bool {
        self.sequel.is_empty() && self.row.is_some_and(|row| row.retelling == Retelling::LeftOut)
    }

    fn blocks(&self, opening: fn(String) -> Block) -> Vec<Block> {
        let mut blocks = vec![opening(self.headline.clone())];
        blocks.extend((!self.table.is_empty()).then(|| Block::Facts(self.table.clone())));
        blocks.extend((!self.sequel.is_empty()).then(|| Block::Sequel(self.sequel.join(" "))));
        blocks
    }
}

/// Returns the headlines that lead the report, and then the rest of the news in the order that it happened.
pub fn blocks(view: &PlayerView) -> (Vec<Block>, Vec<Block>) {
    let mut items = from_log(view);
    items.retain(|item| !item.is_an_echo());
    items.extend(pointers(view).into_iter().map(StoryItem::pointer));

    // A second item of one kind gives way to the first of another, so that five refusals don't hide a victory.
    let mut ranked: Vec<usize> =
        (0..items.len()).filter(|&place| items[place].news_kind <= NewsKind::Report).collect();
    let mut told = [0; NewsKind::ALL.len()];
    ranked.sort_by_cached_key(|&place| {
        let news_kind = items[place].news_kind;
        let seen = &mut told[news_kind as usize];
        *seen += 1;
        let is_weighty =
            news_kind <= NewsKind::Hardship || news_kind == NewsKind::Deal && items[place].row.is_some();
        (*seen > 1 + usize::from(is_weighty), news_kind)
    });
    ranked.truncate(MOST_IN_LEAD);
    ranked.sort_by_key(|&place| (items[place].news_kind, place));
    let mut lead: Vec<Block> = ranked.iter().flat_map(|&place| items[place].blocks(Block::Lead)).collect();

    let rest = items.iter().enumerate().filter(|(place, item)| item.row.is_some() && !ranked.contains(place));
    let is_cut = rest.clone().count() > MOST_POINTS;
    let mut rest: Vec<Block> =
        rest.take(MOST_POINTS).flat_map(|(_, item)| item.blocks(Block::Point)).collect();
    if lead.is_empty() && !view.log.is_empty() {
        lead.push(Block::Lead(
            if rest.is_empty() { "It was a quiet month." } else { "The month went as planned." }.into(),
        ));
    }
    if is_cut {
        rest.push(Block::Aside("The workbook's Log has the rest.".into()));
    }
    rest.extend(view.realms.iter().filter_map(|realm| routine(&realm.name, view)).map(Block::Point));
    (lead, rest)
}

/// Returns a row's kind of news. A Log of format 1 has no Kind column, so there the phase decides.
fn news_kind(row: &PlayerLogRow) -> NewsKind {
    row.news_kind.unwrap_or(match row.phase {
        Phase::Production | Phase::Upkeep | Phase::Growth | Phase::NewEvents => NewsKind::Routine,
        Phase::Events => NewsKind::Outcome,
        Phase::Expeditions => NewsKind::Report,
        _ => NewsKind::News,
    })
}

fn from_log(view: &PlayerView) -> Vec<StoryItem<'_>> {
    let mut items: Vec<StoryItem> = Vec::new();
    for row in &view.log {
        match news_kind(row) {
            // A new event is told later in the report, among the things that await an answer.
            NewsKind::Routine | NewsKind::StandingOrder | NewsKind::Event => {}
            NewsKind::Consequence => match cause_among(&items, row) {
                Some(place) => items[place].sequel.push(capitalised(split_title(&row.sentence).1)),
                None if row.phase == Phase::Orders => items.push(StoryItem::from_row(NewsKind::Ruling, row)),
                None => items.push(StoryItem::from_row(NewsKind::Consequence, row)),
            },
            news_kind => items.push(StoryItem::from_row(news_kind, row)),
        }
    }
    items
}

/// Finds the item that tells what caused a consequence. It is usually the last, but a consequence that gives a hex, a
/// building or a discovery is news in its own right, and may stand between the two.
fn cause_among(items: &[StoryItem], consequence: &PlayerLogRow) -> Option<usize> {
    const MOST_PASSED_OVER: usize = 20;
    let title = split_title(&consequence.sentence).0;
    let rows = items.iter().enumerate().rev().filter_map(|(place, item)| Some((place, item.row?)));
    let rows = rows.take_while(|(_, row)| (&row.owner, row.phase) == (&consequence.owner, consequence.phase));
    let is_its_cause = |row: &PlayerLogRow| {
        let has_its_title = split_title(&row.sentence).0 == title;
        match news_kind(row) {
            NewsKind::Ruling => title == OrderKind::Ruling.word(),
            NewsKind::Consequence => has_its_title,
            NewsKind::Discovery
            | NewsKind::Claim
            | NewsKind::Works
            | NewsKind::Hardship
            | NewsKind::Rebellion => !has_its_title && row.sentence.contains(title),
            _ => row.phase != Phase::Orders,
        }
    };
    rows.take(MOST_PASSED_OVER).find(|(_, row)| is_its_cause(row)).map(|(place, _)| place)
}

/// Makes a line that points to each thing that the report tells in full further down.
fn pointers(view: &PlayerView) -> Vec<(NewsKind, String)> {
    const MOST_NAMED: usize = 4;
    let some_of = |mut names: Vec<String>| {
        names.sort();
        names.dedup();
        (!names.is_empty())
            .then(|| (joined(first_few(names.iter().cloned(), MOST_NAMED), "and"), names.len() == 1))
    };
    let mut lines = Vec::new();
    let writers = view.letters.iter().map(|letter| {
        if letter.reply.is_some() { addressed(&Name::default()) } else { addressed(&letter.from) }
    });
    if let Some((writers, _)) = some_of(writers.collect()) {
        let letters = if view.letters.len() == 1 { "A letter has" } else { "Letters have" };
        lines.push((NewsKind::Letter, format!("{letters} come from {writers}.")));
    }
    if view.ending.is_some() {
        return lines;
    }
    for offer in view.offers.iter().filter(|offer| offer.awaits_player) {
        lines.push((
            NewsKind::Deal,
            format!("{} offers {} {} for {}.", offer.from, offer.to, offer.gives, offer.asks),
        ));
    }
    let events =
        view.realms.iter().flat_map(|realm| &realm.events).map(|event| format!("\"{}\"", event.heading));
    if let Some((titles, is_one)) = some_of(events.collect()) {
        lines.push((
            NewsKind::Event,
            format!("{titles} {} your answer.", if is_one { "awaits" } else { "await" }),
        ));
    }
    lines.extend(view.realms.iter().filter_map(outlook::danger).map(|danger| (NewsKind::Unrest, danger)));
    lines
}

/// Sums up a realm's orders and investment in one line.
fn routine(realm: &Name, view: &PlayerView) -> Option<String> {
    let rows = || view.log.iter().filter(|row| row.owner == *realm);
    let has = |news_kind| rows().any(|row| row.news_kind == Some(news_kind));
    let is_unremarkable = !has(NewsKind::Steward) && !has(NewsKind::Refusal);
    // A newcomer may have taken over from whoever gave the orders.
    let whose = if view.is_newcomer { "its" } else { "your" };
    let orders = if has(NewsKind::Order) && is_unremarkable {
        Some(format!("{realm} carried out {whose} orders"))
    } else if has(NewsKind::StandingOrder) && is_unremarkable {
        Some(format!("{realm} carried out {whose} standing orders"))
    } else {
        None
    };
    let lots: Vec<i64> =
        rows().filter(|row| &*row.roll == RollName::Investment.word()).filter_map(|row| row.result).collect();
    let families = count(lots.iter().copied().fold(0, i64::saturating_add), "family", "families");
    let invested = format!("{} of investment drew {families}", count(lots.len() as i64, "lot", "lots"));
    match (orders, lots.is_empty()) {
        (Some(orders), true) => Some(format!("{orders}.")),
        (Some(orders), false) => Some(format!("{orders}, and {invested}.")),
        (None, false) => Some(format!("In {realm}, {invested}.")),
        (None, true) => None,
    }
}
