//! `hexreeve check`.

use serde::Serialize;

use super::options::{CampaignArg, Leniency, ReturnPaths};
use super::outcome::Outcome;
use super::packets;
use super::terminal::{TextTable, heading};
use crate::base::{Failure, Name, Word, count, signed, thousands};
use crate::game::campaign::CampaignData;
use crate::game::state::{Purchase, Voyage, VoyageStatus};
use crate::game::turn::Accounts;
use crate::game::turn::quote;
use crate::referee::commands::check::{Checked, check};
use crate::referee::correspondence::MonthSoFar;

#[derive(clap::Args)]
pub struct CheckArgs {
    #[command(flatten)]
    which: CampaignArg,
    #[command(flatten)]
    returns: ReturnPaths,
    #[command(flatten)]
    leniency: Leniency,
}

/// A line with no price or weight has no figures.
#[derive(Serialize)]
struct PurchaseJson {
    voyage: String,
    line: String,
    r#type: &'static str,
    item: Option<String>,
    sails: bool,
    amount: Option<i64>,
    target: Option<i64>,
    sum: Option<String>,
    /// In percent.
    chance: Option<i64>,
    slots: Option<i64>,
}

#[derive(Serialize)]
struct CheckedRealmJson {
    realm: String,
    tax: i64,
    upkeep: i64,
    harvest: i64,
    food_needed: i64,
    unfed_hexes: i64,
    resource: i64,
    defence: f64,
    defence_needed: i64,
    growth: i64,
    decline: i64,
}

pub fn run(arguments: &CheckArgs, outcome: &mut Outcome) -> Result<(), Failure> {
    let CheckArgs { which, returns, leniency } = arguments;
    let Checked { month: MonthSoFar { opened, intake, .. }, rehearsal, holds } =
        &check(which.given(), &returns.orders, leniency.strictness(), &mut outcome.found)?;
    let CampaignData { name, state, .. } = &opened.campaign;
    let (warnings, when) =
        (count(outcome.found.problems.len() as i64, "warning", "warnings"), state.month_in_words());
    outcome.say(heading(&match holds {
        0 => format!("{name} is ready to resolve {when}, with {warnings}"),
        held => format!("{name} has {warnings} for {when}, and {held} would hold the month"),
    }));
    outcome.name_month(&opened.campaign);
    packets::tell_returns(intake, outcome);
    purchases(&opened.campaign, outcome);
    realms(state.realms.iter().map(|realm| &realm.name).zip(rehearsal.accounts.iter()), outcome);
    Ok(())
}

fn purchases(campaign: &CampaignData, outcome: &mut Outcome) {
    let (state, rules) = (&campaign.state, &campaign.rules);
    let quoted = |voyage: &Voyage, line: &Purchase| {
        let quote = quote(line, &state.corporations[voyage.corporation], rules).ok();
        PurchaseJson {
            voyage: voyage.name.to_string(),
            line: line.label().to_string(),
            r#type: line.goods.word(),
            item: line.item.as_ref().map(Name::to_string),
            sails: voyage.status == VoyageStatus::InPort,
            amount: quote.as_ref().map(|quote| quote.amount),
            target: quote.as_ref().map(|quote| quote.target(rules)),
            sum: quote.as_ref().map(|quote| quote.sum(rules)),
            chance: quote.as_ref().map(|quote| quote.chance(rules)),
            slots: quote.as_ref().map(|quote| quote.slots),
        }
    };
    let lines: Vec<_> = state
        .voyages
        .iter()
        .flat_map(|voyage| voyage.purchases.iter().map(|line| quoted(voyage, line)))
        .collect();
    let mut table =
        TextTable::new(&["Voyage", "Line", "Purchase", ">Amount", ">Slots", ">Target", ">Chance", "Sum"]);
    for line in &lines {
        let [amount, slots, target] =
            [line.amount, line.slots, line.target].map(|number| number.map_or("-".into(), thousands));
        let (what, chance) = (
            line.item.clone().unwrap_or(line.r#type.into()),
            line.chance.map_or("-".into(), |chance| format!("{chance}%")),
        );
        table.row([
            line.voyage.clone(),
            line.line.clone(),
            what,
            amount,
            slots,
            target,
            chance,
            line.sum.clone().unwrap_or_default(),
        ]);
    }
    outcome.say(table.text());
    outcome.field("purchases", lines);
}

fn realms<'a>(realms: impl Iterator<Item = (&'a Name, &'a Accounts)>, outcome: &mut Outcome) {
    let mut table = TextTable::new(&[
        "Expected",
        ">Tax",
        ">Upkeep",
        ">Harvest",
        ">Eats",
        ">Resource",
        ">Defence",
        ">Needs",
        ">Growth",
        ">Decline",
    ]);
    let mut list = Vec::new();
    for (name, accounts) in realms {
        let &Accounts {
            tax,
            upkeep,
            harvest,
            food_needed,
            unfed_hexes,
            resource,
            defence,
            defence_needed,
            growth,
            decline,
            ..
        } = accounts;
        let figures = [tax, upkeep, harvest, food_needed, resource].map(thousands);
        let rest = [
            defence.to_string(),
            thousands(defence_needed),
            signed(growth),
            format!("-{}", thousands(decline)),
        ];
        table.row([name.to_string()].into_iter().chain(figures).chain(rest));
        table.flag(2, accounts.unpaid_units > 0).flag(4, unfed_hexes > 0).flag(6, accounts.is_defence_thin());
        let (realm, defence) = (name.to_string(), defence.to_f64());
        list.push(CheckedRealmJson {
            realm,
            tax,
            upkeep,
            harvest,
            food_needed,
            unfed_hexes,
            resource,
            defence,
            defence_needed,
            growth,
            decline,
        });
    }
    outcome.say(table.text());
    outcome.field("realms", list);
}
