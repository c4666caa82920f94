//! Gathers what the book of a campaign shows: the map of each month, the story and the figures.
//!
//! The book of the whole game leaves out what stays secret even at the end. A player's book is made from the views
//! that they had, month by month.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use rayon::prelude::*;

use super::atlas::{Atlas, FeatureSign, Landmark};
use super::player_view::{PlayerLogRow, PlayerView};
use super::war_marks::{ArrowKind, WarMarks};
use crate::base::{Calendar, Hex, HexGrid, Month, Name, RealmId, Text, Word};
use crate::game::campaign::{CampaignData, GamePart, Player};
use crate::game::dice::RollName;
use crate::game::state::{ChronicleRow, HistoryRow, NewsKind, Realm, Retelling, State};
use crate::tables::told;

pub struct Annals {
    pub campaign: Text,
    /// The player whose own book this is.
    pub reader: Option<Name>,
    pub calendar: Calendar,
    pub grid: HexGrid,
    /// The map as each month began, oldest first. Each shows the marches and battles of the month before.
    pub maps: Vec<(Month, Atlas)>,
    pub story: BTreeMap<Month, Vec<StoryLine>>,
    /// Each realm's rows of History, under the name that it has now.
    pub figures: BTreeMap<Name, Vec<HistoryRow>>,
    /// Who rules each realm now: its Ruler, its player, or both, as in "Queen Maud (Ada)".
    pub rulers: BTreeMap<Name, String>,
    pub is_over: bool,
}

pub struct StoryLine {
    /// The kind of news. A row that the referee has typed may have none.
    pub kind: Option<NewsKind>,
    pub realm: Name,
    pub hex: Option<Hex>,
    pub sentence: Text,
}

/// The names that realms have now, by the names that they had in one month.
type PresentNames = BTreeMap<Name, Name>;

impl Annals {
    /// Makes the book of the whole game. `past` has the campaign as each earlier month began, oldest first.
    pub fn whole(past: &[CampaignData], now: &CampaignData) -> Self {
        let months: Vec<&CampaignData> = past.iter().chain([now]).collect();
        let names = present_names(&months, |_, _| true);
        let maps = months
            .par_iter()
            .zip(&names)
            .map(|(month, names)| (month.state.month, renamed(found_atlas(month), names)));
        let unfound = unfound_features(&months);
        let mut annals = Self::new(now, None, maps.collect());
        for row in now.chronicle.iter().filter(|row| may_be_told(row, &unfound)) {
            let realm = Name::new(&row.realm);
            let line = StoryLine {
                kind: NewsKind::parse(&row.kind),
                realm,
                hex: row.hex,
                sentence: row.sentence.clone(),
            };
            annals.story.entry(row.when().unwrap_or(now.state.month)).or_default().push(line);
        }
        // With no realms the Chronicle has little to keep, so the story is that of the purchases.
        for month in months.iter().filter(|month| !month.plays(GamePart::Realms)) {
            let rows = month.log.iter().filter(|row| !row.is_secret);
            let lines: Vec<StoryLine> = rows.filter_map(|row| purchase(&row.roll, &row.retelling)).collect();
            if !lines.is_empty() {
                annals
                    .story
                    .entry(month.state.calendar.later(month.state.month, -1))
                    .or_default()
                    .extend(lines);
            }
        }
        let contenders: HashSet<&Name> =
            now.state.realms.iter().filter(|it| it.is_a_contender()).map(|it| &it.name).collect();
        for row in &now.history {
            let month = months.partition_point(|month| month.state.month <= row.month).min(months.len() - 1);
            let name = names[month].get(&row.realm).unwrap_or(&row.realm);
            if contenders.contains(name) || contenders.is_empty() {
                annals.figures.entry(name.clone()).or_default().push(row.clone());
            }
        }
        annals.rulers =
            now.state.realms.iter().filter_map(|it| Some((it.name.clone(), ruled_by(it)?))).collect();
        annals
    }

    /// Makes a player's own book, from the months in which they played.
    pub fn known_to(player: &Player, past: &[CampaignData], now: &CampaignData) -> Self {
        let (months, players): (Vec<&CampaignData>, Vec<Player>) =
            months_played(player, past, now).into_iter().unzip();
        let names =
            present_names(&months, |month, realm| realm.player.as_ref() == Some(&players[month].name));
        let views: Vec<PlayerView> =
            months.par_iter().zip(&players).map(|(month, player)| PlayerView::new(month, player)).collect();
        let maps =
            views.iter().zip(&names).map(|(view, names)| (view.month, renamed(view.atlas.clone(), names)));
        let mut annals = Self::new(now, Some(player.name.clone()), maps.collect());
        for (view, names) in views.iter().zip(&names) {
            let before = view.calendar.later(view.month, -1);
            let is_in_gazette =
                |row: &&ChronicleRow| row.is_public && view.calendar.read(&row.published) == Some(view.month);
            let bought = |row: &PlayerLogRow| {
                if view.has_realm() { None } else { purchase(&row.roll, &row.retelling) }
            };
            let own: Vec<StoryLine> =
                view.log.iter().filter_map(|row| from_log(row).or_else(|| bought(row))).collect();
            let news = now
                .chronicle
                .iter()
                .filter(is_in_gazette)
                .filter(|row| own.iter().all(|line| line.sentence != row.sentence));
            // Only a row's sentence goes in the Gazette, so its other cells stay secret.
            let news: Vec<StoryLine> = news
                .map(|row| StoryLine {
                    kind: None,
                    realm: Name::default(),
                    hex: None,
                    sentence: row.sentence.clone(),
                })
                .collect();
            if !own.is_empty() || !news.is_empty() {
                annals.story.insert(before, own.into_iter().chain(news).collect());
            }
            for realm in view.realms.iter() {
                let name = names.get(&realm.name).unwrap_or(&realm.name);
                let row = now
                    .history
                    .iter()
                    .find(|row| row.month == before && [name, &realm.name].contains(&&row.realm));
                annals.figures.entry(name.clone()).or_default().extend(row.cloned());
            }
        }
        annals.figures.retain(|_, rows| !rows.is_empty());
        let own = player
            .realms
            .iter()
            .map(|&realm| &now.state.realms[realm])
            .filter(|it| !it.ruler.key().is_empty());
        annals.rulers = own.map(|realm| (realm.name.clone(), realm.ruler.to_string())).collect();
        annals
    }

    fn new(now: &CampaignData, reader: Option<Name>, maps: Vec<(Month, Atlas)>) -> Self {
        Self {
            campaign: now.name.clone(),
            reader,
            calendar: now.state.calendar.clone(),
            grid: now.state.grid,
            maps,
            story: BTreeMap::new(),
            figures: BTreeMap::new(),
            rulers: BTreeMap::new(),
            is_over: now.is_over(),
        }
    }
}

fn ruled_by(Realm { ruler, player, .. }: &Realm) -> Option<String> {
    match player {
        _ if ruler.key().is_empty() => player.as_ref().map(Name::to_string),
        Some(player) => Some(format!("{ruler} ({player})")),
        None => Some(ruler.to_string()),
    }
}

/// Returns each month in which a player played, with what they held then. It follows them back through a change of
/// name, and never into the months of someone whom they replaced.
fn months_played<'a>(
    player: &Player,
    past: &'a [CampaignData],
    now: &'a CampaignData,
) -> Vec<(&'a CampaignData, Player)> {
    let mut played = vec![(now, player.clone())];
    for month in past.iter().rev() {
        let (later, then) = &played[played.len() - 1];
        let all = Player::all(&month.state);
        let holds_the_same = |old: &Player| {
            let has_its_name =
                |held| then.holdings().any(|it| later.state.name_of(it) == month.state.name_of(held));
            // The realm may have been renamed in the same month.
            let has_its_capital = |&realm: &RealmId| {
                let Realm { name, capital, .. } = &month.state.realms[realm];
                let heir = capital.and_then(|hex| later.state.map.get(hex)?.owner);
                heir.is_some_and(|heir| then.holds(heir))
                    && later.state.realms.iter().all(|it| it.name != *name)
            };
            old.holdings().any(has_its_name) || old.realms.iter().any(has_its_capital)
        };
        let is_newcomer = told::is_newcomer(later, then);
        // A newcomer with another realm may only share the name of someone who has left.
        let has_kept_the_name =
            |old: &&Player| old.name == then.name && (!is_newcomer || holds_the_same(old));
        let is_renamed = |old: &&Player| {
            let has_left = told::former_players(later).any(|(name, _)| *name == old.name);
            holds_the_same(old)
                && !has_left
                && !is_newcomer
                && Player::all(&later.state).iter().all(|it| it.name != old.name)
        };
        let same = all.iter().find(has_kept_the_name).or_else(|| all.iter().find(is_renamed));
        played.extend(same.cloned().map(|player| (month, player)));
    }
    played.reverse();
    played
}

/// Finds for each month the present names of its realms, of those that `is_followed` accepts. A realm has been renamed
/// if its name is gone by the next month, and its capital then belongs to a realm whose name is new.
fn present_names(months: &[&CampaignData], is_followed: impl Fn(usize, &Realm) -> bool) -> Vec<PresentNames> {
    let mut names = vec![PresentNames::new(); months.len()];
    for month in (1..months.len()).rev() {
        let [before, after] = [month - 1, month].map(|place| &months[place].state);
        let is_in = |state: &State, name: &Name| state.realms.iter().any(|it| it.name == *name);
        for realm in before.realms.iter().filter(|realm| is_followed(month - 1, realm)) {
            let heir = realm.capital.and_then(|hex| after.map.get(hex)?.owner).map(|id| &after.realms[id]);
            let heir = heir.filter(|heir| {
                is_followed(month, heir) && !is_in(before, &heir.name) && !is_in(after, &realm.name)
            });
            let next = heir.map_or(&realm.name, |heir| &heir.name);
            let present = names[month].get(next).unwrap_or(next).clone();
            names[month - 1].insert(realm.name.clone(), present);
        }
    }
    names
}

/// Gives a map's realms their present names, and keeps of war only what was done: the marches and the battles.
fn renamed(mut atlas: Atlas, names: &PresentNames) -> Atlas {
    let WarMarks { mut arrows, fields, .. } = atlas.war;
    arrows.retain(|arrow| arrow.way != ArrowKind::Planned);
    atlas.war = WarMarks { arrows, fields, ..WarMarks::default() };
    for name in atlas.tiles.iter_mut().flat_map(|tile| &mut tile.owner).chain(atlas.war.realms_mut()) {
        if let Some(present) = names.get(name) {
            *name = present.clone();
        }
    }
    atlas
}

/// Returns the whole map, with only the features that a player's or a steward's realm has found.
fn found_atlas(campaign: &CampaignData) -> Atlas {
    let state = &campaign.state;
    let mut atlas = Atlas::whole(campaign);
    for (tile, land) in atlas.tiles.iter_mut().zip(state.map.lands()) {
        let found = land.features.iter().filter_map(|feature| {
            let finders = state.realms.entries().filter(|(_, realm)| realm.is_a_contender());
            let status = finders.filter_map(|(id, _)| state.sighting(id, land, feature)).max()?;
            Some(Landmark { name: feature.name.clone(), sign: FeatureSign::reported(status, None) })
        });
        tile.landmarks = found.collect();
    }
    atlas
}

/// Lists the features that nobody found in any month. The hex is given if another feature of that name was found.
fn unfound_features(months: &[&CampaignData]) -> Vec<(Name, Option<Hex>)> {
    let mut all = BTreeSet::new();
    let mut found = BTreeSet::new();
    for state in months.iter().map(|month| &month.state) {
        for (land, feature) in
            state.map.lands().iter().flat_map(|land| land.features.iter().map(move |it| (land, it)))
        {
            let mut finders = state.realms.entries().filter(|(_, realm)| realm.is_a_contender());
            if finders.any(|(id, _)| state.sighting(id, land, feature).is_some()) {
                found.insert((&feature.name, land.hex));
            }
            all.insert((&feature.name, land.hex));
        }
    }
    let names: HashSet<&Name> = found.iter().map(|&(name, _)| name).collect();
    all.difference(&found).map(|&(name, hex)| (name.clone(), names.contains(name).then_some(hex))).collect()
}

/// Whether a row of the Chronicle may go in the book of the whole game. Its Text never does.
fn may_be_told(row: &ChronicleRow, unfound: &[(Name, Option<Hex>)]) -> bool {
    let is_private = match NewsKind::parse(&row.kind) {
        Some(NewsKind::Letter) => true,
        Some(NewsKind::Ruling) => !row.text.is_empty(),
        _ => false,
    };
    let sentence = Name::new(&row.sentence);
    let names = |(name, hex): &(Name, Option<Hex>)| {
        hex.is_none_or(|hex| row.hex == Some(hex)) && sentence.key().contains(name.key())
    };
    !row.sentence.is_empty() && (row.is_public || !is_private && !unfound.iter().any(names))
}

/// Returns a row of a player's Log as a line of their story, if it is of a kind that the Chronicle keeps.
fn from_log(row: &PlayerLogRow) -> Option<StoryLine> {
    let kind = row
        .news_kind
        .filter(|&kind| kind.is_historic() && ![NewsKind::Letter, NewsKind::Event].contains(&kind))?;
    let sentence = match &row.retelling {
        Retelling::LeftOut => return None,
        Retelling::AsLogged => row.sentence.clone(),
        Retelling::Story(story) => format!("{} {}", story.headline, story.text).trim_end().into(),
    };
    Some(StoryLine { kind: Some(kind), realm: row.owner.clone(), hex: row.hex, sentence })
}

/// Makes a line of the story from a row of the Log, if that row is a purchase check.
fn purchase(roll: &str, retelling: &Retelling) -> Option<StoryLine> {
    let Retelling::Story(story) = retelling else { return None };
    let line = StoryLine { kind: None, realm: Name::default(), hex: None, sentence: story.headline.clone() };
    (RollName::parse(roll) == Some(RollName::Purchase)).then_some(line)
}
