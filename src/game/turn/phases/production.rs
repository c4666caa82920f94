//! Runs the production phase, in which each controlled hex pays its tax and brings in its yields (E1, E2, E5).

use crate::base::{Exact, Hex, Hundredths, MOST, Percent, RealmId, Stock};
use crate::game::dice::{Dice, RollName};
use crate::game::rules::{Effect, Yield};
use crate::game::state::{Duty, Land, Reason};
use crate::game::turn::context::Turn;
use crate::game::turn::context::roller::Throw;
use crate::game::turn::log::{At, EconomyNews, HexYield, MoraleNews};

/// Brings in a realm's tax and yields. `known` has the hexes whose labour Assign best has worked out already, in order.
pub fn run(turn: &mut Turn, realm: RealmId, known: Vec<(Hex, Labour)>) {
    let mut known = known.into_iter().map(|(_, labour)| labour);
    for hex in turn.state.realms[realm].hexes.clone() {
        if !turn.state.controls(realm, hex) {
            turn.tell(At::for_owner(realm).in_hex(hex), EconomyNews::RebelsKeepAll);
        } else if !turn.is_occupied(hex) {
            let labour = known.next().unwrap_or_else(|| Labour::new(turn, realm, hex));
            produce(turn, realm, hex, &labour);
        }
    }
}

/// Returns the gold that a realm's hexes would pay in tax as things stand.
pub fn tax_of(turn: &Turn, realm: RealmId) -> i64 {
    let lands = turn.state.controlled(realm).filter(|land| !turn.is_occupied(land.hex));
    lands.map(|land| Exact::from(tax(turn, realm, land).total)).sum::<Exact>().floor()
}

/// Returns the tax that one hex pays in a month with no Boon.
pub fn usual_tax(turn: &Turn, realm: RealmId, hex: Hex) -> i64 {
    tax(turn, realm, &turn.state.map[hex]).usual
}

fn boon(turn: &Turn, hex: Hex) -> Option<Hundredths> {
    turn.marks.get(&hex).is_some_and(|marks| marks.gave_boon).then_some(turn.rules.settings.boon_multiplier)
}

fn tax(turn: &Turn, realm: RealmId, land: &Land) -> HexYield {
    let [change, share] = turn.state.realms[realm].effects_on(land, [Effect::Tax, Effect::Income]);
    let rate = turn.rules.settings.tax_per_family;
    output(land.families.get(), rate, [change, Hundredths::ZERO, share], boon(turn, land.hex))
}

/// All that decides what a hex's families bring in this month, but for how many of them work at what (E1, E2).
pub struct Labour {
    pub families: i64,
    /// The families that levied men keep from their work, of whom the farmers are taken first (T2).
    pub idle: i64,
    levied_men: i64,
    /// For each [`Yield`], the hex's value, and the change to it, the collection and the share that effects bring.
    terms: [(Hundredths, [Hundredths; 3]); 2],
    boon: Option<Hundredths>,
}

impl Labour {
    pub fn new(turn: &mut Turn, id: RealmId, hex: Hex) -> Self {
        let settings = &turn.rules.settings;
        let [subsistence_value, resource_value] = turn.land_values(id, hex);
        let realm = &turn.state.realms[id];
        let land = &turn.state.map[hex];
        let effects = [
            Effect::SubsistenceValue,
            Effect::Harvest,
            Effect::ResourceValue,
            Effect::ResourceWork,
            Effect::Collection,
        ];
        let [on_food, on_harvest, on_resource, on_work, collection] = realm.effects_on(land, effects);
        let is_stripped =
            realm.levies_of(hex).any(|levy| levy.duty == Duty::EmergencyLevy && levy.all_men() > 0);
        let levy_penalty = if is_stripped { -settings.emergency_levy_penalty } else { Hundredths::ZERO };
        let farming = [on_food + levy_penalty, collection, on_harvest];
        let gathering = [on_resource, collection, on_work];
        let levied_men = realm.levies_of(hex).map(|levy| Exact::from(levy.all_men())).sum::<Exact>().floor();
        let families = land.families.get();
        Self {
            families,
            idle: (Exact::from(levied_men) * settings.family_per_levied_man).floor().min(families),
            levied_men,
            terms: [(subsistence_value, farming), (resource_value, gathering)],
            boon: boon(turn, hex),
        }
    }

    /// Returns what the hex brings in of one yield, if so many of its families work on Resource.
    pub fn output(&self, of: Yield, resource_workers: i64) -> HexYield {
        let at_work = match of {
            Yield::Subsistence => (self.families - resource_workers - self.idle).max(0),
            Yield::Resource => resource_workers.min(self.families - self.idle),
        };
        let (value, effects) = self.terms[of as usize];
        output(at_work, value, effects, self.boon)
    }

    /// Returns what each further family brings in of one yield, before rounding.
    pub fn each(&self, of: Yield) -> Exact {
        let (value, [change, _, share]) = self.terms[of as usize];
        let usual = Exact::from((value + change).max(Hundredths::ZERO))
            * (Percent::ALL + Percent(share)).max(Percent::NONE);
        self.boon.map_or(usual, |boon| usual * boon)
    }

    pub fn has_collection(&self) -> bool {
        self.terms[0].1[1] > Hundredths::ZERO
    }
}

fn produce(turn: &mut Turn, id: RealmId, hex: Hex, labour: &Labour) {
    let land = &turn.state.map[hex];
    if labour.families == 0 {
        return;
    }
    let yields = |of| labour.output(of, land.resource_workers);
    let outputs = [tax(turn, id, land), yields(Yield::Subsistence), yields(Yield::Resource)];
    if labour.idle > 0 {
        turn.tell(
            At::for_owner(id).in_hex(hex),
            MoraleNews::LevyIdles { men: labour.levied_men, idle: labour.idle },
        );
    }
    let [tax, harvest, resource] = outputs.each_ref().map(|output| output.total);
    turn.post(id, Some(hex), Stock::Gold, tax, Reason::Tax);
    turn.post(id, Some(hex), Stock::Subsistence, harvest, Reason::Harvest);
    turn.post(id, Some(hex), Stock::Resource, resource, Reason::Gathered);
    turn.agendas[id].harvests.push((hex, harvest));
    let accounts = &mut turn.accounts[id];
    accounts.tax = (accounts.tax + tax).min(MOST);
    accounts.harvest = (accounts.harvest + harvest).min(MOST);
    accounts.resource = (accounts.resource + resource).min(MOST);
    turn.tell(At::for_owner(id).in_hex(hex), EconomyNews::Produced(Box::new(outputs)));
}

fn output(
    workers: i64,
    value: Hundredths,
    [change, collection, share]: [Hundredths; 3],
    boon: Option<Hundredths>,
) -> HexYield {
    let share = Percent(share).max(Percent::whole(-100));
    if workers <= 0 {
        return HexYield {
            workers,
            value,
            change,
            collection: Hundredths::ZERO,
            share,
            usual: 0,
            boon,
            total: 0,
        };
    }
    let collected = Exact::from(workers) * (value + change).max(Hundredths::ZERO) + collection;
    let usual =
        if share == Percent::NONE { collected } else { collected * (Percent::ALL + share) }.floor().max(0);
    let total = boon.map_or(usual, |boon| (Exact::from(usual) * boon).floor());
    HexYield { workers, value, change, collection, share, usual, boon, total }
}

impl Turn<'_> {
    /// Returns a hex's Subsistence and Resource values, first rolling and storing any that is blank (E5).
    pub fn land_values(&mut self, realm: RealmId, hex: Hex) -> [Hundredths; 2] {
        let rolls =
            [(Yield::Subsistence, RollName::SubsistenceValue), (Yield::Resource, RollName::ResourceValue)];
        rolls.map(|(of, name)| {
            self.state.map[hex].value(of).unwrap_or_else(|| {
                let at = At::for_owner(realm).in_hex(hex);
                let roll = self.throw(Throw::new(at, name, self.label(hex), Dice::D10));
                let land = &mut self.state.map[hex];
                let value = self.rules.terrain[land.terrain].value(of, roll.result);
                land.values[of as usize] = Some(value);
                let is_inhabited = land.families.get() > 0;
                self.tell_roll(at, roll, EconomyNews::ValueRolled { of, value, is_inhabited });
                value
            })
        })
    }
}
