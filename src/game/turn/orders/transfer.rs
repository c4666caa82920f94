//! The Transfer order (W4) moves fit men from one unit to another, which may be new.

use super::common::Slot::{Needed, Or};
use super::common::{
    Clause, Clerk, LineSpeller, Link, Measure, OrderCells, OrderInfo, OrderResult, OrderRule, Quota,
    to_strings,
};
use crate::base::{Exact, MOST, Name, RealmId, RowId};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::Settings;
use crate::game::state::{ActiveEffect, Realm, Unit};
use crate::game::turn::log::{LogContext, Party, Refusal, men};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transfer {
    pub from: Name,
    pub men: Quota,
    pub to: Name,
}

impl OrderRule for Transfer {
    const INFO: OrderInfo = OrderInfo { is_of_war: true, ..OrderInfo::new("Transfer") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.unit(Needed(&mut self.from), "the one that they leave");
        c.quota(Or(&mut self.men, Quota::All), Measure::MEN);
        c.detail(Needed(&mut self.to), "the unit that they join, or a new name", |known| {
            to_strings(units(known).map(|it| &it.name))
        });
    }

    fn read_line(clause: &mut Clause) -> Self {
        let to = clause.new_name().or_else(|| clause.unit(&[Link::To]));
        let men = clause.quota(&["men"]);
        // With no number of men, an unknown name is more likely a place than a new unit.
        let to = to.or_else(|| men.and_then(|_| clause.unheard_of_name()));
        let from = clause.unit(&[Link::From, Link::Of, Link::Bare]);
        let from = clause.need(from, "which of your units they leave", None);
        Self {
            from,
            men: men.unwrap_or_default(),
            to: clause.need(to, "which unit they join, or what a new one is called", None),
        }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        format!("Transfer {} men from {} to {}", self.men, speller.unit(&self.from), speller.unit(&self.to))
    }

    fn guide(_: &Settings) -> String {
        "Moves fit men to a unit of their own kind in the same hex, or to a new one. Give it above any March for them."
            .into()
    }

    fn is_open(known: &KnownWorld) -> bool {
        known.has_met_a_realm() && units(known).next().is_some()
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        let party = clerk.men_at_home(&self.from, self.men)?;
        let realm = clerk.realm();
        let name = self.destination(realm);
        let from = clerk.unit(&self.from)?;
        let to = realm.unit(&name);
        if let Some(levy) = [Some(from), to].into_iter().flatten().find(|unit| unit.duty.is_levy()) {
            return Err(TransferRefusal::Levy(levy.name.clone()).into());
        } else if self.from == name {
            return Err(TransferRefusal::ToItself.into());
        } else if party.men == 0 {
            return Err(TransferRefusal::Nobody.into());
        } else if let Some(to) = to
            && let Some(differs) = difference(realm, from, to, party.men)
        {
            return Err(TransferRefusal::Unlike { from: party.unit, to: to.name.clone(), differs }.into());
        }
        let to = to.map_or(name, |to| to.name.clone());
        move_men(party, to, clerk);
        Ok(())
    }
}

/// Moves a party from its unit to the unit `to`. A new unit copies the old one in all but its leader.
pub(super) fn move_men(party: Party, to: Name, clerk: &mut Clerk) {
    let realm = clerk.realm_mut();
    let Some(&Unit { kind, duty, home, hex, traits, .. }) = realm.unit(&party.unit) else { return };
    let is_new = realm.unit(&to).is_none();
    if is_new {
        realm.enlist(Unit { name: to.clone(), kind, duty, home, hex, traits, ..Unit::default() });
        let of_units =
            realm.effects.iter().filter(|active| active.effect.is_of_a_unit() && !active.is_an_arm());
        let of_party = of_units.filter(|active| active.unit.as_ref() == Some(&party.unit));
        let copy = |it: &ActiveEffect| ActiveEffect { row: RowId::NEW, unit: Some(to.clone()), ..it.clone() };
        realm.effects.extend(of_party.map(copy).collect::<Vec<_>>());
    }
    move_arms(&party, &to, realm);
    for (name, change) in [(&party.unit, -party.men), (&to, party.men)] {
        realm.unit_mut(name).into_iter().for_each(|unit| unit.men += change);
    }
    let new = if is_new { "a new unit, " } else { "" };
    clerk.confirm(move |cx| {
        format!("{} moves {} from {} to {new}{to}.", cx.who(), men(party.men), party.unit)
    });
}

/// Has the men who leave a unit take their share of its arms (R5). Two lots of one item wear out with the older.
fn move_arms(party: &Party, to: &Name, realm: &mut Realm) {
    let all_men = realm.unit(&party.unit).map_or(0, Unit::all_men).max(1);
    let mut taken = Vec::new();
    for arm in realm.effects.iter_mut().filter(|it| it.is_an_arm() && it.unit.as_ref() == Some(&party.unit)) {
        let served = arm.serves.unwrap_or(0);
        let share = (Exact::from(served) * party.men / all_men).floor();
        arm.serves = Some(served - share);
        taken.push(ActiveEffect {
            row: RowId::NEW,
            unit: Some(to.clone()),
            serves: Some(share),
            ..arm.clone()
        });
    }
    for arm in taken {
        let is_alike = |it: &&mut ActiveEffect| {
            it.is_an_arm()
                && (&it.unit, &it.source, it.effect, it.amount)
                    == (&arm.unit, &arm.source, arm.effect, arm.amount)
        };
        match realm.effects.iter_mut().find(is_alike) {
            Some(held) => {
                held.serves = held.serves.zip(arm.serves).map(|(own, brought)| (own + brought).min(MOST));
                held.months_left = held.months_left.into_iter().chain(arm.months_left).min();
            }
            None => realm.effects.push(arm),
        }
    }
    realm.effects.retain(|active| active.serves != Some(0) || !active.is_an_arm());
}

impl Transfer {
    /// Returns the name of the unit to join, less any "to" before it, which players write out of habit from Send.
    pub fn destination(&self, realm: &Realm) -> Name {
        match self.to.as_str().split_once(' ') {
            Some((to, name)) if to.eq_ignore_ascii_case("to") && realm.unit(&self.to).is_none() => {
                Name::new(name)
            }
            _ => self.to.clone(),
        }
    }
}

fn units(known: &KnownWorld) -> impl Iterator<Item = &Unit> {
    let units = known.realms.iter().flat_map(|&realm| &known.state.realms[realm].units);
    units.filter(|unit| !unit.duty.is_levy())
}

/// Says why two units can't be joined, in words that follow their names, or returns `None` if they can. Leaders and
/// Homes may differ, or no unit that was split could be joined again.
fn difference(realm: &Realm, from: &Unit, to: &Unit, men: i64) -> Option<&'static str> {
    let has_other_traits = from.traits != to.traits || realm.traits_of(from) != realm.traits_of(to);
    let differences = [
        (realm.station(from) != realm.station(to), "stand in different hexes"),
        (from.kind != to.kind, "differ in Type"),
        (from.duty != to.duty, "differ in Duty"),
        (has_other_traits, "differ in Level, AC, HP or To-hit"),
        (to.men + men > MOST, "would pass the limit of 1,000,000,000,000 men"),
    ];
    differences.into_iter().find_map(|(differs, how)| differs.then_some(how))
}

#[derive(Debug)]
enum TransferRefusal {
    Levy(Name),
    ToItself,
    Nobody,
    Unlike { from: Name, to: Name, differs: &'static str },
}

impl Refusal for TransferRefusal {
    fn tell(&self, _: &LogContext) -> String {
        match self {
            Self::Levy(unit) => format!("{unit} is a levy, whose men stay with it"),
            Self::ToItself => "it names one unit twice".into(),
            Self::Nobody => "it moves no men".into(),
            Self::Unlike { from, to, differs } => format!("{from} and {to} {differs}"),
        }
    }

    fn cure(&self) -> &'static str {
        match self {
            Self::Levy(_) => "remove the order",
            Self::Nobody => "move more men, or wait until the wounded are fit",
            Self::ToItself | Self::Unlike { .. } => {
                "move them to a like unit in the same hex, or name a new unit"
            }
        }
    }

    fn is_shortage(&self) -> bool {
        matches!(self, Self::Nobody)
    }
}
