//! Writes the Campaign and Rules sheets in full, so that a campaign keeps its own rules.

use super::placing::Writer;
use crate::base::{Address, Format, Name, RowId};
use crate::formats::grid::Value;
use crate::game::campaign::CampaignData;
use crate::game::rules::Settings;
use crate::tables::schema::declaration::Table;
use crate::tables::schema::defaults::{self, DefaultValue, EXPLANATIONS, Explanation};
use crate::tables::schema::tables::{
    CAMPAIGN, CAMPAIGN_SETTINGS, CampaignSettings, RULE_SETTINGS, RULES, SettingRow,
};
use crate::tables::schema::{Choices, Column, Shape};

impl Writer<'_> {
    pub(super) fn campaign_settings(&mut self, campaign: &CampaignData) {
        let header = CampaignSettings {
            name: campaign.name.clone(),
            month: campaign.state.month,
            era: campaign.state.calendar.era.clone(),
            seed: campaign.seed.clone(),
            format: Some(Format::NEWEST.number()),
            defaults: Some(campaign.defaults.number()),
            hex_digits: Some(campaign.state.grid.digits as i64),
            low_columns: campaign.state.grid.low_columns,
            mailing: campaign.mailing.clone(),
            written_by: concat!("hexreeve ", env!("CARGO_PKG_VERSION")).into(),
        };
        let declared = CAMPAIGN_SETTINGS.schema().columns;
        let (_, values) = CAMPAIGN_SETTINGS.write(header, self.context);
        let row = |(setting, value): (&Column, Value)| SettingRow {
            name: Name::new(setting.name),
            value,
            meaning: setting.note.into(),
            ..SettingRow::default()
        };
        let rows = declared.iter().zip(values).map(row).collect();
        self.settings(&CAMPAIGN, &declared, overlay(rows, &self.layout.campaign_settings));
    }

    pub(super) fn rule_settings(&mut self, settings: &Settings, format: Format) {
        let (_, values) = RULE_SETTINGS.write(settings.clone(), self.context);
        let (_, usual) = RULE_SETTINGS.write(defaults::settings(format), self.context);
        let defaults = defaults::values(format);
        let row = |((default, Explanation { rule, meaning }), value): ((&DefaultValue, &Explanation), _)| {
            SettingRow {
                row: RowId::NEW,
                name: Name::new(&default.setting),
                value,
                origin: default.origin.as_str().into(),
                meaning: format!("{rule}: {meaning}").into(),
            }
        };
        let rows = defaults.iter().zip(&*EXPLANATIONS).zip(values).map(row).collect();
        let mut rows = overlay(rows, &self.layout.rule_settings);
        // A published number that the referee has changed is a house rule, until it is changed back.
        for ((row, usual), default) in rows.iter_mut().zip(usual).zip(defaults) {
            if ["Published", "House"].contains(&&*row.origin) {
                row.origin = if row.value == usual { default.origin.into() } else { "House".into() };
            }
        }
        self.settings(&RULES, &RULE_SETTINGS.schema().columns, rows);
    }

    fn settings(&mut self, table: &Table<SettingRow>, declared: &[Column], rows: Vec<SettingRow>) {
        self.table(table, rows.into_iter());
        let Some((sheet, area)) = self.written.last_mut() else { return };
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

/// Gives the program's rows the places, origins and meanings of the rows `found`, and appends the referee's own rows.
fn overlay(mut rows: Vec<SettingRow>, found: &[SettingRow]) -> Vec<SettingRow> {
    for old in found {
        let Some(row) = rows.iter_mut().find(|row| row.name == old.name) else {
            rows.push(old.clone());
            continue;
        };
        row.row = old.row;
        for (new, old) in [(&mut row.origin, &old.origin), (&mut row.meaning, &old.meaning)] {
            if !old.is_empty() {
                new.clone_from(old);
            }
        }
    }
    rows
}
