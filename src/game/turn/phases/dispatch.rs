//! Runs the dispatch phase: voyages in port make their purchase checks and sail (P1 to P12).

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{Name, RowId, Word};
use crate::game::dice::{Dice, RollName};
use crate::game::rules::{Oversize, Quality, Rules};
use crate::game::state::{Cargo, Goods, Purchase, Quantity, Verdict, Voyage, VoyageStatus};
use crate::game::turn::context::Turn;
use crate::game::turn::context::roller::Throw;
use crate::game::turn::log::{At, Lot, RollTarget, SkipReason, VoyageNews, why_checked};
use crate::game::turn::mechanics::quote::{Quote, quote};

pub fn run(turn: &mut Turn) {
    turn.refuse_unreadable(|row| row.is_purchase);
    let mut voyages = std::mem::take(&mut turn.state.voyages);
    for voyage in voyages.iter_mut() {
        if voyage.status != VoyageStatus::Outbound {
            voyage.manifest.clear();
        }
        if voyage.will_sail() {
            sail(turn, voyage);
        } else if let Some(first) = voyage.purchases.iter().find(|line| !line.repeats) {
            let lines = voyage.purchases.len();
            let news = VoyageNews::LinesWait { name: voyage.name.clone(), status: voyage.status, lines };
            turn.tell(At::for_owner(voyage.corporation).from(first.row), news);
        }
    }
    turn.state.voyages = voyages;
}

/// The state of one voyage's hold and checks, part of the way down its list of purchases.
struct Hold {
    free_slots: i64,
    /// The label of the line that has used the one check allowed for each type and quality (P9).
    checked: FxHashMap<(Goods, Option<Name>, Quality), Name>,
    verdicts: FxHashMap<Name, Verdict>,
}

fn sail(turn: &mut Turn, voyage: &mut Voyage) {
    let mut hold =
        Hold { free_slots: voyage.slots, checked: FxHashMap::default(), verdicts: FxHashMap::default() };
    let lines = std::mem::take(&mut voyage.purchases);
    for line in &lines {
        let cargo = check_line(turn, voyage, line, &mut hold);
        hold.verdicts.insert(line.label(), cargo.verdict);
        voyage.manifest.push(cargo);
    }
    if voyage.months_back.is_some() {
        voyage.purchases = standing_lines(lines);
    }
    voyage.status = VoyageStatus::Outbound;
    // Months left includes the month that is being resolved (G7).
    voyage.months_left = voyage.months_out + 1;
    let sails = VoyageNews::Sails {
        name: voyage.name.clone(),
        colony: voyage.colony,
        filled: voyage.slots - hold.free_slots,
        slots: voyage.slots,
        months_out: voyage.months_out,
    };
    turn.tell(At::for_owner(voyage.corporation), sails);
}

/// Returns the lines marked Repeat, renumbered for the next sailing (P1). A line whose If failed names a line that is
/// not kept is dropped too.
fn standing_lines(lines: Vec<Purchase>) -> Vec<Purchase> {
    let mut kept: Vec<Purchase> = Vec::new();
    let mut old_labels = Vec::new();
    let mut indices: FxHashMap<Name, usize> = FxHashMap::default();
    let mut follows = Vec::new();
    for line in lines.into_iter().filter(|line| line.repeats) {
        let followed = line.if_failed.as_ref().map(|label| indices.get(label).copied());
        if followed != Some(None) {
            follows.push(followed.flatten());
            indices.insert(line.label(), kept.len());
            old_labels.push(line.label());
            kept.push(Purchase { place: kept.len() + 1, roll: None, ..line });
        }
    }
    // A line with no label is known by its number, which may now clash with another line's label.
    if kept.iter().map(Purchase::label).collect::<FxHashSet<_>>().len() < kept.len() {
        kept.iter_mut().zip(old_labels).for_each(|(line, label)| line.line = Some(label));
    }
    for (index, followed) in follows.into_iter().enumerate() {
        kept[index].if_failed = followed.map(|followed| kept[followed].label());
    }
    kept
}

fn check_line(turn: &mut Turn, voyage: &Voyage, line: &Purchase, hold: &mut Hold) -> Cargo {
    let rules = turn.rules;
    let at = At::for_owner(voyage.corporation).from(line.row);
    let asked = quote(line, &turn.state.corporations[voyage.corporation], rules);
    let lot = |quote: Option<&Quote>| {
        Box::new(Lot { voyage: voyage.name.clone(), line: line.clone(), quote: quote.cloned() })
    };
    let quote = match hold.admit(line, asked.clone().map_err(SkipReason::Unknown), rules) {
        Ok(quote) => quote,
        Err(why) => {
            let cargo = Cargo { why: why.tell().into(), ..cargo(line, asked.as_ref().ok(), rules) };
            turn.tell(at, VoyageNews::NotAttempted { lot: lot(asked.as_ref().ok()), why });
            return cargo;
        }
    };

    let kind = equipment(line).map_or(line.goods.word(), Name::as_str);
    let subject = format!("{}, {kind}, {}", voyage.name, rules.modifiers.band(quote.quality).quality);
    let throw = Throw::new(at, RollName::Purchase, subject, Dice::D20)
        .against(RollTarget::Purchase(Box::new(quote.clone())));
    let roll = turn.throw(Throw { entered: line.roll, ..throw });
    let is_bought = roll.result <= quote.target(rules);
    if is_bought {
        hold.free_slots -= quote.slots;
    }
    let cut_from = asked.ok().map(|asked| asked.amount).filter(|&amount| amount != quote.amount);
    let why = turn.keeps_records.then(|| why_checked(&quote, roll.result, cut_from, rules).into());
    let cargo = Cargo {
        roll: Some(roll.result),
        verdict: if is_bought { Verdict::Bought } else { Verdict::Failed },
        why: why.unwrap_or_default(),
        ..cargo(line, Some(&quote), rules)
    };
    let news =
        VoyageNews::Checked { lot: lot(Some(&quote)), cut_from, is_bought, free_slots: hold.free_slots };
    turn.tell_roll(at, roll, news);
    cargo
}

/// Returns a line's item if the line is for equipment, since each item of equipment is a type of its own (P9).
fn equipment(line: &Purchase) -> Option<&Name> {
    if line.goods == Goods::Equipment { line.item.as_ref() } else { None }
}

impl Hold {
    /// Returns the lot as it will be checked, cut down to fit if need be, or why it gets no check (P9, P11, P12).
    fn admit(
        &mut self,
        line: &Purchase,
        asked: Result<Quote, SkipReason>,
        rules: &Rules,
    ) -> Result<Quote, SkipReason> {
        if let Some(earlier) = &line.if_failed {
            let verdict = self.verdicts.get(earlier).copied().unwrap_or(Verdict::NotAttempted);
            if verdict != Verdict::Failed {
                return Err(SkipReason::NotNeeded { earlier: earlier.clone(), verdict });
            }
        }
        if self.free_slots == 0 {
            return Err(SkipReason::HoldFull);
        }
        let asked = asked?;
        let kind = (line.goods, equipment(line).cloned(), asked.quality);
        if let Some(earlier) = self.checked.get(&kind) {
            return Err(SkipReason::Repeats { earlier: earlier.clone() });
        }
        let too_large = SkipReason::TooLarge { slots: asked.slots, free_slots: self.free_slots };
        let fitted = match rules.settings.oversize_lots {
            _ if asked.slots <= self.free_slots => asked,
            Oversize::Trim => asked.cut_to(self.free_slots, rules).ok_or(too_large)?,
            Oversize::Skip => return Err(too_large),
        };
        self.checked.insert(kind, line.label());
        Ok(fitted)
    }
}

/// Returns a purchase line as a row of the Manifest, with the verdict Not attempted.
fn cargo(line: &Purchase, quote: Option<&Quote>, rules: &Rules) -> Cargo {
    let typed = match line.quantity {
        Quantity::Number(amount) => (amount, None),
        Quantity::Size(size) => (0, Some(size)),
    };
    let (amount, size) = quote.map_or(typed, |quote| (quote.amount, Some(quote.size)));
    Cargo {
        row: RowId::NEW,
        line: Some(line.label()),
        goods: line.goods,
        item: line.item.clone(),
        amount,
        size,
        quality: quote.map(|quote| quote.quality).or(line.quality),
        rarity: quote.map(|quote| quote.rarity).or(line.rarity),
        specifications: line.specifications.clone(),
        traits: quote.and_then(|quote| quote.traits),
        slots: quote.map(|quote| quote.slots),
        target: quote.map(|quote| quote.target(rules)),
        roll: None,
        verdict: Verdict::NotAttempted,
        why: Default::default(),
    }
}
