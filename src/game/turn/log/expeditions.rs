//! Holds the news of expeditions. Players read all of it, so none of it includes a Strength or a battle score.

use super::log_context::{At, LogContext};
use super::news::{News, ToldTo};
use super::phrases::{men, months, trailing_text};
use crate::base::{Hundredths, Name, Text, Word, joined, thousands};
use crate::game::rules::Stance;
use crate::game::state::{Attitude, NewsKind, Retelling};

/// Some men of one unit who are away on an errand.
#[derive(Clone, Debug)]
pub struct Party {
    pub unit: Name,
    pub men: i64,
}

impl Party {
    /// Describes the party, as in "30 men of the Guard".
    pub fn tell(&self) -> String {
        format!("{} of {}", men(self.men), self.unit)
    }
}

pub enum ExpeditionNews {
    /// This unit was gone before its party could set out, as when a levy goes home to a rebel hex.
    NeverSetsOut(Name),
    /// This unit lost all the men of its party before they could set out.
    NoMenLeft(Name),
    /// The party's leader took a different stance from the one that was ordered (X2).
    Disobeys { unit: Name, leader: Text, temperament: Name, ordered: Stance, stance: Stance },
    /// A feature was found. `attitude` is `None` if nobody lives there.
    Found { name: Name, is_located: bool, attitude: Option<Attitude>, description: Text },
    /// The party came upon a feature's locals (X3).
    Met { feature: Name, meeting: Meeting },
    /// A fight took place against a feature, or against the realm's rebels if `foe` is `None`.
    Fought { foe: Option<Name>, is_attack: bool, result: FightResult, men: i64, losses: Vec<Party> },
    /// An attack found this feature already empty or, with `None`, the rebellion already over.
    NobodyToFight(Option<Name>),
    /// A Rebellious hex was brought back under rule (X7).
    Retaken,
    /// An exploring party came home.
    PartyHome { party: Party, found_nothing: bool },
    /// Nobody came home from this unit's exploring party.
    PartyLost(Name),
    /// A surveyor or explorer reported the hex's Subsistence and Resource values.
    Reports { by: Hireling, values: [Hundredths; 2] },
    /// The consequence `reveal` showed the hex's Subsistence and Resource values.
    Revealed([Hundredths; 2]),
    /// A surveyor or explorer was lost.
    NeverReturns(Hireling),
    /// The surveyor fled from this threat, and made no survey (X5).
    SurveyorFlees(Name),
    /// The hired explorer cleared this threat (X6).
    ExplorerClears(Name),
}

/// What happens when a party comes upon a feature's locals (X3).
#[derive(Clone, Copy)]
pub enum Meeting {
    Unseen,
    BreaksContact,
    Talks,
    IsRebuffed,
    Observes,
    Escapes,
    IsCaught,
    Attacks,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FightResult {
    Won,
    Lost,
    Undecided,
}

#[derive(Clone, Copy)]
pub enum Hireling {
    Surveyor,
    Explorer,
}

impl Hireling {
    fn word(self) -> &'static str {
        match self {
            Self::Surveyor => "surveyor",
            Self::Explorer => "explorer",
        }
    }
}

fn terrain<'a>(cx: &LogContext<'a>) -> &'a str {
    cx.at.hex.map_or("", |hex| cx.rules.terrain[cx.state.map[hex].terrain].name.as_str())
}

impl News for ExpeditionNews {
    fn audience(&self, _: At) -> ToldTo {
        use ExpeditionNews::*;
        match self {
            NeverSetsOut(_)
            | NoMenLeft(_)
            | Disobeys { .. }
            | Found { .. }
            | Met { .. }
            | Fought { .. }
            | NobodyToFight(_)
            | Retaken
            | PartyHome { .. }
            | PartyLost(_)
            | Reports { .. }
            | Revealed(_)
            | NeverReturns(_)
            | SurveyorFlees(_)
            | ExplorerClears(_) => ToldTo::Owner,
        }
    }

    fn news_kind(&self) -> NewsKind {
        use ExpeditionNews::*;
        match self {
            Fought { result: FightResult::Lost, .. } | PartyLost(_) | NeverReturns(_) | SurveyorFlees(_) => {
                NewsKind::Defeat
            }
            Fought { result: FightResult::Won, .. }
            | Retaken
            | ExplorerClears(_)
            | NobodyToFight(Some(_)) => NewsKind::Victory,
            Found { .. } => NewsKind::Find,
            Reports { .. }
            | Revealed(_)
            | Met { meeting: Meeting::Talks, .. }
            | PartyHome { found_nothing: true, .. } => NewsKind::Report,
            NeverSetsOut(_)
            | NoMenLeft(_)
            | Disobeys { .. }
            | Met { .. }
            | Fought { .. }
            | NobodyToFight(None)
            | PartyHome { .. } => NewsKind::News,
        }
    }

    fn retell(&self, cx: &LogContext) -> Retelling {
        let here = cx.here();
        match self {
            Self::PartyHome { found_nothing: true, .. } => {
                Retelling::headline(format!("{} ({}) is explored.", cx.here_first(), terrain(cx)))
            }
            Self::PartyHome { .. } => Retelling::LeftOut,
            Self::Found { name, is_located: true, attitude, description } => {
                let locals = attitude.map(|attitude| format!(" ({attitude})")).unwrap_or_default();
                Retelling::story(format!("{name}{locals} is located in {here}."), trailing_text(description))
            }
            Self::Fought { foe, is_attack, result, men: sent, losses } => {
                let verdict = match result {
                    FightResult::Won if *is_attack && foe.is_some() => "clears",
                    FightResult::Won => "beats",
                    FightResult::Lost => "is beaten by",
                    FightResult::Undecided => return Retelling::AsLogged,
                };
                let foe = foe.as_ref().map_or("the rebels", Name::as_str);
                let lost = joined(losses.iter().filter(|loss| loss.men > 0).map(Party::tell), "and");
                let lost = if lost.is_empty() { "Nobody".into() } else { lost };
                let rows = [("You sent", men(*sent)), ("Your losses", lost)];
                Retelling::table(&format!("{} {verdict} {foe} in {here}.", cx.who()), rows)
            }
            Self::Reports { values: [subsistence, resource], .. } => Retelling::story(
                format!("{} ({}) is surveyed.", cx.here_first(), terrain(cx)),
                format!("Its Subsistence value is {subsistence}, and its Resource value {resource}."),
            ),
            _ => Retelling::AsLogged,
        }
    }

    fn tell(&self, cx: &LogContext) -> String {
        let who = cx.who();
        let here = cx.here();
        let terrain = terrain(cx);
        match self {
            Self::NeverSetsOut(unit) => format!("{unit} has gone home, and never sets out for {here}."),
            Self::NoMenLeft(unit) => format!("{unit} has lost the men who were to go to {here}."),
            Self::Disobeys { unit, leader, temperament, ordered, stance } => {
                let leader = if leader.is_empty() {
                    format!("The leader of {unit}")
                } else {
                    format!("{leader} of {unit}")
                };
                let [ordered, stance] = [ordered, stance].map(|stance| stance.word().to_lowercase());
                let temperament = temperament.key();
                format!("{leader}, being {temperament}, disobeys: the party is {stance}, not {ordered}.")
            }
            Self::Found { name, is_located, attitude, description } => {
                let locals = attitude.map(|attitude| format!(" ({attitude})")).unwrap_or_default();
                if *is_located {
                    format!("Located in {here}: {name}{locals}.{}", trailing_text(description))
                } else {
                    format!("Heard of in {here}, but not located: {name}{locals}.")
                }
            }
            Self::Met { feature, meeting } => match meeting {
                Meeting::Unseen => format!("The party watches {feature} unnoticed."),
                Meeting::BreaksContact => format!("The party is noticed at {feature} and breaks contact."),
                Meeting::Talks => format!("The party opens talks at {feature}, which is now In contact."),
                Meeting::IsRebuffed => format!("Nobody at {feature} will talk, so the party breaks contact."),
                Meeting::Observes => {
                    format!("The party is noticed at {feature}, meets no hostility and observes.")
                }
                Meeting::Escapes => format!("The party is set upon at {feature}, flees and gets away."),
                Meeting::IsCaught => {
                    format!("The party is set upon at {feature}, flees, is caught and must fight.")
                }
                Meeting::Attacks => format!("The party meets hostility at {feature} and attacks."),
            },
            Self::Fought { foe, is_attack, result, men: sent, losses } => {
                let name = foe.as_ref().map_or("the rebels", Name::as_str);
                let lost: i64 = losses.iter().map(|loss| loss.men).sum();
                let shares = if losses.len() > 1 {
                    format!(" ({})", joined(losses.iter().map(Party::tell), "and"))
                } else {
                    String::new()
                };
                let lost = if lost == 0 { "none".into() } else { thousands(lost) };
                let toll = format!("losing {lost} of {}{shares}", men(*sent));
                match result {
                    FightResult::Won if *is_attack && foe.is_some() => {
                        format!("{who} wins the fight at {name} in {here}, {toll}. It is cleared.")
                    }
                    FightResult::Won => format!("{who} wins the fight with {name} in {here}, {toll}."),
                    FightResult::Lost => format!("{who} is beaten by {name} in {here}, {toll}."),
                    FightResult::Undecided => format!("The fight with {name} in {here} comes to nothing."),
                }
            }
            Self::NobodyToFight(Some(feature)) => {
                format!("The troops of {who} find nobody to fight at {feature} in {here}. It is cleared.")
            }
            Self::NobodyToFight(None) => {
                format!("The troops of {who} find the rebellion in {here} already over.")
            }
            Self::Retaken => format!(
                "{} is retaken, and stays Unstable for {}.",
                cx.here_first(),
                months(cx.rules.settings.months_after_rebellion)
            ),
            Self::PartyHome { party, found_nothing } => {
                let finds = if *found_nothing { ", having found nothing new" } else { "" };
                format!("The party, {}, comes home from {here} ({terrain}){finds}.", party.tell())
            }
            Self::PartyLost(unit) => {
                format!("Of the party from {unit} that went to {here}, nobody comes home.")
            }
            Self::Revealed([subsistence, resource]) => format!(
                "{who} learns of {here} ({terrain}): Subsistence value {subsistence}, Resource value {resource}."
            ),
            Self::Reports { by, values: [subsistence, resource] } => format!(
                "The {} reports on {here} ({terrain}): Subsistence value {subsistence}, Resource value {resource}.",
                by.word()
            ),
            Self::NeverReturns(by) => format!("The {} sent to {here} never returns.", by.word()),
            Self::SurveyorFlees(feature) => {
                format!("The surveyor flees from {feature} in {here} ({terrain}), and the survey is lost.")
            }
            Self::ExplorerClears(feature) => format!("The explorer has cleared {feature} in {here}."),
        }
    }
}
