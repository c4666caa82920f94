//! Tracks what the players have been told of the rules, and so what the Gazette has yet to tell them (L5).

use std::collections::BTreeMap;

use super::rule_news::in_words;
use super::schema::context::Context;
use super::schema::declaration::Table;
use super::schema::tables::{
    BUILDING_TYPES, CALENDAR, EQUIPMENT, LEVELS, MODIFIERS, ORDER_TYPES, RULE_SETTINGS, SEARCHING, TERRAIN,
    TROOP_TYPES, schema_of,
};
use super::schema::{Audience, Column, column};
use crate::base::{Month, Name, Text, Word, tidy};
use crate::game::campaign::{CampaignData, Player};
use crate::game::knowledge::{disclosure, known_rules};
use crate::game::rules::{Rules, Tendency, Yield, going};
use crate::game::state::{State, ToldRow, names_in};

/// The Sheet cell of those Told rows that record the month in which a player was sent the guide.
pub(super) const PLAYERS: &str = "Players";
/// The Sheet cell of those Told rows that record a player who has left, with the address that they had.
pub(super) const LEFT: &str = "Left";

/// The text of each rule, by sheet and name: a setting's value, or a row's cells, one to a line, like "Gold: 100".
type RuleTexts = BTreeMap<(Text, Name), Text>;

/// Returns the text of every rule that any player can see.
fn visible(rules: &Rules) -> RuleTexts {
    fn cells<R: Default>(
        table: &Table<R>,
        columns: &[Column],
        row: R,
        context: &Context,
    ) -> Vec<(&'static str, String)> {
        let cells =
            columns.iter().zip(table.write(row, context).1).filter(|(column, _)| column.is_for_players());
        cells.map(|(column, value)| (column.name, tidy(&value.shown()))).collect()
    }
    fn rows<'a, R: Default + Clone + 'a>(
        book: &mut RuleTexts,
        table: &Table<R>,
        rows: impl IntoIterator<Item = &'a R>,
        context: &Context,
    ) {
        let schema = schema_of(table.sheet);
        let key = schema.key.first().copied().unwrap_or(schema.columns[0].name);
        for row in rows {
            let (name, rest): (Vec<_>, Vec<_>) = cells(table, &schema.columns, row.clone(), context)
                .into_iter()
                .partition(|&(column, _)| column == key);
            book.extend(name.first().map(|(_, name)| ((table.sheet.into(), Name::new(name)), lines(rest))));
        }
    }
    fn lines(cells: impl IntoIterator<Item = (&'static str, String)>) -> Text {
        let lines =
            cells.into_iter().map(|(column, value)| format!("{column}: {value}").trim_end().to_owned());
        lines.collect::<Vec<_>>().join("\n").into()
    }
    let mut rules = known_rules(&disclosure(&State::default(), rules, &[]), &Default::default());
    let troops = rules.troop_types.iter_mut().map(|kind| &mut kind.only_if);
    let plans = rules.building_types.iter_mut().map(|plan| &mut plan.only_if);
    for only_if in troops.chain(plans).chain(rules.order_types.iter_mut().map(|kind| &mut kind.only_if)) {
        *only_if = only_if.worded_as_needs();
    }
    let rules = &rules;
    let context = &Context::from_listings(Default::default(), names_in(rules));
    let settings = cells(&RULE_SETTINGS, &RULE_SETTINGS.schema().columns, rules.settings.clone(), context);
    let setting = |(name, value): (_, String)| ((RULE_SETTINGS.sheet.into(), Name::new(name)), value.into());
    let mut book: RuleTexts = settings.into_iter().map(setting).collect();
    rows(&mut book, &MODIFIERS, &rules.modifiers.bands, context);
    rows(&mut book, &EQUIPMENT, rules.equipment.iter().filter(|listed| !listed.is_a_count), context);
    rows(&mut book, &LEVELS, &rules.levels, context);
    rows(&mut book, &SEARCHING, &rules.searching, context);
    rows(&mut book, &TROOP_TYPES, rules.troop_types.iter().filter(|kind| !kind.is_referees_own()), context);
    rows(
        &mut book,
        &BUILDING_TYPES,
        rules.building_types.iter().filter(|plan| !plan.is_referees_own()),
        context,
    );
    for month in &rules.months {
        let cells = [(column::NAME, month.name.to_string()), (column::EACH_MONTH, month.each_month.words())];
        book.insert((CALENDAR.sheet.into(), Name::new(&format!("month {}", month.number))), lines(cells));
    }
    for kind in rules.order_types.iter().filter(|kind| kind.limit() > 0) {
        let marked = cells(&ORDER_TYPES, &schema_of(ORDER_TYPES.sheet).columns, kind.clone(), context);
        let cells = marked.into_iter().skip(1).chain([(column::IF_GOOD, kind.endings.if_good.words())]);
        book.insert((ORDER_TYPES.sheet.into(), kind.name.clone()), lines(cells));
    }
    for terrain in rules.terrain.iter() {
        let yields = Yield::ALL.iter().map(|&of| (of.word(), Tendency::new(terrain, of).to_string()));
        let going = rules.settings.war.then(|| (column::GOING, going(terrain, &rules.settings)));
        book.insert((TERRAIN.sheet.into(), terrain.name.clone()), lines(yields.chain(going)));
    }
    book
}

fn is_of_a_rule(row: &ToldRow) -> bool {
    ![PLAYERS, LEFT].contains(&&*row.sheet)
}

fn is_welcome_of(row: &ToldRow, player: &Name) -> bool {
    &*row.sheet == PLAYERS && row.name == *player
}

/// Records that a player has left, so that nothing of theirs counts, and no successor is taken for them renamed.
pub fn record_departure(told: &mut Vec<ToldRow>, player: &Name, email: Text) {
    told.retain(|row| is_of_a_rule(row) || row.name != *player);
    told.push(ToldRow { sheet: LEFT.into(), name: player.clone(), now: email, ..ToldRow::default() });
}

/// Lists the name and the last Email cell of each player who has left and has not come back.
pub fn former_players(campaign: &CampaignData) -> impl Iterator<Item = (&Name, &Text)> {
    let plays =
        |name: &Name| campaign.state.owners().any(|owner| campaign.state.player_of(owner) == Some(name));
    let rows = campaign.told.iter().filter(move |row| &*row.sheet == LEFT && !plays(&row.name));
    rows.map(|row| (&row.name, &row.now))
}

/// Makes the Told row which says that a player is sent the guide in `month`, and in no later month.
fn welcome(player: &Name, month: Month) -> ToldRow {
    let now = month.to_string().into();
    ToldRow { sheet: PLAYERS.into(), name: player.clone(), now, ..ToldRow::default() }
}

/// Marks each player who is not in the Told rows `before` to get the guide this month. `new` and `join` call this.
pub fn admit_newcomers(campaign: &mut CampaignData, mut before: Vec<ToldRow>) {
    welcome_all(&mut before, &campaign.state, campaign.state.month);
    campaign.told = before;
}

fn welcome_all(told: &mut Vec<ToldRow>, state: &State, month: Month) {
    for player in Player::all(state) {
        if !told.iter().any(|row| is_welcome_of(row, &player.name)) {
            told.retain(|row| &*row.sheet != LEFT || row.name != player.name);
            told.push(welcome(&player.name, month));
        }
    }
}

/// Returns the Told sheet's rows. If it lists no rules, as after an upgrade, the current rules count as already told.
pub fn current_rows(campaign: &CampaignData) -> Vec<ToldRow> {
    let mut told = campaign.told.clone();
    let players = Player::all(&campaign.state);
    if told.iter().any(is_of_a_rule) || players.is_empty() {
        return told;
    }
    if told.is_empty() && !campaign.history.is_empty() {
        let existing =
            |player: &Player| ToldRow { now: Text::default(), ..welcome(&player.name, Month::default()) };
        told.extend(players.iter().map(existing));
    }
    let row = |((sheet, name), now)| ToldRow { sheet, name, now, ..ToldRow::default() };
    told.extend(visible(&campaign.rules).into_iter().map(row));
    told
}

/// Returns the Told sheet's rows as they will be once the current month has been resolved.
pub fn after_turn(campaign: &CampaignData) -> Vec<ToldRow> {
    let mut told = current_rows(campaign);
    if told.is_empty() {
        return told;
    }
    let mut rules = visible(&campaign.rules);
    told.retain_mut(|row| {
        if !is_of_a_rule(row) {
            return true;
        }
        let now = rules.remove(&(row.sheet.clone(), row.name.clone())).unwrap_or_default();
        let before = std::mem::replace(&mut row.now, now);
        row.has_changed = before != row.now;
        row.before = if row.has_changed { before } else { Text::default() };
        row.has_changed || !row.now.is_empty()
    });
    let added = |((sheet, name), now)| ToldRow { sheet, name, now, has_changed: true, ..ToldRow::default() };
    told.extend(rules.into_iter().map(added));
    welcome_all(&mut told, &campaign.state, campaign.state.next_month());
    told
}

/// Returns whether this month's mail is the first that the player gets.
pub fn is_newcomer(campaign: &CampaignData, player: &Player) -> bool {
    match campaign.told.iter().find(|row| is_welcome_of(row, &player.name)) {
        Some(row) => *row.now == campaign.state.month.to_string(),
        None => !campaign.told.is_empty() || campaign.history.is_empty(),
    }
}

/// The rules that have changed since last month's report. They are found once, and each player is then told their share.
#[derive(Default)]
pub struct RuleChanges(Vec<RuleChange>);

struct RuleChange {
    sheet: Text,
    name: Name,
    sentence: String,
}

impl RuleChanges {
    pub fn find(campaign: &CampaignData) -> Self {
        let told = campaign.told.iter().filter(|row| is_of_a_rule(row));
        let as_told = |row: &ToldRow| if row.has_changed { row.before.clone() } else { row.now.clone() };
        let before: RuleTexts =
            told.map(|row| ((row.sheet.clone(), row.name.clone()), as_told(row))).collect();
        // Until a month has been played, the rules are still being chosen, so no change is reported.
        if before.is_empty() || campaign.history.is_empty() && campaign.log.is_empty() {
            return Self::default();
        }
        let now = visible(&campaign.rules);
        let mut keys: Vec<_> = before.keys().chain(now.keys()).collect();
        // Calendar rows are sorted by length first, so that month 2 comes before month 10.
        keys.sort_by_key(|(sheet, name)| {
            (sheet, if **sheet == *CALENDAR.sheet { name.key().len() } else { 0 }, name)
        });
        keys.dedup();
        let change = |key @ (sheet, name): &(Text, Name)| {
            let [before, now] = [&before, &now].map(|book| book.get(key).map_or("", |text| &**text));
            if before == now {
                return None;
            }
            Some(RuleChange {
                sheet: sheet.clone(),
                name: name.clone(),
                sentence: in_words(sheet, name, before, now)?,
            })
        };
        Self(keys.into_iter().filter_map(change).collect())
    }

    /// Returns a sentence for each change that the player can see. `terrains` are the terrains that they have seen.
    pub fn told_to(&self, player: &Player, terrains: &[Name]) -> Vec<String> {
        let seen = self.0.iter().filter(|change| change.audience(terrains).includes(player));
        seen.map(|change| change.sentence.clone()).collect()
    }
}

impl RuleChange {
    fn audience(&self, terrains: &[Name]) -> Audience {
        const COPIED: [&str; 6] = [
            MODIFIERS.sheet,
            EQUIPMENT.sheet,
            LEVELS.sheet,
            SEARCHING.sheet,
            TROOP_TYPES.sheet,
            BUILDING_TYPES.sheet,
        ];
        let sheet = &*self.sheet;
        if sheet == RULE_SETTINGS.sheet {
            let settings = RULE_SETTINGS.schema().columns;
            settings.iter().find(|it| self.name.is(it.name)).map_or(Audience::Referee, |it| it.audience)
        } else if [CALENDAR.sheet, ORDER_TYPES.sheet].contains(&sheet)
            || sheet == TERRAIN.sheet && terrains.contains(&self.name)
        {
            Audience::Rulers
        } else if COPIED.contains(&sheet) {
            schema_of(sheet).columns[0].audience
        } else {
            Audience::Referee
        }
    }
}
