//! Writes the Campaign and Rules sheets, so that a campaign keeps its own rules.

use super::placing::Writer;
use crate::base::{Address, Format, Name, RowId, capitalised};
use crate::formats::grid::{Sheet, Value};
use crate::game::campaign::CampaignData;
use crate::tables::book::{Fold, TableArea};
use crate::tables::schema::declaration::Table;
use crate::tables::schema::defaults::{self, EXPLANATIONS};
use crate::tables::schema::setting_groups::{
    BOOKKEEPING_GROUP, CAMPAIGN_GROUPS, MAIL_GROUP, MOST_CHANGED, MOST_ON_TOP, RULE_GROUPS, SettingGroup,
};
use crate::tables::schema::tables::{
    CAMPAIGN, CAMPAIGN_SETTINGS, CampaignSettings, RULE_SETTINGS, RULES, SettingRow,
};
use crate::tables::schema::{Choices, Column, Shape};

/// A setting's row, with the group that it is folded in. A setting with no group is at the top of its sheet.
struct GroupedSetting {
    row: SettingRow,
    group: Option<&'static SettingGroup>,
    /// Whether the setting is in use, so that its group is left unfolded.
    is_in_use: bool,
}

impl Writer<'_> {
    pub(super) fn campaign_settings(&mut self, campaign: &CampaignData) {
        let header = CampaignSettings {
            name: campaign.name.clone(),
            month: campaign.state.month,
            era: campaign.state.calendar.era.clone(),
            seed: campaign.seed.clone(),
            game: campaign.game,
            last_month: campaign.last_month,
            format: Some(Format::NEWEST.number()),
            defaults: Some(campaign.defaults.number()),
            hex_digits: Some(campaign.state.grid.digits as i64),
            layout: campaign.state.grid.layout,
            low_columns: campaign.state.grid.low_columns,
            mailing: campaign.mailing.clone(),
            written_by: concat!("hexreeve ", env!("CARGO_PKG_VERSION")).into(),
        };
        let declared = CAMPAIGN_SETTINGS.schema().columns;
        let (_, values) = CAMPAIGN_SETTINGS.write(header, self.context);
        let is_by_mail = campaign.is_by_mail();
        let grouped = |(setting, value): (&Column, Value)| {
            let group = SettingGroup::of_campaign_setting(setting.name);
            let is_set = !value.is_blank() && value.shown() != "no";
            let is_in_use =
                group != Some(&BOOKKEEPING_GROUP) && is_set || group == Some(&MAIL_GROUP) && is_by_mail;
            let row = SettingRow {
                name: Name::new(setting.name),
                value,
                meaning: setting.note.into(),
                ..SettingRow::default()
            };
            GroupedSetting { row: as_found(row, &self.layout.campaign_settings), group, is_in_use }
        };
        let settings: Vec<_> = declared.iter().zip(values).map(grouped).collect();
        self.settings(&CAMPAIGN, &declared, &settings, &CAMPAIGN_GROUPS, &self.layout.campaign_settings);
    }

    pub(super) fn rule_settings(&mut self, campaign: &CampaignData) {
        let found = &self.layout.rule_settings;
        let (_, values) = RULE_SETTINGS.write(campaign.rules.settings.clone(), self.context);
        let (_, usual) = RULE_SETTINGS.write(defaults::settings(campaign.defaults), self.context);
        let explained = defaults::values(campaign.defaults).into_iter().zip(&*EXPLANATIONS);
        let mut settings = Vec::new();
        for ((default, explanation), (value, usual)) in explained.zip(values.into_iter().zip(usual)) {
            let group = SettingGroup::of_rule(explanation);
            let is_in_use = value != usual;
            let row = SettingRow {
                row: RowId::NEW,
                name: Name::new(&default.setting),
                value,
                origin: default.origin.as_str().into(),
                meaning: capitalised(&explanation.meaning).into(),
                rule: explanation.rule.as_str().into(),
            };
            let mut row = as_found(row, found);
            // A published number that the referee has changed is a house rule, until it is changed back.
            if ["Published", "House"].contains(&&*row.origin) {
                row.origin = if is_in_use { "House".into() } else { default.origin.into() };
            }
            // A missing row has the default, so a half that isn't played needs none.
            if campaign.plays(group.part) || is_in_use || row.row != RowId::NEW {
                settings.push(GroupedSetting { row, group: Some(group), is_in_use });
            }
        }
        let is_played = |name: &&str| {
            settings
                .iter()
                .any(|it| it.row.name.is(name) && it.group.is_some_and(|group| campaign.plays(group.part)))
        };
        let on_top: Vec<&str> = MOST_CHANGED.into_iter().filter(is_played).take(MOST_ON_TOP).collect();
        let rank = |setting: &GroupedSetting| on_top.iter().position(|name| setting.row.name.is(name));
        settings.sort_by_cached_key(|setting| rank(setting).unwrap_or(MOST_ON_TOP));
        settings.iter_mut().take(on_top.len()).for_each(|setting| setting.group = None);
        self.settings(&RULES, &RULE_SETTINGS.schema().columns, &settings, &RULE_GROUPS.each_ref(), found);
    }

    /// Writes a sheet of settings. A sheet with no headings, as older formats had it, is laid out in groups, unless the
    /// referee has anything on it that depends on where its rows are.
    fn settings(
        &mut self,
        table: &Table<SettingRow>,
        declared: &[Column],
        settings: &[GroupedSetting],
        groups: &[&'static SettingGroup],
        found: &[SettingRow],
    ) {
        let is_declared = |row: &SettingRow| settings.iter().any(|it| it.row.name == row.name);
        let is_laid_afresh = found.iter().all(is_declared) && !self.layout.has_additions(table.sheet);
        let members = |group| settings.iter().filter(move |it| it.group == group).map(|it| it.row.clone());
        let mut rows: Vec<SettingRow> = members(None).collect();
        for &group in groups {
            let name = Name::new(group.heading);
            let is_new = is_laid_afresh || members(Some(group)).all(|row| row.row == RowId::NEW);
            if is_new && members(Some(group)).next().is_some() && found.iter().all(|row| row.name != name) {
                let meaning = "Click + or − in the left margin to show or hide these settings.".into();
                rows.push(SettingRow { name, meaning, ..SettingRow::default() });
            }
            rows.extend(members(Some(group)));
        }
        if is_laid_afresh {
            rows.iter_mut().for_each(|row| row.row = RowId::NEW);
        }
        // The headings that the sheet has already are kept as the referee's own rows are.
        rows.extend(found.iter().filter(|row| !is_declared(row)).cloned());
        self.table(table, rows.into_iter());
        let Some((sheet, area)) = self.written.last_mut() else { return };
        area.folds = folds(sheet, area, settings, groups);
        area.folds.iter_mut().for_each(|fold| keep_unfolded(fold, sheet));
        let [names, values] = [area.columns[0], area.columns[1]];
        for Column { name, kind, .. } in declared {
            let rows = sheet.rows.iter().filter(|row| row.value(names).shown() == *name);
            let cells = rows.map(|row| Address::new(row.number, values));
            if kind.shape == Shape::Day {
                area.days.extend(cells);
            } else if kind.choices != Choices::Any {
                area.choices.extend(cells.map(|cell| (cell, kind.choices.clone())));
            }
        }
    }
}

/// Leaves a group open if the referee has opened it. One that is in use is opened even if it was folded.
fn keep_unfolded(fold: &mut Fold, sheet: &mut Sheet) {
    let rows = fold.heading + 1..fold.heading + fold.rows + 1;
    let is_unfolded = sheet.row_layouts.range(rows.clone()).any(|(_, row)| row.level > 0 && !row.is_hidden);
    let was_folded = !is_unfolded && sheet.row_layouts.range(rows.clone()).any(|(_, row)| row.level > 0);
    fold.is_open |= is_unfolded;
    // LibreOffice moves the mark of a folded group to the row below it, which is the next heading.
    for (number, row) in sheet.row_layouts.range_mut(fold.heading..=rows.end) {
        row.is_collapsed = false;
        row.is_hidden &= !(was_folded && rows.contains(number));
    }
}

/// Finds each heading on a written sheet, with the unbroken run of its own settings that follows it.
fn folds(
    sheet: &Sheet,
    area: &TableArea,
    settings: &[GroupedSetting],
    groups: &[&'static SettingGroup],
) -> Vec<Fold> {
    let name_in = |row: u32| Some(sheet.row(row)?.value(area.columns[0]).shown());
    let fold = |heading: u32| {
        let name = name_in(heading)?;
        let group = *groups.iter().find(|group| group.heading == name)?;
        let member = |row| {
            let name = name_in(row)?;
            settings.iter().find(|it| it.group == Some(group) && it.row.name.as_str() == name)
        };
        let members: Vec<&GroupedSetting> = (heading + 1..).map_while(member).collect();
        Some(Fold { heading, rows: members.len() as u32, is_open: members.iter().any(|it| it.is_in_use) })
    };
    sheet.rows.iter().filter(|row| row.number > area.header).filter_map(|row| fold(row.number)).collect()
}

/// Gives one of the program's rows the place, origin and meaning that it has among the rows `found`.
fn as_found(mut row: SettingRow, found: &[SettingRow]) -> SettingRow {
    let Some(old) = found.iter().find(|old| old.name == row.name) else { return row };
    row.row = old.row;
    if !old.origin.is_empty() {
        row.origin = old.origin.clone();
    }
    // Formats 1 and 2 began a Meaning with the number of its rule.
    let is_a_rule = |word: &str| {
        word.len() <= 3
            && word.starts_with(char::is_uppercase)
            && word.chars().skip(1).all(|it| it.is_ascii_digit())
    };
    match old.meaning.split_once(": ") {
        Some((rule, meaning)) if old.rule.is_empty() && !row.rule.is_empty() && is_a_rule(rule) => {
            row.meaning = capitalised(meaning).into()
        }
        _ if !old.meaning.is_empty() => row.meaning = old.meaning.clone(),
        _ => {}
    }
    row
}
