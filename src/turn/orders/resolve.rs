//! V2. Answers an event, which the Events phase then rolls for.

use crate::base::{Name, RealmId, Stock, joined, nearest};
use crate::knowledge::KnownWorld;
use crate::rules::Settings;
use crate::state::Tidings;
use crate::turn::agenda::Answer;
use crate::turn::log::{At, News, Party, Refusal, Teller, ToldTo, amount_of, perhaps};
use crate::turn::ordering::Slot::Maybe;
use crate::turn::ordering::{
    Applies, Clerk, Done, Measure, OrderCells, OrderRule, Price, Quota, Tariff, texts,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Resolve {
    /// None is every open event.
    pub event: Option<Name>,
    pub gold: Option<i64>,
    pub unit: Option<Name>,
}

impl OrderRule for Resolve {
    const WORD: &'static str = "Resolve";
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.detail(Maybe(&mut self.event), "the event (blank is all, with no gold or unit)", |known| {
            texts(known.open_events().map(|event| known.name_of(event)))
        });
        c.number(Maybe(&mut self.gold), Measure::GOLD);
        c.unit(Maybe(&mut self.unit), "one to send, if any");
    }

    fn guide(settings: &Settings) -> String {
        format!(
            "Answers an event from your Report, adding {} to its d20. Each {} gold adds 1 more, and a unit \
             adds {}. Say what you do under Note.",
            settings.answer_bonus, settings.gold_per_point, settings.troops_bonus
        )
    }

    fn price(_: &Settings) -> Price {
        Price::Varies("The gold you name, if any")
    }

    fn tariffs(_: &KnownWorld) -> Vec<Tariff> {
        vec![Tariff::of_amount(Applies::Always, Stock::Gold)]
    }

    fn carry_out(&self, clerk: &mut Clerk) -> Done {
        let (realm, gold) = (clerk.realm(), self.gold.unwrap_or(0));
        let mut events = realm.open_events_called(self.event.as_ref());
        match (&self.event, events.len()) {
            (None, _) if gold > 0 || self.unit.is_some() => return Err(ResolveRefusal::WhichEvent.into()),
            (Some(named), 0) => {
                let open = realm.open_events_called(None).into_iter();
                let names = open.flat_map(|event| [event.id.as_str(), event.heading().as_str()]);
                let near = nearest(named.as_str(), names).map(Name::new);
                return Err(ResolveRefusal::NoSuchEvent { typed: named.clone(), near }.into());
            }
            (Some(named), 2..) => return Err(ResolveRefusal::SeveralEvents(named.clone()).into()),
            _ => {}
        }
        events.sort_by_key(|event| event.place_in_list());
        let (ids, events): (Vec<Name>, _) =
            events.iter().map(|event| (event.id.clone(), event.heading().clone())).unzip();
        let party = self.unit.as_ref().map(|unit| clerk.party(unit, Quota::All)).transpose()?;
        clerk.pay(&[(Stock::Gold, gold)])?;
        if let Some(party) = &party {
            clerk.send_out(party);
        }
        let (source, with_troops) = (clerk.at.source, party.is_some());
        clerk.agenda().answers.extend(ids.into_iter().map(|event| Answer {
            source,
            event,
            gold,
            with_troops,
        }));
        clerk.tell(Answering { events, gold, party });
        Ok(())
    }
}

struct Answering {
    events: Vec<Name>,
    gold: i64,
    party: Option<Party>,
}

impl News for Answering {
    fn audience(&self, _: At) -> ToldTo {
        ToldTo::Owner
    }

    fn tidings(&self) -> Tidings {
        Tidings::Routine
    }

    fn tell(&self, t: &Teller) -> String {
        if self.events.is_empty() {
            return format!("{} has no event to answer.", t.who());
        }
        let gold = (self.gold > 0).then(|| amount_of(self.gold, Stock::Gold));
        let means: Vec<_> = gold.into_iter().chain(self.party.as_ref().map(Party::tell)).collect();
        let means = if means.is_empty() { String::new() } else { format!(" with {}", joined(means, "and")) };
        let events = joined(self.events.iter().map(|event| format!("\"{event}\"")), "and");
        format!("{} answers {events}{means}.", t.who())
    }
}

#[derive(Debug)]
enum ResolveRefusal {
    WhichEvent,
    NoSuchEvent { typed: Name, near: Option<Name> },
    SeveralEvents(Name),
}

impl Refusal for ResolveRefusal {
    fn tell(&self, t: &Teller) -> String {
        match self {
            Self::WhichEvent => "gold and troops go to one event, and it names none".into(),
            Self::NoSuchEvent { typed, near } => {
                format!("{} has no open event called \"{typed}\"{}", t.who(), perhaps(near.as_ref()))
            }
            Self::SeveralEvents(title) => format!("{} has several events called \"{title}\"", t.who()),
        }
    }

    fn cure(&self) -> &'static str {
        "put the id of one of the realm's open events in Detail"
    }
}
