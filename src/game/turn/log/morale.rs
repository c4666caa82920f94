//! Holds the news of loyalty, grievances and rebellion.

use super::log_context::{At, LogContext};
use super::news::{News, ToldTo};
use super::phrases::{families, men, months};
use crate::base::{Morale, Name, Percent, RowId, count, joined};
use crate::game::state::{NewsKind, Retelling};

pub enum MoraleNews {
    /// A levy is a grievance to its home hex, or will be one if it stands for another month (M4).
    LevyChafes { unit: Name, row: RowId, month: i64, is_grievance: bool },
    /// This levy left the realm's service, because its home hex is Rebellious (T2).
    LevyGoesHome(Name),
    /// A levy of `men` kept `idle` families from their work (T2).
    LevyIdles { men: i64, idle: i64 },
    /// A hex lost families for the levied men who died (T2).
    LevyMourned { dead: i64, lost: i64 },
    /// A Stable hex's run of this many good months has ended (M3).
    GoodRunEnds(i64),
    /// A Stable hex became Loyal after a run of good months (M3).
    EarnsLoyalty,
    /// An Unstable hex had no grievance. It is Stable again once `months_left` reaches 0 (M5).
    Calms { months_left: i64 },
    /// A hex had grievances. `unstable_for` is `None` if the hex is Loyal and has put up with them (M4).
    Aggrieved { grievances: Vec<Grievance>, was: Morale, months: i64, unstable_for: Option<i64> },
    /// Famine or Bad events raised a hex's chance of rebellion to `unrest` (M6).
    UnrestRises { famine_month: Option<i64>, bad_events: i64, unrest: Percent },
    /// A hex rolled for rebellion (M6).
    Rebellion { rebels: bool },
}

/// Something that can make a hex Unstable (M4).
#[derive(Clone)]
pub enum Grievance {
    Hunger,
    EmergencyLevy(Name),
    LongLevy(Name, i64),
    BadEvent(Name),
    Wronged(Name),
    Sack,
}

impl Grievance {
    fn tell(&self) -> String {
        match self {
            Self::Hunger => "hunger".into(),
            Self::EmergencyLevy(unit) => format!("the Emergency levy {unit}"),
            Self::LongLevy(unit, month) => format!("{unit} being out for {}", months(*month)),
            Self::BadEvent(title) => format!("the bad end of \"{title}\""),
            Self::Sack => "being sacked".into(),
            Self::Wronged(cause) => format!("a wrong done to it ({cause})"),
        }
    }
}

fn what_a_grievance_does(was: Morale, borne: i64, unstable_for: Option<i64>, cx: &LogContext) -> String {
    match (was, unstable_for) {
        (_, None) => format!(
            "It stays Loyal, having borne {borne} of the {} in a row that it will",
            months(cx.rules.settings.loyal_patience)
        ),
        (Morale::Loyal, Some(time)) => {
            format!("Its patience is at an end, and it becomes Unstable for {}", months(time))
        }
        (Morale::Unstable, Some(time)) => format!("It stays Unstable for {}", months(time)),
        (_, Some(time)) => format!("It becomes Unstable for {}", months(time)),
    }
}

impl News for MoraleNews {
    fn audience(&self, _: At) -> ToldTo {
        use MoraleNews::*;
        match self {
            LevyChafes { .. }
            | LevyGoesHome(_)
            | LevyIdles { .. }
            | LevyMourned { .. }
            | GoodRunEnds(_)
            | EarnsLoyalty
            | Calms { .. }
            | Aggrieved { .. }
            | UnrestRises { .. }
            | Rebellion { .. } => ToldTo::Owner,
        }
    }

    fn news_kind(&self) -> NewsKind {
        use MoraleNews::*;
        match self {
            Rebellion { rebels: true } => NewsKind::Rebellion,
            Aggrieved { .. } => NewsKind::Unrest,
            EarnsLoyalty | Calms { months_left: ..=0 } => NewsKind::Works,
            UnrestRises { .. } | Rebellion { .. } | LevyGoesHome(_) => NewsKind::Consequence,
            LevyChafes { .. } | LevyMourned { .. } => NewsKind::News,
            GoodRunEnds(_) | LevyIdles { .. } | Calms { .. } => NewsKind::Routine,
        }
    }

    fn retell(&self, cx: &LogContext) -> Retelling {
        match self {
            Self::Aggrieved { grievances, was, months: borne, unstable_for } => {
                let grievances = joined(grievances.iter().map(Grievance::tell), "and");
                let result = what_a_grievance_does(*was, *borne, *unstable_for, cx);
                Retelling::story(format!("{} has a grievance: {grievances}.", cx.here_first()), result + ".")
            }
            Self::Rebellion { rebels: true } => {
                Retelling::headline(format!("{} rises in rebellion.", cx.here_first()))
            }
            _ => Retelling::AsLogged,
        }
    }

    fn tell(&self, cx: &LogContext) -> String {
        let settings = &cx.rules.settings;
        let here = cx.here();
        let first = cx.here_first();
        match self {
            Self::LevyChafes { unit, month, is_grievance, .. } => {
                let verdict =
                    if *is_grievance { "This is a grievance" } else { "Any longer will be a grievance" };
                format!("{unit}, levied from {here}, is out for month {month}. {verdict}.")
            }
            Self::LevyGoesHome(unit) => format!("{unit} goes home to Rebellious {here}."),
            Self::LevyIdles { men: away, idle } => format!(
                "{first} has {} in its levy, which keeps {} from work ({} of one for each man).",
                men(*away),
                families(*idle),
                settings.family_per_levied_man
            ),
            Self::LevyMourned { dead, lost } => format!(
                "{first} loses {} for the {} of its levy who fell ({} of one for each).",
                families(*lost),
                men(*dead),
                settings.family_per_levied_man
            ),
            Self::GoodRunEnds(run) => format!(
                "{first} has not had a good month, so its run of {} towards loyalty starts again.",
                months(*run)
            ),
            Self::EarnsLoyalty => format!(
                "{first} becomes Loyal after {} in a row.",
                count(settings.months_to_loyalty, "good month", "good months")
            ),
            Self::Calms { months_left } if *months_left <= 0 => {
                format!("{first} has calmed down and is Stable again.")
            }
            Self::Calms { months_left } => format!(
                "{first} has no grievance, and will be Stable after {} without one.",
                count(*months_left, "more month", "more months")
            ),
            Self::Aggrieved { grievances, was, months: borne, unstable_for } => {
                let result = what_a_grievance_does(*was, *borne, *unstable_for, cx);
                let grievances = joined(grievances.iter().map(Grievance::tell), "and");
                format!("{first} has a grievance: {grievances}. {result}.")
            }
            Self::UnrestRises { famine_month, bad_events, unrest } => {
                let famine =
                    famine_month.map(|month| format!("{} for unfed month {month}", settings.famine_unrest));
                let events = (*bad_events > 0).then(|| {
                    let rise = settings.bad_event_unrest.times(*bad_events);
                    format!("{rise} for {}", count(*bad_events, "Bad event", "Bad events"))
                });
                let causes = joined(famine.into_iter().chain(events), "and");
                format!("The chance of rebellion in {here} rises to {unrest}, by {causes}.")
            }
            Self::Rebellion { rebels } => {
                let verb = if *rebels { "rises in rebellion" } else { "does not rebel" };
                format!("{first} {verb}, rolling {} against {}.", cx.rolled(), cx.target())
            }
        }
    }
}
