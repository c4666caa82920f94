//! `hexreeve forecast`.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::options::{CampaignArg, DestinationArgs, word};
use super::outcome::Outcome;
use super::progress;
use super::terminal::{TextTable, heading, printable};
use crate::base::{Failure, Stock, Stocks, Word, thousands, tidy};
use crate::game::forecast::{ForecastSpan, Prospect, Spread, Study, Trial, Trouble};
use crate::game::rules::Settings;
use crate::game::state::Steward;
use crate::referee::commands::forecast::ForecastJob;
use crate::tables::change_setting;

#[derive(clap::Args)]
pub struct ForecastArgs {
    #[command(flatten)]
    campaign: CampaignArg,
    /// How many futures to play
    #[arg(long, value_name = "N", default_value_t = 1_000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    runs: u32,
    /// How many months each future lasts
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = clap::value_parser!(u16).range(1..=1_200))]
    months: u16,
    /// Also play the same futures with a setting of the Rules sheet changed, like "Spoilage=20%" (repeatable)
    #[arg(long = "set", value_name = "SETTING=VALUE", value_parser = change)]
    changes: Vec<Trial>,
    /// Have a Caretaker, Builder, Settler or Warlord play every realm and corporation that has no steward
    #[arg(long, value_name = "KIND", value_parser = word::<Steward>)]
    steward: Option<Steward>,
    #[command(flatten)]
    destination: DestinationArgs,
}

#[derive(Serialize)]
struct ForecastRealmJson {
    realm: String,
    #[serde(flatten)]
    own_rules: Option<ProspectJson>,
    /// The realm's prospect under the changed rules, which is null without `--set`.
    changed: Option<ProspectJson>,
}

/// A realm's prospect at the end of the forecast's last month.
#[derive(Serialize)]
struct ProspectJson {
    /// The chance of each kind of trouble, in percent.
    chances: BTreeMap<String, f64>,
    stocks: Stocks<Value>,
}

impl From<&Prospect> for ProspectJson {
    fn from(prospect: &Prospect) -> Self {
        let key = |word: &str| word.to_lowercase().replace(' ', "_");
        let rounded = |number: f64| (number * 10_000.0).round() / 10_000.0;
        let spread = |Spread { percentiles: [p10, p50, p90], mean, deviation }| {
            let [mean, deviation] = [mean, deviation].map(rounded);
            json!({ "p10": p10, "p50": p50, "p90": p90, "mean": mean, "deviation": deviation })
        };
        let percents = prospect.troubles.map(|share| rounded(share * 100.0));
        Self {
            chances: Trouble::words().into_iter().map(key).zip(percents).collect(),
            stocks: prospect.stocks.map(spread),
        }
    }
}

/// Parses `--set`, and tries it on default settings so that a slip is reported before any file is read.
fn change(text: &str) -> Result<Trial, String> {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    let value = tidy(value);
    let setting = change_setting(&mut Settings::default(), name, &value)
        .map_err(|fault| format!("{}\n  help: {}", fault.cause, fault.cure))?;
    if value.is_empty() {
        return Err(format!("{setting} has no value\n  help: write it like --set \"Spoilage=20%\""));
    }
    Ok(Trial { setting, value })
}

pub fn run(arguments: &ForecastArgs, outcome: &mut Outcome) -> Result<(), Failure> {
    let span = ForecastSpan { runs: arguments.runs, months: arguments.months };
    let changes = &arguments.changes;
    let forecast =
        ForecastJob::open(arguments.campaign.given(), span, changes, arguments.steward, &mut outcome.found)?;
    let bar = progress::bar("futures");
    let futures = span.runs as usize * if changes.is_empty() { 1 } else { 2 };
    let campaign = &forecast.opened.campaign;
    let study = Study::new(campaign, span, changes, &forecast.changed_rules, move || bar.step_done(futures));
    forecast.write(&study, &arguments.destination.get(), &mut outcome.found)?;
    say(&study, outcome);
    fill_in(&study, outcome);
    Ok(())
}

fn say(study: &Study, outcome: &mut Outcome) {
    let table =
        |headers: Vec<String>| TextTable::new(&headers.iter().map(String::as_str).collect::<Vec<_>>());
    let sides = study.rule_set_count();
    let beside = |header: &str| [format!(">{header}"), ">changed".into()].into_iter().take(sides);
    let mut chances = table(
        ["Chance of".into()].into_iter().chain(Trouble::words().into_iter().flat_map(beside)).collect(),
    );
    let percentiles =
        [">10th", ">50th", ">90th", ">Changed: 10th", ">50th", ">90th"].into_iter().take(3 * sides);
    let when = format!("After {}", study.last_month());
    let mut stocks =
        table([&when, "Stock", ">Now"].into_iter().chain(percentiles).map(String::from).collect());

    for (id, realm) in study.campaign.state.realms.entries() {
        let percents = study.chances(id).map(|share| format!("{:.1}%", share * 100.0));
        chances.row([realm.name.to_string()].into_iter().chain(percents));
        for (column, share) in (1..).zip(study.chances(id)) {
            chances.flag(column, share >= Trouble::WORTH_NOTICE);
        }
        for &stock in Stock::ALL {
            let name = if stock == Stock::default() { realm.name.to_string() } else { String::new() };
            stocks.row([name, stock.to_string()].into_iter().chain(study.figures(id, stock).map(thousands)));
        }
    }
    outcome.say(heading(&format!("{}: {}", study.campaign.name, study.in_words())));
    outcome.say(printable(&study.changes_in_words().unwrap_or_default()));
    outcome.say(chances.text());
    outcome.say(stocks.text());
}

fn fill_in(study: &Study, outcome: &mut Outcome) {
    let realms = study.campaign.state.realms.entries().map(|(id, realm)| {
        let mut ends = study.final_prospects(id).map(ProspectJson::from);
        ForecastRealmJson { realm: realm.name.to_string(), own_rules: ends.next(), changed: ends.next() }
    });
    outcome.name_month(study.campaign);
    outcome.field("runs", study.span.runs);
    outcome.field("months", study.span.months);
    let settings: BTreeMap<_, _> = study.changes.iter().map(|it| (it.setting, &it.value)).collect();
    outcome.field("set", settings);
    outcome.field("realms", realms.collect::<Vec<_>>());
}
