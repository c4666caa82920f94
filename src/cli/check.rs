//! `hexreeve check`.

use serde_json::json;

use super::options::{CampaignArg, Leniency, ReturnPaths};
use super::outcome::Outcome;
use super::packets;
use super::terminal::{TextTable, heading};
use crate::base::{Failure, Name, Word, count, signed, thousands};
use crate::game::campaign::CampaignData;
use crate::game::state::VoyageStatus;
use crate::game::turn::{Accounts, quote};
use crate::referee::commands::check::{Checked, check};
use crate::referee::correspondence::MonthSoFar;

#[derive(clap::Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub campaign: CampaignArg,
    #[command(flatten)]
    pub returns: ReturnPaths,
    #[command(flatten)]
    leniency: Leniency,
}

pub fn run(arguments: &CheckArgs, outcome: &mut Outcome) -> Result<(), Failure> {
    let CheckArgs { campaign, returns: ReturnPaths { orders }, leniency } = arguments;
    let Checked { month: MonthSoFar { opened, returns, .. }, rehearsal, holds } =
        &check(campaign.given(), orders, leniency.strictness(), &mut outcome.found)?;
    let CampaignData { name, state, .. } = &opened.campaign;
    let warnings = count(outcome.found.problems.len() as i64, "warning", "warnings");
    let when = state.month_in_words();
    outcome.say(heading(&match holds {
        0 => format!("{name} is ready to resolve {when}, with {warnings}"),
        held => format!("{name} has {warnings} for {when}, and {held} would hold the month"),
    }));
    outcome.name_month(&opened.campaign);
    packets::tell_returns(returns, outcome);
    purchases(&opened.campaign, outcome);
    realms(state.realms.iter().map(|realm| &realm.name).zip(rehearsal.accounts.iter()), outcome);
    Ok(())
}

/// Lists each line of Purchases with its chance in percent. A line with no price or weight has no figures.
fn purchases(CampaignData { state, rules, .. }: &CampaignData, outcome: &mut Outcome) {
    let mut table =
        TextTable::new(&["Voyage", "Line", "Purchase", ">Amount", ">Slots", ">Target", ">Chance", "Sum"]);
    let mut list = Vec::new();
    for voyage in state.voyages.iter() {
        for line in &voyage.purchases {
            let quote = quote(line, &state.corporations[voyage.corporation], rules).ok();
            let quote = quote.as_ref();
            let amount = quote.map(|quote| quote.amount);
            let slots = quote.map(|quote| quote.slots);
            let target = quote.map(|quote| quote.target(rules));
            let chance = quote.map(|quote| quote.chance(rules));
            let sum = quote.map(|quote| quote.sum(rules));
            let item = line.item.as_ref().map(Name::to_string);
            list.push(json!({
                "voyage": voyage.name.to_string(),
                "line": line.label().to_string(),
                "type": line.goods.word(),
                "item": item,
                "sails": voyage.status == VoyageStatus::InPort,
                "amount": amount,
                "target": target,
                "sum": sum,
                "chance": chance,
                "slots": slots,
            }));
            let what = item.unwrap_or(line.goods.word().into());
            let names = [voyage.name.to_string(), line.label().to_string(), what];
            let figures = [amount, slots, target].map(|number| number.map_or("-".into(), thousands));
            let chance = chance.map_or("-".into(), |chance| format!("{chance}%"));
            table.row(names.into_iter().chain(figures).chain([chance, sum.unwrap_or_default()]));
        }
    }
    outcome.say(table.text());
    outcome.field("purchases", list);
}

fn realms<'a>(realms: impl Iterator<Item = (&'a Name, &'a Accounts)>, outcome: &mut Outcome) {
    let economy = ["Expected", ">Tax", ">Upkeep", ">Harvest", ">Eats", ">Resource"];
    let mut table = TextTable::new(&[&economy[..], &[">Defence", ">Needs", ">Growth", ">Decline"]].concat());
    let mut list = Vec::new();
    for (name, it) in realms {
        let figures = [it.tax, it.upkeep, it.harvest, it.food_needed, it.resource].map(thousands);
        let decline = format!("-{}", thousands(it.decline));
        let rest = [it.defence.to_string(), thousands(it.defence_needed), signed(it.growth), decline];
        table.row([name.to_string()].into_iter().chain(figures).chain(rest));
        table.flag(2, it.unpaid_units > 0).flag(4, it.unfed_hexes > 0).flag(6, it.is_defence_thin());
        list.push(json!({
            "realm": name.to_string(),
            "tax": it.tax,
            "upkeep": it.upkeep,
            "harvest": it.harvest,
            "food_needed": it.food_needed,
            "unfed_hexes": it.unfed_hexes,
            "resource": it.resource,
            "defence": it.defence.to_f64(),
            "defence_needed": it.defence_needed,
            "growth": it.growth,
            "decline": it.decline,
        }));
    }
    outcome.say(table.text());
    outcome.field("realms", list);
}
