//! Gathers the rules that a player may read, which are the settings and columns that are marked for that player.

use crate::base::{BuildingTypeId, Calendar, Id, Name, Text};
use crate::game::campaign::{CampaignData, GamePart, Player};
use crate::game::knowledge::unseen_types;
use crate::game::rules::{
    Band, BuildingType, CalendarMonth, Equipment, Level, Rules, Searching, Settings, Tendency, Terrain,
    TroopType, Yield, going,
};
use crate::game::state::{Listing, names_in};
use crate::tables::schema::Column;
use crate::tables::schema::declaration::Table;
use crate::tables::schema::defaults::{EXPLANATIONS, Explanation};
use crate::tables::schema::setting_groups::SettingGroup;
use crate::tables::schema::tables::{
    BUILDING_TYPES, EQUIPMENT, LEVELS, MODIFIERS, RULE_SETTINGS, SEARCHING, TROOP_TYPES,
};

pub struct Rulebook {
    /// The campaign's settings, in which every setting that is secret from the player is cleared.
    pub settings: Settings,
    /// Whether the player is shown each setting, in the order in which the settings are declared.
    pub are_settings_given: Vec<bool>,
    /// The rows of the Calendar. The list is empty if the months have their usual names and no effects.
    pub months: Vec<CalendarMonth>,
    pub modifiers: Vec<Band>,
    pub equipment: Vec<Equipment>,
    pub levels: Vec<Level>,
    pub searching: Vec<Searching>,
    /// The troop types from the cheapest, as the building types are too.
    pub troop_types: Vec<TroopType>,
    /// The troop types in the order in which they take losses. The list is empty if there is no war.
    pub loss_order: Vec<Name>,
    pub building_types: Vec<BuildingType>,
    /// The terrains that the player has seen.
    pub terrains: Vec<TerrainView>,
    /// The lists of names that the ids on the player's other rows refer to.
    pub listings: Vec<(Listing, Vec<Name>)>,
}

impl Rulebook {
    pub fn name_of_building(&self, kind: BuildingTypeId) -> &Name {
        let names = self.listings.iter().find(|(listing, _)| *listing == Listing::BuildingTypes);
        &names.expect("a rulebook lists the building types").1[kind.index()]
    }

    /// Gathers a player's rules. `rules` are the campaign's as that player knows them.
    pub fn new(campaign: &CampaignData, rules: &Rules, player: &Player, terrains: &[Name]) -> Self {
        /// Returns a table's rows as the player sees them, or no rows if the player may see none of its columns.
        fn given<'a, R: Default + Clone + 'a>(
            table: &Table<R>,
            player: &Player,
            rows: impl IntoIterator<Item = &'a R>,
        ) -> Vec<R> {
            let is_given = table.schema().columns.iter().any(|column| column.audience.includes(player));
            if is_given { table.as_seen_by(player, rows.into_iter().cloned()) } else { Vec::new() }
        }

        let settings = RULE_SETTINGS.schema().columns;
        let is_given = |(setting, explanation): (&Column, &Explanation)| {
            setting.audience.includes(player)
                && campaign.plays(SettingGroup::of_rule(explanation).part)
                && (rules.settings.war || !explanation.rule.starts_with('W'))
        };
        let unseen = unseen_types(&campaign.state, &campaign.rules, &player.realms);
        let is_seen = |listing, name: &Name| !unseen.contains(&(listing, name.clone()));
        let mut building_types: Vec<BuildingType> = rules.building_types.iter().cloned().collect();
        building_types.retain(|plan| is_seen(Listing::BuildingTypes, &plan.name));
        let mut troop_types: Vec<TroopType> = rules.troop_types.iter().cloned().collect();
        troop_types.retain(|kind| is_seen(Listing::TroopTypes, &kind.name));
        let mut loss_order: Vec<&TroopType> =
            if rules.settings.war { troop_types.iter().collect() } else { Vec::new() };
        loss_order.sort_by(|one, other| one.loss_rank().cmp(&other.loss_rank()));
        let loss_order = loss_order.into_iter().map(|kind| kind.name.clone()).collect();
        troop_types
            .sort_by_cached_key(|kind| (kind.is_referees_own(), kind.gold, kind.resource, kind.name.clone()));
        building_types
            .sort_by_cached_key(|plan| (plan.is_referees_own(), plan.gold, plan.resource, plan.name.clone()));
        troop_types.iter_mut().for_each(|kind| kind.speed = rules.settings.war.then(|| kind.speed()));
        let mut months: Vec<CalendarMonth> = rules.months.clone();
        if player.realms.is_empty() {
            months.iter_mut().for_each(|month| month.each_month = Default::default());
        }
        let is_usual = months.iter().map(|month| &month.name).eq(&*Calendar::default().names)
            && months.iter().all(|month| month.each_month.is_empty());
        let mut equipment: Vec<Equipment> =
            rules.equipment.iter().filter(|listed| !listed.is_a_count).cloned().collect();
        if !campaign.plays(GamePart::Colonies) {
            equipment.iter_mut().for_each(|item| item.when_used = Default::default());
        }
        let seen = rules.terrain.iter().filter(|terrain| terrains.contains(&terrain.name));
        Self {
            settings: given(&RULE_SETTINGS, player, [&rules.settings]).pop().unwrap_or_default(),
            are_settings_given: settings.iter().zip(&*EXPLANATIONS).map(is_given).collect(),
            months: if is_usual { Vec::new() } else { months },
            modifiers: given(&MODIFIERS, player, &rules.modifiers.bands),
            equipment: given(&EQUIPMENT, player, &equipment),
            levels: given(
                &LEVELS,
                player,
                if campaign.plays(GamePart::Colonies) { &rules.levels[..] } else { &[] },
            ),
            searching: given(&SEARCHING, player, &rules.searching),
            troop_types: given(&TROOP_TYPES, player, &troop_types),
            loss_order,
            building_types: given(&BUILDING_TYPES, player, &building_types),
            terrains: seen.map(|terrain| TerrainView::new(terrain, &rules.settings)).collect(),
            listings: names_in(rules).filter(|&(listing, _)| listing != Listing::Topics).collect(),
        }
    }
}

/// A terrain, with the amount of each [`Yield`] that it tends to give.
#[derive(Clone, Debug, Default)]
pub struct TerrainView {
    pub terrain: Name,
    pub yields: [Text; 2],
    /// What it costs a marching unit to enter the terrain, in words. The text is blank if the War setting is off.
    pub going: Text,
}

impl TerrainView {
    fn new(terrain: &Terrain, settings: &Settings) -> Self {
        let yields =
            [Yield::Subsistence, Yield::Resource].map(|of| Tendency::new(terrain, of).to_string().into());
        Self { terrain: terrain.name.clone(), yields, going: going(terrain, settings).into() }
    }
}
