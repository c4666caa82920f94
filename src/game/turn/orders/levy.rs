//! The Levy order (T2) calls out a hex's peasants as a new unit.

use super::common::Slot::Needed;
use super::common::{
    ANY_LINK, Clause, Clerk, CommonRefusal, LineSpeller, Link, Measure, OrderCell, OrderCells, OrderInfo,
    OrderResult, OrderRule, in_quotes,
};
use crate::base::{Exact, Hex, Name, Percent, RealmId, count};
use crate::game::rules::Settings;
use crate::game::state::{Duty, Unit};
use crate::game::turn::log::{LogContext, Refusal, men};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Levy {
    pub hex: Hex,
    pub men: i64,
    pub unit: Name,
}

impl OrderRule for Levy {
    const INFO: OrderInfo = OrderInfo { subject: &[OrderCell::Hex], ..OrderInfo::new("Levy") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.hex(Needed(&mut self.hex), "yours");
        c.number(Needed(&mut self.men), Measure::MEN);
        c.unit(Needed(&mut self.unit), "a new name");
    }

    fn read_line(clause: &mut Clause) -> Self {
        let named =
            clause.new_name().or_else(|| clause.unheard_of_name()).or_else(|| clause.quoted_name(ANY_LINK));
        let hex = clause.own_hex(&[Link::At, Link::From, Link::Bare]);
        let men = clause.number(&["men", "peasants"]);
        let is_taken = |name: &Name| clause.realm().unit(name).is_some();
        let unit = named.unwrap_or_else(|| clause.name_after(hex, "Levy").numbered(is_taken));
        Self { hex, men: clause.need(men, "how many men", None), unit }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        format!("Levy {} men at {} called {}", self.men, speller.hex(self.hex), in_quotes(&self.unit))
    }

    fn guide(settings: &Settings) -> String {
        format!(
            "Calls out peasants for an errand, {} to a family. After {} the hex resents it. Up to {} to a \
             family is an Emergency levy, which it resents at once.",
            settings.levy_per_family,
            count(settings.safe_levy_months, "month", "months"),
            settings.emergency_levy_per_family
        )
    }

    fn other_costs(settings: &Settings) -> String {
        let work = if settings.family_per_levied_man > Percent::NONE {
            " The men do no work, and their dead cost families."
        } else {
            ""
        };
        format!("The hex's run towards Loyal starts again.{work}")
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        let Self { hex, men, unit } = self.clone();
        let settings = clerk.settings();
        clerk.need_own(hex)?;
        let families = Exact::from(clerk.turn.state.map[hex].families.get());
        let standing: i64 = clerk.realm().levies_of(hex).map(Unit::all_men).sum();
        let most = (families * settings.emergency_levy_per_family.max(settings.levy_per_family)).floor();
        if clerk.realm().unit(&unit).is_some() {
            return Err(LevyRefusal::NameTaken(unit).into());
        } else if clerk.turn.mark(hex).levy_disbanded {
            return Err(LevyRefusal::JustDisbanded(hex).into());
        } else if men == 0 {
            return Err(CommonRefusal::NoMen.into());
        } else if standing + men > most {
            return Err(LevyRefusal::LevyTooLarge { hex, most, standing }.into());
        }
        let is_emergency = standing + men > (families * settings.levy_per_family).floor();
        let kind = clerk.rules().peasants;
        let duty = if is_emergency { Duty::EmergencyLevy } else { Duty::Levy };
        let levy = Unit { name: unit.clone(), kind, men, duty, home: Some(hex), ..Unit::default() };
        clerk.realm_mut().enlist(levy);
        clerk.confirm(move |cx| levy_in_words(&unit, men, is_emergency, cx));
        Ok(())
    }
}

fn levy_in_words(unit: &Name, raised: i64, is_emergency: bool, cx: &LogContext) -> String {
    let levied = format!("{} levies {} from {} as {unit}.", cx.who(), men(raised), cx.here());
    if !is_emergency {
        return levied;
    }
    let penalty = cx.rules.settings.emergency_levy_penalty;
    format!(
        "{levied} It is an Emergency levy: a grievance, and {penalty} off the Subsistence value, while it stands."
    )
}

#[derive(Debug)]
enum LevyRefusal {
    NameTaken(Name),
    JustDisbanded(Hex),
    LevyTooLarge { hex: Hex, most: i64, standing: i64 },
}

impl Refusal for LevyRefusal {
    fn tell(&self, cx: &LogContext) -> String {
        match self {
            Self::NameTaken(unit) => format!("{} already has a unit called {unit}", cx.who()),
            Self::JustDisbanded(hex) => format!("a levy of {} was disbanded this month", cx.hex(*hex)),
            Self::LevyTooLarge { hex, most, standing } => {
                let out =
                    (*standing > 0).then(|| format!(", and {} already out", count(*standing, "is", "are")));
                format!("{} can raise at most {}{}", cx.hex(*hex), men(*most), out.unwrap_or_default())
            }
        }
    }

    fn cure(&self) -> &'static str {
        match self {
            Self::NameTaken(_) => "name a new unit",
            Self::JustDisbanded(_) => "levy another hex, or wait a month",
            Self::LevyTooLarge { .. } => "ask for a smaller number",
        }
    }
}
