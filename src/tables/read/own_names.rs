//! This file respells the names in an order that belong to its giver: units, events, features and voyages (O3).
//!
//! The engine looks such names up as it plays, and refuses one that it can't find. A name that it will find is left alone.

use std::collections::{HashMap, HashSet};

use crate::base::{Fault, Hex, Name, Owner, RealmId, quoted, telling_words};
use crate::game::rules::{Consequence, Consequences, Named, Rules, Shift, Thing};
use crate::game::state::{Event, Goods, Sighting, State};
use crate::game::turn::orders::common::{OrderCell, OrderSpeller};
use crate::game::turn::orders::{Attack, Recruit, Resolve};
use crate::game::turn::{Action, Order, OrderKind};
use crate::tables::schema::loose::{only_meaning_labelled, only_name, stands_for_blank};

type CellResult = Result<(), (OrderCell, Fault)>;

/// The names that each giver can use, which grow as the month's orders are taken from the top.
pub struct OwnNames<'a> {
    state: &'a State,
    rules: &'a Rules,
    /// The units that each realm's rows so far would make.
    made: HashMap<RealmId, Vec<Name>>,
    /// The units that each realm's rows so far would disband, in whole or in part.
    disbanded: HashMap<RealmId, Vec<Name>>,
    /// The troop types that a Ruling, an order or the Calendar may give this month, as units of the type's name. Each
    /// comes after the realm that would get it, or after `None` if every realm would.
    given: HashSet<(Option<Owner>, &'a Name)>,
}

impl<'a> OwnNames<'a> {
    /// Takes each of the month's `orders` after its giver, or after `None` if it is a Ruling for all realms.
    pub fn new<'o>(
        state: &'a State,
        rules: &'a Rules,
        orders: impl Iterator<Item = (Option<Owner>, &'o Order)>,
    ) -> Self {
        let mut given = HashSet::new();
        let mut add = |to, consequences: &Consequences| {
            given.extend(troops_given(consequences, rules).into_iter().map(|it| (to, it)))
        };
        rules.months.iter().for_each(|month| add(None, &month.each_month));
        for (giver, order) in orders {
            match &order.action {
                Action::Ruling(ruling) => add(giver, &ruling.consequences),
                Action::Own(own) => add(giver, &rules.order_types[own.kind].endings.if_good),
                _ => {}
            }
        }
        Self { state, rules, made: HashMap::new(), disbanded: HashMap::new(), given }
    }

    /// Respells the order's loosely typed names, or returns the fault of one that could mean two things.
    pub fn respell(&mut self, order: &mut Order) -> CellResult {
        let before = order.action.clone();
        match order.form.giver {
            Owner::Realm(realm) => self.respell_realms(realm, order)?,
            Owner::Corporation(giver) => {
                if let Action::Ruling(ruling) = &order.action {
                    ruling.check_for_a_corporation().map_err(|fault| (OrderCell::Detail, fault))?;
                }
                if let Action::Route(route) = &mut order.action {
                    let fleet = self.state.voyages.iter().filter(|voyage| voyage.corporation == giver);
                    let meant = only_name(route.voyage.as_str(), fleet.map(|voyage| &voyage.name));
                    replace(&mut route.voyage, meant, OrderCell::Unit)?;
                }
            }
        }
        if order.action != before {
            let mut spelling =
                OrderSpeller { state: self.state, rules: self.rules, filled: Default::default() };
            order.action.cells(&mut spelling);
            order.form.filled.unit = spelling.filled.unit;
            order.respell(self.state, self.rules);
        }
        Ok(())
    }

    fn respell_realms(&mut self, realm: RealmId, order: &mut Order) -> CellResult {
        let units = self.units(realm);
        match &mut order.action {
            Action::Recruit(recruit) => {
                self.fill_in_troop_type(realm, recruit);
                self.made.entry(realm).or_default().push(recruit.unit.clone());
            }
            Action::Levy(levy) => self.made.entry(realm).or_default().push(levy.unit.clone()),
            Action::Transfer(transfer) => {
                units.respell(&mut transfer.from)?;
                let to = transfer.destination(&self.state.realms[realm]);
                self.made.entry(realm).or_default().push(to);
            }
            Action::Disband(disband) => {
                units.respell(&mut disband.unit)?;
                self.disbanded.entry(realm).or_default().push(disband.unit.clone());
            }
            Action::Explore(explore) => units.respell(&mut explore.unit)?,
            Action::March(march) => units.respell(&mut march.unit)?,
            Action::Attack(attack) => {
                units.respell(&mut attack.unit)?;
                self.respell_feature(realm, attack)?;
            }
            Action::Resolve(resolve) => {
                units.respell_optional(&mut resolve.unit)?;
                self.respell_event(realm, resolve)?;
            }
            Action::Equip(equip) => units.respell_optional(&mut equip.unit)?,
            Action::Ruling(ruling) => units.respell_optional(&mut ruling.unit)?,
            Action::Own(own) => own.unit.iter_mut().try_for_each(|unit| units.respell_optional(unit))?,
            _ => {}
        }
        Ok(())
    }

    fn units(&self, realm: RealmId) -> UnitNames<'_> {
        UnitNames { names: self, realm }
    }

    /// Returns whether `noun`, which followed the number under Amount, names the men that the order takes.
    pub fn is_noun_for_men(&self, noun: &str, order: &Order) -> bool {
        let Owner::Realm(realm) = order.form.giver else { return false };
        let unit = order.form.filled.unit.as_ref();
        let kind = match order.form.kind {
            OrderKind::Levy => Some(self.rules.peasants),
            _ => unit.and_then(|unit| self.state.realms[realm].unit(unit)).map(|unit| unit.kind),
        };
        let mut names: Vec<Name> = unit.into_iter().flat_map(telling_words).chain(unit.cloned()).collect();
        names.extend(kind.map(|kind| self.rules.troop_types[kind].name.clone()));
        names.extend(["soldiers", "troops"].map(Name::new));
        only_name(noun, &names).is_some()
    }

    /// Gives a Recruit with no troop type the type of the unit that it adds to, which is the only one that can join.
    fn fill_in_troop_type(&self, realm: RealmId, recruit: &mut Recruit) {
        let may_be_gone = self.disbanded.get(&realm).is_some_and(|units| units.contains(&recruit.unit));
        if let Some(unit) = self.state.realms[realm].unit(&recruit.unit)
            && recruit.troops.is_none()
            && Recruit::takes_type_of(unit, self.rules)
            && !may_be_gone
        {
            recruit.troops = Some(unit.kind);
        }
    }

    fn respell_feature(&self, realm: RealmId, attack: &mut Attack) -> CellResult {
        let Some(typed) = &mut attack.feature else { return Ok(()) };
        let meant = only_name(typed.as_str(), self.located(realm, attack.hex));
        if meant.is_none() && stands_for_blank(typed.as_str()) {
            attack.feature = None;
            return Ok(());
        }
        replace(typed, meant, OrderCell::Detail)
    }

    fn located(&self, realm: RealmId, hex: Hex) -> impl Iterator<Item = &'a Name> {
        let state = self.state;
        state.map.get(hex).into_iter().flat_map(move |land| {
            let is_located = move |it: &&_| state.sighting(realm, land, it) >= Some(Sighting::Located);
            land.features.iter().filter(is_located).map(|feature| &feature.name)
        })
    }

    /// Respells a Detail that names an open event, one of its choices, or both.
    fn respell_event(&self, realm: RealmId, resolve: &mut Resolve) -> CellResult {
        let realm = &self.state.realms[realm];
        let Some(typed) = &mut resolve.event else { return Ok(()) };
        let choices = |event: &Event| {
            self.rules.choices_for(event.heading()).map(|choice| &choice.name).collect::<Vec<_>>()
        };
        let (events, chosen) = realm.answered_by(Some(typed));
        let is_exact = |event: &&Event| chosen.as_ref().is_none_or(|chosen| choices(event).contains(&chosen));
        let is_undecided =
            |it: &Event| it.is_shown() && !it.is_open() && [&it.id, it.heading()].contains(&&*typed);
        if events.iter().any(is_exact) || realm.events.iter().any(is_undecided) {
            return Ok(());
        }
        let mut spellings: Vec<(Name, Name)> = Vec::new();
        for event in realm.open_events() {
            let is_alone = realm.open_events_called(Some(event.heading())).iter().all(|it| it.id == event.id);
            let called = if is_alone { event.heading() } else { &event.id };
            let names = [&event.id, event.heading()];
            spellings.extend(names.map(|name| (name.clone(), called.clone())));
            for choice in choices(event) {
                let meant = Name::new(&format!("{called}: {choice}"));
                let both = names.map(|name| Name::new(&format!("{name}: {choice}")));
                spellings.extend(both.into_iter().chain([choice.clone()]).map(|it| (it, meant.clone())));
            }
        }
        let candidates = spellings.iter().map(|(spelling, meant)| (spelling, meant.clone()));
        let meant = only_meaning_labelled(typed.as_str(), candidates, |_, meant| quoted(meant));
        if meant.is_none() && stands_for_blank(typed.as_str()) {
            resolve.event = None;
            return Ok(());
        }
        replace(typed, meant, OrderCell::Detail)
    }
}

/// The units that one realm's next order can name.
struct UnitNames<'a> {
    names: &'a OwnNames<'a>,
    realm: RealmId,
}

impl UnitNames<'_> {
    fn known(&self) -> impl Iterator<Item = &Name> {
        let standing = self.names.state.realms[self.realm].units.iter().map(|unit| &unit.name);
        standing.chain(self.names.made.get(&self.realm).into_iter().flatten())
    }

    /// Returns whether a unit of exactly this name may be there when the order is carried out, even a secret one.
    fn may_exist(&self, name: &Name) -> bool {
        let state = self.names.state;
        let mut ships = state.voyages.iter().filter(|voyage| voyage.colony == Some(self.realm));
        state.realms[self.realm].unit(name).is_some()
            || self.known().any(|known| known == name)
            || [None, Some(self.realm.into())].into_iter().any(|to| self.names.given.contains(&(to, name)))
            || ships.any(|ship| {
                let mut lots = ship.manifest.iter().filter(|lot| lot.goods == Goods::Mercenaries);
                lots.any(|lot| lot.item.as_ref().unwrap_or(&ship.name) == name)
            })
    }

    fn respell(&self, unit: &mut Name) -> CellResult {
        if self.may_exist(unit) {
            return Ok(());
        }
        let by_a_word = || {
            let words: Vec<(Name, &Name)> =
                self.known().flat_map(|name| telling_words(name).map(move |word| (word, name))).collect();
            let candidates = words.iter().map(|(word, name)| (word, (*name).clone()));
            only_meaning_labelled(unit.as_str(), candidates, |_, name| quoted(name))
        };
        let meant = only_name(unit.as_str(), self.known()).or_else(by_a_word);
        replace(unit, meant, OrderCell::Unit)
    }

    fn respell_optional(&self, unit: &mut Option<Name>) -> CellResult {
        unit.take_if(|unit| stands_for_blank(unit.as_str()) && !self.may_exist(unit));
        unit.iter_mut().try_for_each(|unit| self.respell(unit))
    }
}

/// Puts the name that was `meant` in place of the `typed` one, unless nothing matched or the two are the same name.
fn replace(typed: &mut Name, meant: Option<Result<Name, Fault>>, cell: OrderCell) -> CellResult {
    if let Some(meant) = meant.transpose().map_err(|fault| (cell, fault))?.filter(|meant| meant != typed) {
        *typed = meant;
    }
    Ok(())
}

fn troops_given<'a>(consequences: &Consequences, rules: &'a Rules) -> Vec<&'a Name> {
    let named = consequences.steps().iter().filter_map(|step| match &step.does {
        Consequence::Shift(Shift { gains: true, thing: Thing::Named(name), .. }) => {
            match rules.named(name)? {
                Named::Troops(kind) => Some(&rules.troop_types[kind].name),
                Named::Item(_) | Named::Renown | Named::Wealth => None,
            }
        }
        Consequence::Shift(Shift { gains: true, thing: Thing::Men, .. }) => {
            Some(&rules.troop_types[rules.infantry].name)
        }
        _ => None,
    });
    named.collect()
}
