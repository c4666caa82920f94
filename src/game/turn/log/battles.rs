//! Holds the news of battles. Each side gets its own sums and its own account, and only the referee sees them all.

use super::log_context::{At, LogContext};
use super::marches::{body_of, some_units};
use super::news::{ChronicleStatus, News, ToldTo};
use super::phrases::men;
use crate::base::{Hex, Hundredths, Name, Percent, RealmId, first_few, joined, thousands};
use crate::game::state::{NewsKind, Retelling, Sighted};

pub enum BattleNews {
    /// The working behind one side's Attack, Defence and damage.
    Sums(Box<BattleSums>),
    /// The story of the battle as one side saw it.
    Account(Box<BattleAccount>),
    /// The whole battle, for the referee. Each of `sides` has a realm, its verdict, and its damage and Defence.
    Whole {
        step: i64,
        blows: Vec<Blow>,
        all_blows: usize,
        sides: Vec<(RealmId, BattleVerdict, [Hundredths; 2])>,
    },
}

/// One side's figures in a battle (W9, W11). Each array holds Attack and then Defence.
pub struct BattleSums {
    pub step: i64,
    pub men: [Hundredths; 2],
    pub buildings: [Hundredths; 2],
    pub shares: BattleShares,
    pub total: [Hundredths; 2],
    pub damage: Hundredths,
    pub to_men: Hundredths,
    /// Whether `to_men` is the least that invaders bear, because the damage itself was less.
    pub is_by_toll: bool,
}

/// The percentages that are added to a side's Attack or Defence in a battle (W9).
#[derive(Clone, Copy, Default)]
pub struct BattleShares {
    pub thew: Percent,
    pub shrewd: Percent,
    /// The modifier for ground, which is above 0 if the side is dug in, and below 0 if only an enemy is.
    pub ground: Percent,
    pub weariness: Percent,
    pub fortune: Percent,
}

impl BattleShares {
    pub fn on_attack(&self) -> Percent {
        self.thew + self.ground + self.weariness + self.fortune
    }

    pub fn on_defence(&self) -> Percent {
        self.shrewd + self.ground + self.weariness
    }
}

/// The damage that one side deals one enemy, with the parts of their strength that face each other (W10).
pub struct Blow {
    pub from: RealmId,
    pub to: RealmId,
    pub attack: Hundredths,
    pub against: Hundredths,
    pub own_defence: Hundredths,
    pub damage: Hundredths,
}

impl Blow {
    /// The most blows, and the most sides, that the Log tells of in one battle.
    pub const MOST_TOLD: usize = 30;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BattleVerdict {
    Won,
    /// The side is not beaten, but at least one of its enemies isn't beaten either.
    Held,
    Beaten,
}

/// The account of a battle that one side's player is given.
pub struct BattleAccount {
    /// Whether the side has already fought in this hex this month.
    pub is_another: bool,
    pub verdict: BattleVerdict,
    pub foes: Vec<Foe>,
    /// The other realms in the battle that are not this side's enemies.
    pub beside: Vec<RealmId>,
    /// The side's units that fought from a neighbouring hex.
    pub helpers: Vec<Name>,
    pub has_men: bool,
    pub losses: Vec<Loss>,
    pub fates: Vec<(Name, UnitFate)>,
}

#[derive(Clone)]
pub struct Foe {
    pub realm: RealmId,
    pub troops: Option<Sighted>,
    pub has_walls: bool,
    /// The share of the enemy's men who fell. The player is told only a rough phrase for it, such as "many men".
    pub toll: Percent,
    pub prisoners: i64,
}

#[derive(Clone)]
pub struct Loss {
    pub unit: Name,
    pub dead: i64,
    pub wounded: i64,
}

/// What becomes of a unit whose side is beaten (W12).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum UnitFate {
    FallsBack(Hex),
    /// The unit has nowhere to retreat to, so this many men are taken prisoner.
    Cornered(i64),
    /// The unit has no fit men left, so this many wounded are taken prisoner.
    Broken(i64),
}

impl BattleSums {
    fn tell(&self, cx: &LogContext) -> String {
        let BattleShares { thew, shrewd, ground, weariness, fortune } = self.shares;
        let footing = if ground > Percent::NONE { "dug in" } else { "against an enemy dug in" };
        let common = [(footing, ground), ("having bled", weariness)];
        let sum = |role: usize, shares: &[(&str, Percent)]| {
            let parts = [("men", self.men[role]), ("buildings", self.buildings[role])];
            let parts = parts.iter().filter(|(_, part)| *part > Hundredths::ZERO);
            let shares = shares.iter().chain(&common).filter(|(_, share)| *share != Percent::NONE);
            let sign = |share: Percent| if share > Percent::NONE { "+" } else { "" };
            let working: Vec<String> = parts
                .map(|(name, part)| format!("{name} {part}"))
                .chain(shares.map(|&(name, share)| format!("{name} {}{share}", sign(share))))
                .collect();
            let working = if working.is_empty() { "none".into() } else { working.join(", ") };
            format!("{} ({working})", self.total[role])
        };
        let shielded = if self.is_by_toll {
            Some(format!(
                ", but as invaders its men bear {}, a tenth of the Defence that they meet",
                self.to_men
            ))
        } else {
            (self.to_men != self.damage).then(|| format!(", of which its men bear {}", self.to_men))
        };
        format!(
            "In step {}, {} fights for {} with Attack {} and Defence {}. It takes {} damage{}.",
            self.step,
            cx.who(),
            cx.here(),
            sum(0, &[("Thew", thew), ("fortune", fortune)]),
            sum(1, &[("Shrewd", shrewd)]),
            self.damage,
            shielded.unwrap_or_default()
        )
    }
}

impl Foe {
    /// Describes the enemy, as in "Brill (a Company of Infantry, behind walls)".
    fn tell(&self, cx: &LogContext) -> String {
        let seen = match &self.troops {
            Some(troops) if self.has_walls => format!("{}, behind walls", body_of(troops)),
            Some(troops) => body_of(troops),
            None => "its walls alone".into(),
        };
        format!("{} ({seen})", cx.realm(self.realm))
    }

    fn toll(&self, cx: &LogContext) -> Option<String> {
        self.troops.as_ref()?;
        let toll = match self.toll {
            Percent::NONE => "nobody",
            Percent::ALL => "all its fit men",
            toll if toll < Percent::whole(15) => "a few men",
            toll if toll < Percent::whole(50) => "many men",
            _ => "most of its men",
        };
        let taken = (self.prisoners > 0).then(|| format!(", and has {} taken", men(self.prisoners)));
        Some(format!("{} loses {toll}{}.", cx.realm(self.realm), taken.unwrap_or_default()))
    }
}

impl BattleAccount {
    const MOST_NAMED: usize = 8;

    fn who(&self, cx: &LogContext) -> String {
        format!("{}{}", if self.is_another { "Later, " } else { "" }, cx.who())
    }

    fn foes(&self, cx: &LogContext) -> String {
        joined(self.foes.iter().map(|foe| foe.tell(cx)), "and")
    }

    fn beside(&self, cx: &LogContext) -> String {
        joined(self.beside.iter().map(|&realm| cx.realm(realm)), "and")
    }

    fn losses(&self) -> String {
        let loss = |Loss { unit, dead, wounded }: &Loss| {
            format!("{unit} has {} dead and {} wounded", thousands(*dead), thousands(*wounded))
        };
        if self.losses.is_empty() {
            return if self.has_men { "It loses nobody." } else { "Only its walls fought." }.into();
        }
        let losses: Vec<_> = first_few(self.losses.iter().map(loss), Self::MOST_NAMED).collect();
        format!("{}.", losses.join("; "))
    }

    /// Tells what became of a beaten side's units, in a sentence for each fate.
    fn fates(&self, cx: &LogContext) -> Vec<String> {
        let mut fates: Vec<&(Name, UnitFate)> = self.fates.iter().collect();
        fates.sort_by_key(|(_, fate)| *fate);
        let groups = fates.chunk_by(|one, next| one.1 == next.1 && matches!(one.1, UnitFate::FallsBack(_)));
        let sentence = |alike: &[&(Name, UnitFate)]| {
            let units = some_units(&alike.iter().map(|(unit, _)| unit.clone()).collect::<Vec<_>>());
            match alike[0].1 {
                UnitFate::FallsBack(hex) => {
                    let falls = if alike.len() == 1 { "falls" } else { "fall" };
                    format!("{units} {falls} back to {}.", cx.hex(hex))
                }
                UnitFate::Cornered(taken) => {
                    format!("{units} has nowhere to go, and is taken ({}).", men(taken))
                }
                UnitFate::Broken(taken) => format!("{units} has no fit men, and is taken ({}).", men(taken)),
            }
        };
        groups.take(Self::MOST_NAMED).map(sentence).collect()
    }

    fn tell(&self, cx: &LogContext) -> String {
        let who = self.who(cx);
        let place = cx.this_place();
        let foes = self.foes(cx);
        let beside =
            if self.beside.is_empty() { String::new() } else { format!(", beside {}", self.beside(cx)) };
        let mut told = vec![match self.verdict {
            BattleVerdict::Won => format!("{who} wins a battle in {place} against {foes}{beside}."),
            BattleVerdict::Held => format!("{who} holds its ground in {place} against {foes}{beside}."),
            BattleVerdict::Beaten => format!("{who} is beaten in {place} by {foes}{beside}."),
        }];
        if !self.helpers.is_empty() {
            told.push(format!("It has help from next door, from {}.", some_units(&self.helpers)));
        }
        told.push(self.losses());
        told.extend(self.fates(cx));
        told.extend(self.foes.iter().filter_map(|foe| foe.toll(cx)));
        told.join(" ")
    }

    fn retell(&self, cx: &LogContext) -> Retelling {
        let verdict = match self.verdict {
            BattleVerdict::Won => "wins a battle",
            BattleVerdict::Held => "holds its ground",
            BattleVerdict::Beaten => "is beaten",
        };
        let loss = |Loss { unit, dead, wounded }: &Loss| {
            format!("{unit}: {} dead, {} wounded", thousands(*dead), thousands(*wounded))
        };
        let losses = if !self.losses.is_empty() {
            first_few(self.losses.iter().map(loss), Self::MOST_NAMED).collect::<Vec<_>>().join("; ")
        } else if self.has_men {
            "Nobody".into()
        } else {
            "Nobody, as only your walls fought".into()
        };
        let tolls: Vec<String> = self.foes.iter().filter_map(|foe| foe.toll(cx)).collect();
        let rows = [
            ("Against", self.foes(cx)),
            ("Beside you", self.beside(cx)),
            ("From next door", some_units(&self.helpers)),
            ("Your losses", losses),
            ("Their losses", tolls.join(" ")),
            ("Afterwards", self.fates(cx).join(" ")),
        ];
        Retelling::table(&format!("{} {verdict} in {}.", self.who(cx), cx.this_place()), rows)
    }
}

impl News for BattleNews {
    fn audience(&self, _: At) -> ToldTo {
        match self {
            Self::Sums(_) | Self::Account(_) => ToldTo::Owner,
            Self::Whole { .. } => ToldTo::Referee,
        }
    }

    fn news_kind(&self) -> NewsKind {
        match self {
            Self::Sums(_) => NewsKind::Routine,
            Self::Account(account) => match account.verdict {
                BattleVerdict::Won => NewsKind::Victory,
                BattleVerdict::Held => NewsKind::Battle,
                BattleVerdict::Beaten => NewsKind::Defeat,
            },
            Self::Whole { .. } => NewsKind::Battle,
        }
    }

    fn chronicle_status(&self) -> ChronicleStatus {
        if matches!(self, Self::Whole { .. }) { ChronicleStatus::Kept } else { ChronicleStatus::Omitted }
    }

    fn retell(&self, cx: &LogContext) -> Retelling {
        match self {
            Self::Account(account) => account.retell(cx),
            Self::Sums(_) | Self::Whole { .. } => Retelling::AsLogged,
        }
    }

    fn tell(&self, cx: &LogContext) -> String {
        let (step, blows, all_blows, sides) = match self {
            Self::Sums(sums) => return sums.tell(cx),
            Self::Account(account) => return account.tell(cx),
            Self::Whole { step, blows, all_blows, sides } => (step, blows, *all_blows, sides),
        };
        let blow = |Blow { from, to, attack, against, own_defence, damage }: &Blow| {
            let [from, to] = [*from, *to].map(|realm| cx.realm(realm));
            let share = cx.rules.settings.automatic_casualties;
            format!(
                "{from} deals {to} {damage} (Attack {attack}, less Defence {against}, plus {share} of {own_defence})"
            )
        };
        let side = |(realm, _, [damage, defence]): &(RealmId, BattleVerdict, [Hundredths; 2])| {
            format!("{} {damage} over {defence}", cx.realm(*realm))
        };
        format!(
            "{} In step {step}, {}. Damage over Defence decides it: {}.",
            self.for_history(cx).0,
            joined(first_few((0..all_blows).map(|index| blow(&blows[index])), Blow::MOST_TOLD), "and"),
            joined(first_few(sides.iter().map(side), Blow::MOST_TOLD), "and")
        )
    }

    /// Tells who beat whom without any figures, so that the referee can make the Chronicle's row public.
    fn for_history(&self, cx: &LogContext) -> (String, String) {
        let Self::Whole { sides, .. } = self else { return (self.tell(cx), String::new()) };
        let place = cx.this_place();
        let [beaten, standing] = [true, false].map(|is_beaten| {
            let named =
                sides.iter().filter(|(_, verdict, _)| (*verdict == BattleVerdict::Beaten) == is_beaten);
            named.map(|(realm, ..)| cx.realm(*realm)).collect::<Vec<_>>()
        });
        let sentence = match (beaten.len(), standing.len()) {
            (0, _) => format!("{} fight in {place}, and none gives way.", joined(standing, "and")),
            (_, 0) => format!("{} fight in {place}, and all fall back.", joined(beaten, "and")),
            (_, winners) => {
                let beat = if winners == 1 { "beats" } else { "beat" };
                format!("{} {beat} {} in {place}.", joined(standing, "and"), joined(beaten, "and"))
            }
        };
        (sentence, String::new())
    }
}
