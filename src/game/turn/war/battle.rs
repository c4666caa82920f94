//! Decides who fights in each hex after a step, with what advantages, and what comes of it (W8, W9, W12).

use std::cmp::Ordering;

use super::losses::losses;
use super::reckoning::{Might, Reckoning};
use super::retreat;
use super::war_state::{Stacks, WarState};
use crate::base::{Exact, Fraction, Hex, Hundredths, MOST, Percent, RealmId};
use crate::game::dice::RollName;
use crate::game::knowledge::sighted;
use crate::game::state::{Deed, Sighted, Unit};
use crate::game::turn::context::Turn;
use crate::game::turn::context::roller::Throw;
use crate::game::turn::log::{
    At, BattleAccount, BattleNews, BattleShares, BattleSums, BattleVerdict, Blow, Foe, Happening, Loss,
    Rolled, UnitFate,
};
use crate::game::turn::mechanics::power::Role;

const INVADERS_TOLL: Percent = Percent::whole(10);

/// One realm's side in one battle. Each array holds Attack and then Defence.
struct BattleSide {
    realm: RealmId,
    /// The indices of the side's troops, both those in the hex and those helping from beside it, in order of name.
    troops: Vec<usize>,
    men: [Exact; 2],
    walls: [Exact; 2],
}

/// The result of a battle for one side.
struct SideOutcome {
    realm: RealmId,
    troops: Vec<usize>,
    /// The indices of the side's enemies among the battle's outcomes.
    foes: Vec<usize>,
    fortune: Rolled,
    sums: BattleSums,
    /// The side's troops as its enemies saw them, or `None` if only its buildings fought.
    as_seen: Option<Sighted>,
    has_walls: bool,
    men: i64,
    is_beaten: bool,
    /// The losses of each unit that lost men, with the index of its troop.
    losses: Vec<(usize, Loss)>,
    fates: Vec<(usize, UnitFate)>,
}

struct Battle {
    hex: Hex,
    outcomes: Vec<SideOutcome>,
    /// The first blows, which are all that the Log tells of.
    blows: Vec<Blow>,
}

/// Fights every battle of one step and carries out the retreats. Returns whether there was any battle.
pub fn fight_all(turn: &mut Turn, war: &mut WarState, step: i64) -> bool {
    if turn.diplomacy.is_peaceful() {
        return false;
    }
    let stacks = war.stacks(turn);
    let fronts: Vec<(Hex, Vec<BattleSide>)> =
        stacks.keys().map(|&hex| (hex, sides(hex, &stacks, war, turn))).collect();
    let fronts = fronts.into_iter().filter(|(_, sides)| !sides.is_empty());
    let mut battles: Vec<Battle> = fronts.map(|(hex, sides)| judge(hex, sides, step, war, turn)).collect();
    if battles.is_empty() {
        return false;
    }
    battles.iter_mut().for_each(|battle| take_losses(battle, war, turn));
    let beaten = battles.iter().flat_map(|battle| {
        battle.outcomes.iter().filter(|outcome| outcome.is_beaten).map(|outcome| (battle.hex, outcome.realm))
    });
    let fates = retreat::judge(beaten.collect(), war, turn);
    for mut battle in battles {
        for outcome in &mut battle.outcomes {
            outcome.fates = fates.get(&(battle.hex, outcome.realm)).cloned().unwrap_or_default();
        }
        let fought: Vec<_> = battle.outcomes.iter().map(|outcome| (battle.hex, outcome.realm)).collect();
        tell(battle, step, war, turn);
        war.fought.extend(fought);
    }
    fates.values().for_each(|fates| retreat::carry_out(fates, war, turn));
    true
}

/// Returns the sides that fight in a hex, in order of realm. A side needs some Defence there, and so does its enemy.
fn sides(hex: Hex, stacks: &Stacks, war: &WarState, turn: &Turn) -> Vec<BattleSide> {
    let Turn { state, diplomacy, .. } = turn;
    let here = &stacks[&hex];
    let owner = state.owner_of(hex);
    // There is no battle if the only troops in the hex are its owner's.
    if war.by_realm(here).all(|(realm, _)| Some(realm) == owner) {
        return Vec::new();
    }
    let is_friendly = |hex, realm| war.ground.at(hex, realm, turn).is_friendly();
    let helps = |&&index: &&usize| {
        let troop = &war.troops[index];
        troop.force.is_none()
            && !troop.is_beaten
            && war.by_realm(here).any(|(other, _)| diplomacy.are_enemies(troop.realm, other))
            && is_friendly(troop.hex, troop.realm)
            && is_friendly(hex, troop.realm)
            && (owner == Some(troop.realm) || !troop.unit(turn).duty.is_levy())
    };
    let next_door = state.grid.neighbours(hex).filter_map(|next| stacks.get(&next)).flatten();
    let mut troops: Vec<usize> = here.iter().chain(next_door.filter(helps)).copied().collect();
    troops.sort_unstable();
    let side = |(realm, troops): (RealmId, &[usize])| {
        let power = |role| troops.iter().map(|&troop| war.troops[troop].power(turn, role)).sum();
        let men = [Role::Attacking, Role::Defending].map(power);
        BattleSide { realm, troops: troops.into(), men, walls: [Exact::ZERO; 2] }
    };
    let mut sides: Vec<BattleSide> = war.by_realm(&troops).map(side).collect();
    if let Some((realm, walls)) = war.walls(hex, turn) {
        match sides.binary_search_by_key(&realm, |side| side.realm) {
            Ok(index) => sides[index].walls = walls,
            Err(index) => {
                sides.insert(index, BattleSide { realm, troops: Vec::new(), men: [Exact::ZERO; 2], walls })
            }
        }
    }
    sides.retain(|side| (side.men[1] + side.walls[1]).is_positive());
    let realms: Vec<RealmId> = sides.iter().map(|side| side.realm).collect();
    sides.retain(|side| realms.iter().any(|&other| diplomacy.are_enemies(side.realm, other)));
    sides
}

/// Rolls each side's fortune and works out a battle, without changing any unit.
fn judge(hex: Hex, sides: Vec<BattleSide>, step: i64, war: &WarState, turn: &mut Turn) -> Battle {
    let rules = turn.rules;
    let subject = format!("{} step {step}", turn.label(hex));
    let throw = |side: &BattleSide| {
        let at = At::for_owner(side.realm).in_hex(hex);
        turn.throw(Throw::new(at, RollName::Fortune, &*subject, rules.settings.battle_dice))
    };
    let fortunes: Vec<Rolled> = sides.iter().map(throw).collect();
    let turn = &*turn;
    let foes_of = |side: &BattleSide| -> Vec<usize> {
        (0..sides.len()).filter(|&other| turn.diplomacy.are_enemies(side.realm, sides[other].realm)).collect()
    };
    let foes: Vec<Vec<usize>> = sides.iter().map(foes_of).collect();
    let is_dug_in = |side: &BattleSide| {
        side.troops.iter().map(|&troop| &war.troops[troop]).any(|it| it.hex == hex && !it.has_moved)
    };
    let shares_of = |index: usize| {
        let faces_dug_in_foe = foes[index].iter().any(|&foe| is_dug_in(&sides[foe]));
        let ground = if is_dug_in(&sides[index]) { 1 } else { -i64::from(faces_dug_in_foe) };
        shares(&sides[index], ground, &fortunes[index], war, turn)
    };
    let shares: Vec<BattleShares> = (0..sides.len()).map(shares_of).collect();
    let might = |(side, shares): (&BattleSide, &BattleShares)| {
        let power = [0, 1].map(|role| side.men[role] + side.walls[role]);
        Might::new(power, [shares.on_attack(), shares.on_defence()])
    };
    let mights: Vec<Might> = sides.iter().zip(&shares).map(might).collect();
    let reckoning = Reckoning::new(&mights, &foes, rules.settings.automatic_casualties);
    let Reckoning { damage, loss_ratios: fares, .. } = &reckoning;
    let realms: Vec<RealmId> = sides.iter().map(|side| side.realm).collect();
    let blow = |(from, to): (usize, usize)| {
        let strike = reckoning.strike(from, to);
        let figures = [&strike.part.attack, &strike.against, &strike.part.defence, &strike.damage];
        let [attack, against, own_defence, damage] = figures.map(Hundredths::from_fraction);
        Blow { from: realms[from], to: realms[to], attack, against, own_defence, damage }
    };
    let pairs = foes.iter().enumerate().flat_map(|(from, foes)| foes.iter().map(move |&to| (from, to)));
    let blows = pairs.take(Blow::MOST_TOLD).map(blow).collect();
    let outcome = |(index, ((side, foes), fortune)): (usize, ((BattleSide, Vec<usize>), Rolled))| {
        let units: Vec<&Unit> = side.troops.iter().map(|&troop| war.troops[troop].unit(turn)).collect();
        let has_walls = side.walls[1].is_positive();
        let toll = invaders_toll(side.realm, hex, foes.iter().map(|&foe| &mights[foe]), turn);
        let is_by_toll = toll > damage[index];
        let to_men = if is_by_toll {
            toll
        } else if has_walls {
            &damage[index] * side.men[1].to_fraction() / (side.men[1] + side.walls[1]).to_fraction()
        } else {
            damage[index].clone()
        };
        let losses = losses(&to_men, &units, rules).into_iter();
        let enemies = foes.iter().map(|&foe| realms[foe]);
        SideOutcome {
            realm: side.realm,
            sums: BattleSums {
                step,
                men: side.men.map(Exact::hundredths),
                buildings: side.walls.map(Exact::hundredths),
                shares: shares[index],
                total: [&mights[index].attack, &mights[index].defence].map(Hundredths::from_fraction),
                damage: Hundredths::from_fraction(&damage[index]),
                to_men: Hundredths::from_fraction(&to_men),
                is_by_toll,
            },
            as_seen: (!units.is_empty())
                .then(|| sighted(units.iter().copied(), (side.realm, hex), turn.state, rules)),
            has_walls,
            men: units.iter().map(|unit| unit.at_home()).fold(0, i64::saturating_add),
            is_beaten: match fares[index] {
                Ordering::Equal => !wins_a_tie(side.realm, enemies, hex, turn),
                fare => fare == Ordering::Greater,
            },
            losses: losses.map(|(unit, loss)| (side.troops[unit], loss)).collect(),
            fates: Vec::new(),
            troops: side.troops,
            foes,
            fortune,
        }
    };
    let outcomes = sides.into_iter().zip(foes).zip(fortunes).enumerate().map(outcome).collect();
    Battle { hex, outcomes, blows }
}

/// Returns the least damage that a realm's men bear: a tenth of their enemies' Defence in an enemy's hex, or else 0 (W11).
fn invaders_toll<'m>(
    realm: RealmId,
    hex: Hex,
    foes: impl Iterator<Item = &'m Might>,
    turn: &Turn,
) -> Fraction {
    if !turn.state.owner_of(hex).is_some_and(|owner| turn.diplomacy.are_enemies(realm, owner)) {
        return Fraction::default();
    }
    foes.map(|foe| &foe.defence).sum::<Fraction>() * Exact::from(INVADERS_TOLL).to_fraction()
}

/// Returns the percentages that modify a side's Attack and Defence (W9). `ground` is 1 if the side is dug in, -1 if
/// only an enemy is, and otherwise 0.
fn shares(side: &BattleSide, ground: i64, fortune: &Rolled, war: &WarState, turn: &Turn) -> BattleShares {
    let settings = &turn.rules.settings;
    let troops = || side.troops.iter().map(|&troop| &war.troops[troop]);
    let best = |of: fn(&Unit) -> i64| {
        settings.leader_per_point.times(troops().map(|it| of(it.unit(turn))).max().unwrap_or(0))
    };
    let is_weary =
        troops().any(|it| it.has_lost_men && !turn.rules.troop_types[it.unit(turn).kind].is_horse());
    // The difference is doubled to keep it whole, since the mean of the dice may end in a half.
    let twice_over_mean = 2 * fortune.result - fortune.dice.lowest() - fortune.dice.highest();
    BattleShares {
        thew: best(|unit| unit.command.thew),
        shrewd: best(|unit| unit.command.shrewd),
        ground: settings.advantage.times(ground),
        weariness: settings.advantage.times(-i64::from(is_weary)),
        fortune: Percent(Hundredths(settings.fortune_per_point.times(twice_over_mean).0.0 / 2)),
    }
}

/// Returns whether a realm wins a tie in a hex. The hex's owner does, and so do its allies, unless the owner is an ally
/// of both sides (W3, W12).
fn wins_a_tie(realm: RealmId, mut enemies: impl Iterator<Item = RealmId>, hex: Hex, turn: &Turn) -> bool {
    let Some(owner) = turn.state.owner_of(hex) else { return false };
    let is_ally = |realm| turn.diplomacy.are_allies(owner, realm);
    owner == realm || is_ally(realm) && !enemies.any(is_ally)
}

fn take_losses(battle: &mut Battle, war: &mut WarState, turn: &mut Turn) {
    for outcome in &mut battle.outcomes {
        for &troop in &outcome.troops {
            war.troops[troop].has_fought = true;
            war.troops[troop].is_beaten |= outcome.is_beaten;
        }
        for (troop, Loss { unit, dead, wounded }) in &mut outcome.losses {
            let troop = &mut war.troops[*troop];
            // A unit that fights in several hexes at once may have fewer men left than this battle would take.
            let left = troop.fit(turn);
            if *dead + *wounded > left {
                *dead = left / 2;
                *wounded = left - *dead;
            }
            turn.count_levy_dead(troop.realm, unit, *dead);
            let unit = troop.unit_mut(turn);
            unit.men -= *dead + *wounded;
            unit.wounded = (unit.wounded + *wounded).min(MOST);
            troop.has_lost_men = true;
        }
        outcome.losses.retain(|(_, loss)| loss.dead + loss.wounded > 0);
        if outcome.is_beaten && turn.state.owner_of(battle.hex) == Some(outcome.realm) {
            war.fallen_walls.insert(battle.hex);
        }
    }
}

fn tell(Battle { hex, outcomes, blows }: Battle, step: i64, war: &WarState, turn: &mut Turn) {
    let verdict = |outcome: &SideOutcome| {
        if outcome.is_beaten {
            BattleVerdict::Beaten
        } else if outcome.foes.iter().all(|&foe| outcomes[foe].is_beaten) {
            BattleVerdict::Won
        } else {
            BattleVerdict::Held
        }
    };
    let name = |troop: usize| war.troops[troop].unit(turn).name.clone();
    let is_helper = |troop: &usize| war.troops[*troop].hex != hex;
    let as_foes: Vec<Foe> = outcomes.iter().map(to_foe).collect();
    let all_blows = outcomes.iter().map(|outcome| outcome.foes.len()).sum();
    let account = |(index, outcome): (usize, &SideOutcome)| BattleAccount {
        is_another: war.fought.contains(&(hex, outcome.realm)),
        verdict: verdict(outcome),
        foes: outcome.foes.iter().map(|&foe| as_foes[foe].clone()).collect(),
        beside: (0..outcomes.len())
            .filter(|other| *other != index && outcome.foes.binary_search(other).is_err())
            .map(|other| outcomes[other].realm)
            .collect(),
        helpers: outcome.troops.iter().copied().filter(is_helper).map(name).collect(),
        has_men: outcome.men > 0,
        losses: outcome.losses.iter().map(|(_, loss)| loss.clone()).collect(),
        fates: outcome.fates.iter().map(|&(troop, fate)| (name(troop), fate)).collect(),
    };
    let accounts: Vec<BattleAccount> = outcomes.iter().enumerate().map(account).collect();
    let sides =
        outcomes.iter().map(|it| (it.realm, verdict(it), [it.sums.damage, it.sums.total[1]])).collect();
    let first = outcomes.iter().find(|outcome| !outcome.is_beaten).unwrap_or(&outcomes[0]).realm;
    for (SideOutcome { realm, fortune, sums, .. }, account) in outcomes.into_iter().zip(accounts) {
        let at = At::for_owner(realm).in_hex(hex);
        let deed = match account.verdict {
            BattleVerdict::Won => Deed::Victory,
            BattleVerdict::Held => Deed::Stand,
            BattleVerdict::Beaten => Deed::Defeat,
        };
        turn.note_deed(realm, deed, vec![hex], account.foes.first().map(|foe| foe.realm));
        turn.tell_roll(at, fortune, Happening::Roll);
        turn.tell(at, BattleNews::Sums(Box::new(sums)));
        turn.tell(at, BattleNews::Account(Box::new(account)));
    }
    turn.tell(At::for_owner(first).in_hex(hex), BattleNews::Whole { step, blows, all_blows, sides });
}

fn to_foe(outcome: &SideOutcome) -> Foe {
    let fell: Exact = outcome.losses.iter().map(|(_, loss)| Exact::from(loss.dead + loss.wounded)).sum();
    let taken = outcome.fates.iter().map(|(_, fate)| match *fate {
        UnitFate::FallsBack(_) => 0,
        UnitFate::Cornered(men) | UnitFate::Broken(men) => men,
    });
    Foe {
        realm: outcome.realm,
        troops: outcome.as_seen.clone(),
        has_walls: outcome.has_walls,
        toll: Percent::whole((fell * 100 / outcome.men).floor().max(fell.is_positive().into())),
        prisoners: taken.fold(0, i64::saturating_add),
    }
}
