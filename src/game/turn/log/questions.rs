//! Words a secret roll as the question that it settles.

use super::log_context::LogContext;
use super::rolls::{RollTarget, Rolled};
use crate::base::{Name, Percent};
use crate::game::dice::RollName;

impl Rolled {
    /// Returns the Log's sentence for a roll that has a row of its own, which only the referee reads.
    pub fn tell(&self, cx: &LogContext) -> String {
        let question = self.question(cx);
        let rolled = self.shown();
        let makes = |chance: Percent| self.result <= chance.on_d100();
        match (&self.target, self.target.chance()) {
            (target, Some(chance)) => {
                let answer = match *target {
                    _ if !makes(chance) => "no",
                    RollTarget::Search { locates: Some(locates), .. } if !makes(locates) => "only word of it",
                    _ => "yes",
                };
                format!("{question} Rolled {rolled} against {}: {answer}.", target.tell(cx.rules))
            }
            (&RollTarget::Power(power), _) => {
                let score = (power * self.result).hundredths();
                format!("{question} Rolled {rolled}, times power {}: {score}.", power.hundredths())
            }
            _ => format!("{question} Rolled {rolled}."),
        }
    }

    fn question(&self, cx: &LogContext) -> String {
        let who = cx.who();
        let here = cx.here();
        let name = self.about.as_ref().map_or("", Name::as_str);
        let foe = self.about.as_ref().map_or("the rebels", Name::as_str);
        match self.name {
            RollName::Charlatan => format!("Is the explorer hired for {here} a charlatan?"),
            RollName::ExplorerLost => format!("Is the explorer lost in {here}?"),
            RollName::ExplorerClears => format!("Does the explorer clear the weakest threat in {here}?"),
            RollName::SurveyorTrouble => format!("Does the surveyor run into {name} in {here}?"),
            RollName::SurveyorEscape => format!("Does the surveyor get home from {here}?"),
            RollName::FalseSubsistence => "What Subsistence value does the charlatan make up?".into(),
            RollName::FalseResource => "What Resource value does the charlatan make up?".into(),
            RollName::Search => format!("Does the party find {name} in {here}?"),
            RollName::Noticed => format!("Is the party noticed at {name}?"),
            RollName::Parley => format!("Will they talk at {name}?"),
            RollName::Escape => format!("Does the party get away from {name}?"),
            RollName::Battle => format!("What does {who} score against {foe}?"),
            RollName::EnemyBattle => format!("What is the score of {foe} against {who}?"),
            RollName::Fortune => format!("How does fortune fall for {who} in {here}?"),
            RollName::Temperament => format!("Does the leader of {name} disobey?"),
            RollName::EventChance => format!("Does anything befall {who}?"),
            RollName::Banditry => format!("Do bandits trouble {who}?"),
            RollName::Raid => format!("Does {name} raid {who}?"),
            RollName::Discovery => format!("Does the {} research of {who} come good?", self.subject),
            // The other rolls are logged together with their outcomes, so they need no question.
            name => format!("{name}:"),
        }
    }
}
