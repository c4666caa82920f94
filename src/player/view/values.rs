//! Works out what a hex's families now produce, and why that differs from the hex's base values (E1, T2).

use crate::base::{Hundredths, Name, Word};
use crate::game::rules::{Amount, Consequence, Consequences, Effect, Rules, Term, Yield};
use crate::game::state::{ActiveEffect, Duty, Land, Progress, Realm};
use crate::game::turn::months;

/// Returns the hex's current value for each [`Yield`], and a line of reasons for each value that effects have changed.
/// `lent` holds the effects that the month and the realm's buildings will give it for this month only.
pub(super) fn current_values(
    land: &Land,
    realm: &Realm,
    lent: &[ActiveEffect],
    rules: &Rules,
) -> ([Option<Hundredths>; 2], String) {
    let mut values = land.values;
    let mut reasons = Vec::new();
    for (&of, value) in Yield::ALL.iter().zip(&mut values) {
        let effect = if of == Yield::Subsistence { Effect::SubsistenceValue } else { Effect::ResourceValue };
        let applies = |it: &&ActiveEffect| it.effect == effect && it.hex.is_none_or(|hex| hex == land.hex);
        let mut here: Vec<&ActiveEffect> = realm.effects.iter().chain(lent).filter(applies).collect();
        here.sort_by_key(|active| (active.lender.is_some(), active.hex, active.months_left, active.amount));
        let mut sources = effect_sources(land, realm, rules);
        let mut changes: Vec<_> = here
            .into_iter()
            .map(|active| {
                (
                    active.amount_among(land.families.get()),
                    cause(active, &mut sources) + &sharing(active, land),
                )
            })
            .collect();
        if of == Yield::Subsistence
            && realm.levies_of(land.hex).any(|levy| levy.duty == Duty::EmergencyLevy && levy.all_men() > 0)
        {
            changes.push((-rules.settings.emergency_levy_penalty, "while its Emergency levy stands".into()));
        }
        if changes.is_empty() {
            continue;
        }
        let Some(bare) = *value else { continue };
        *value = Some((bare + changes.iter().map(|&(amount, _)| amount).sum()).max(Hundredths::ZERO));
        let signed = |(amount, why): &(Hundredths, String)| {
            format!(", {}{amount} {why}", if *amount < Hundredths::ZERO { "" } else { "+" })
        };
        reasons.push(format!("{of} {bare}{}.", changes.iter().map(signed).collect::<String>()));
    }
    (values, reasons.join("\n"))
}

/// Says why an item gives less than its Amount, if the hex has outgrown it (R5).
fn sharing(active: &ActiveEffect, land: &Land) -> String {
    let families = land.families.get();
    let served = active.serves.filter(|&served| served < families);
    served
        .map(|served| format!(" ({} for {served} of its {families} families)", active.amount))
        .unwrap_or_default()
}

/// Lists the hex's buildings and the realm's discoveries, each with its consequences and whether those are local.
fn effect_sources<'a>(
    land: &Land,
    realm: &Realm,
    rules: &'a Rules,
) -> Vec<(&'a Name, &'a Consequences, bool)> {
    let plans = land.finished_buildings().map(|building| &rules.building_types[building.kind]);
    let known = realm.research.iter().filter(|research| research.status == Progress::Discovered);
    let topics =
        known.map(|research| &rules.topics[research.topic]).map(|topic| (&topic.name, &topic.reward, false));
    plans.map(|plan| (&plan.name, &plan.when_built, true)).chain(topics).collect()
}

/// Describes an effect's cause, but only as far as the player could work it out, since Source is the referee's note.
fn cause(active: &ActiveEffect, sources: &mut Vec<(&Name, &Consequences, bool)>) -> String {
    let brings_it = |&(_, consequences, is_local): &(&Name, &Consequences, bool)| {
        let is_it = |does: &Consequence| match *does {
            Consequence::Change {
                effect,
                raises,
                by: Amount::Fixed(by),
                term: Term::Unsaid | Term::ForGood,
            } => (effect, if raises { by } else { -by }) == (active.effect, active.amount),
            _ => false,
        };
        is_local == active.hex.is_some() && consequences.steps().iter().any(|step| is_it(&step.does))
    };
    match (active.months_left, sources.iter().position(brings_it)) {
        _ if active.lender.is_some() => format!("from {}", active.source),
        (Some(left), _) => format!("from an effect with {} to run", months(left)),
        (None, Some(place)) => format!("from {}", sources.remove(place).0),
        (None, None) => "from a lasting effect".into(),
    }
}
