//! Defines a Log entry, which records one thing that happened and becomes a row of the Log for each listener.

use super::battles::BattleNews;
use super::consequences::ConsequenceNews;
use super::deals::DealNews;
use super::economy::EconomyNews;
use super::events::EventNews;
use super::expeditions::ExpeditionNews;
use super::growth::GrowthNews;
use super::log_context::{At, Listener, LogContext};
use super::marches::MarchNews;
use super::morale::MoraleNews;
use super::news::{ChronicleStatus, News, ToldTo};
use super::refusal::{NotYetDue, Refused, Skipped};
use super::relations::RelationNews;
use super::renown::RenownNews;
use super::rolls::Rolled;
use super::spoils::SpoilsNews;
use super::stewards::StandingIn;
use super::treasure::TreasureNews;
use super::voyages::VoyageNews;
use super::wild::WildNews;
use crate::game::state::{NewsKind, Phase, Retelling, Unreadable};

/// One thing that happened in a month, as data. It is put into words only when the Log is written.
pub struct LogEntry {
    pub phase: Phase,
    pub at: At,
    pub what: Happening,
    pub roll: Option<Box<Rolled>>,
    /// Whether this happened to a party from which nobody came home, so that only the referee is told.
    pub is_untold: bool,
}

macro_rules! happenings {
    ($($subject:ident($news:ident)),*) => {
        /// The news in a Log entry, with a variant for each subject.
        pub enum Happening {
            /// The entry holds only a roll. A later entry says what came of the roll.
            Roll,
            /// News whose type is declared in an order's own file.
            Order(Box<dyn News>),
            $($subject($news)),*
        }

        $(impl From<$news> for Happening {
            fn from(news: $news) -> Self {
                Self::$subject(news)
            }
        })*

        impl Happening {
            fn news(&self) -> Option<&dyn News> {
                match self {
                    Self::Roll => None,
                    Self::Order(news) => Some(&**news),
                    $(Self::$subject(news) => Some(news)),*
                }
            }
        }
    };
}

happenings!(
    Voyage(VoyageNews),
    Refused(Refused),
    Waiting(NotYetDue),
    Skipped(Skipped),
    Unreadable(Unreadable),
    Deal(DealNews),
    Event(EventNews),
    Consequence(ConsequenceNews),
    Expedition(ExpeditionNews),
    Relation(RelationNews),
    March(MarchNews),
    Battle(BattleNews),
    Spoils(SpoilsNews),
    Economy(EconomyNews),
    Growth(GrowthNews),
    Morale(MoraleNews),
    Steward(StandingIn),
    Renown(RenownNews),
    Treasure(TreasureNews),
    Wild(WildNews)
);

impl LogEntry {
    /// Returns who is told of this entry, each in a row of their own. News with a secret roll goes only to the referee.
    pub fn listeners(&self) -> impl Iterator<Item = Listener> {
        let is_secret = self.is_untold || self.roll.as_ref().is_some_and(|roll| roll.name.is_secret());
        let news = if is_secret { None } else { self.what.news() };
        let (one, several) = match (news.map(|news| news.audience(self.at)), self.at.owner) {
            (Some(ToldTo::Each(listeners)), _) => (None, listeners),
            (Some(ToldTo::Owner), Some(owner)) => (Some(Listener::PlayerOf(owner)), Vec::new()),
            (None | Some(ToldTo::Referee | ToldTo::Owner), _) => (Some(Listener::Referee), Vec::new()),
        };
        one.into_iter().chain(several)
    }

    pub fn news_kind(&self) -> NewsKind {
        self.what.news().map_or(NewsKind::Routine, |news| news.news_kind())
    }

    pub fn chronicle_status(&self) -> ChronicleStatus {
        self.what.news().map_or(ChronicleStatus::Omitted, |news| news.chronicle_status())
    }

    /// Returns the entry's sentence and private text for the Chronicle, worded for its first listener.
    pub fn for_history(&self, log_context: &LogContext) -> Option<(String, String)> {
        let listener = self.listeners().next()?;
        let log_context = &LogContext { at: self.at, listener, roll: self.roll.as_deref(), ..*log_context };
        self.what.news().map(|news| news.for_history(log_context))
    }

    pub fn retell(&self, listener: Listener, log_context: &LogContext) -> Retelling {
        let log_context = &LogContext { at: self.at, listener, roll: self.roll.as_deref(), ..*log_context };
        match self.what.news() {
            Some(news) if listener != Listener::Referee => news.retell(log_context),
            _ => Retelling::AsLogged,
        }
    }

    pub fn tell(&self, listener: Listener, log_context: &LogContext) -> String {
        let log_context = &LogContext { at: self.at, listener, roll: self.roll.as_deref(), ..*log_context };
        match self.what.news() {
            Some(news) => news.tell(log_context),
            None => log_context.roll.map(|roll| roll.tell(log_context)).unwrap_or_default(),
        }
    }
}
