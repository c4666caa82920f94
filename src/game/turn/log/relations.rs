//! Holds the news of declarations, and of the wars and alliances that follow.

use super::log_context::{At, Listener, LogContext};
use super::news::{ChronicleStatus, News, ToldTo};
use crate::base::{Month, RealmId};
use crate::game::state::{NewsKind, Wish};

/// News of how two realms stand. In a declaration, the first realm of `pair` is the one that declares.
pub enum RelationNews {
    /// A realm declared a new wish. `was` is its latest wish until now, and `standing` is how the two realms stand.
    Declared { pair: [RealmId; 2], wish: Wish, was: Wish, standing: Wish, from: Month },
    /// A realm took back a wish that was not yet in force (W2).
    TakenBack { pair: [RealmId; 2], wish: Wish },
    /// A war or an alliance began or ended. `is_for_an_ally` marks a war that neither realm wished on the other (W3).
    Changed { pair: [RealmId; 2], was: Wish, now: Wish, is_for_an_ally: bool },
}

impl News for RelationNews {
    fn audience(&self, _: At) -> ToldTo {
        match self {
            Self::Declared { pair, .. } | Self::TakenBack { pair, .. } | Self::Changed { pair, .. } => {
                ToldTo::Each(pair.map(|realm| Listener::PlayerOf(realm.into())).into())
            }
        }
    }

    fn news_kind(&self) -> NewsKind {
        match self {
            Self::Declared { wish: Wish::War, .. } | Self::Changed { now: Wish::War, .. } => NewsKind::War,
            Self::Declared { .. } | Self::TakenBack { .. } | Self::Changed { .. } => NewsKind::Treaty,
        }
    }

    /// Makes wars and changes of standing public. A mere wish for peace or alliance stays between the two realms.
    fn chronicle_status(&self) -> ChronicleStatus {
        match self {
            Self::Declared { wish: Wish::War, .. }
            | Self::TakenBack { wish: Wish::War, .. }
            | Self::Changed { .. } => ChronicleStatus::Public,
            Self::Declared { .. } | Self::TakenBack { .. } => ChronicleStatus::Kept,
        }
    }

    fn tell(&self, cx: &LogContext) -> String {
        let (Self::Declared { pair, .. } | Self::TakenBack { pair, .. } | Self::Changed { pair, .. }) = self;
        let [one, other] = pair.map(|realm| cx.realm(realm));
        match *self {
            Self::Declared { wish, was, standing, from, .. } => {
                let declares = match (wish, was, standing) {
                    (Wish::War, ..) => format!("declares war on {other}"),
                    (Wish::Alliance, ..) => format!("seeks an alliance with {other}"),
                    (Wish::Peace, _, Wish::Alliance) => format!("ends its alliance with {other}"),
                    (Wish::Peace, Wish::Alliance, _) => format!("no longer seeks an alliance with {other}"),
                    (Wish::Peace, ..) => format!("wishes peace with {other}"),
                };
                format!("{one} {declares}, from {}.", cx.state.calendar.in_words(from))
            }
            Self::TakenBack { wish: Wish::War, .. } => {
                format!("{one} takes back its declaration of war on {other}.")
            }
            Self::TakenBack { wish, .. } => {
                format!("{one} takes back its wish for {} with {other}.", wish.to_string().to_lowercase())
            }
            Self::Changed { is_for_an_ally: true, .. } => {
                format!("{one} and {other} are now at war, since one is at war with an ally of the other.")
            }
            Self::Changed { now: Wish::War, .. } => format!("{one} and {other} are now at war."),
            Self::Changed { now: Wish::Alliance, .. } => format!("{one} and {other} are now allies."),
            Self::Changed { was: Wish::War, .. } => format!("{one} and {other} are now at peace."),
            Self::Changed { .. } => format!("{one} and {other} are no longer allies."),
        }
    }
}
