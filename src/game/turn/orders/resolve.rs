//! The Resolve order (V2) answers an event, which the Events phase then rolls for.

use super::common::Slot::Maybe;
use super::common::{
    ANY_LINK, Applies, Bill, Clause, Clerk, Fee, LineSpeller, Link, Meaning, Measure, OrderCell, OrderCells,
    OrderInfo, OrderResult, OrderRule, Payer, Per, Quota, Tariff, in_quotes, only, optional, pick,
};
use crate::base::{Name, RealmId, Stock, joined, nearest};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::{EventChoice, Reach, Settings};
use crate::game::state::{Event, NewsKind, Retelling};
use crate::game::turn::context::agenda::Answer;
use crate::game::turn::log::{At, LogContext, News, Party, Refusal, ToldTo, amount_of, did_you_mean};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Resolve {
    /// The event's title or id, with any choice after a colon. `None` answers every open event.
    pub event: Option<Name>,
    pub gold: Option<i64>,
    pub unit: Option<Name>,
}

impl OrderRule for Resolve {
    const INFO: OrderInfo = OrderInfo {
        price_note: Some("The gold you name, and any choice's price"),
        subject: &[OrderCell::Detail],
        ..OrderInfo::new("Resolve")
    };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        let help = "the event, and any choice (blank is all, with no gold or unit)";
        c.detail(Maybe(&mut self.event), help, |known| {
            let mut details = Vec::new();
            for event in known.open_events() {
                let called = known.name_of(event);
                // An event's hex may be anyone's, as a hex in range may.
                let is_open = |choice: &&EventChoice| known.could_meet(&choice.only_if, Some(Reach::InRange));
                let choices = known.rules.choices_for(event.heading()).filter(is_open);
                details.push(called.to_string());
                details.extend(choices.map(|choice| format!("{called}: {}", choice.name)));
            }
            details
        });
        c.number(Maybe(&mut self.gold), Measure::GOLD);
        c.unit(Maybe(&mut self.unit), "one to send, if any");
    }

    fn read_line(clause: &mut Clause) -> Self {
        let known = clause.known;
        let choice = clause.take(ANY_LINK, pick!(Choice));
        let has_it = |event: &&Event| {
            known.rules.choices_for(event.heading()).any(|it| Some(&it.name) == choice.as_ref())
        };
        let open = clause.realm().open_events();
        let by_choice = only(open.iter().copied().filter(has_it)).map(|event| known.name_of(event).clone());
        let called =
            clause.take(ANY_LINK, pick!(Event)).or(by_choice).or_else(|| clause.quoted_name(&[Link::Bare]));
        let is_for_all = called.is_none() && clause.terms(&["all"]);
        clause.terms(&["events"]);
        if let Some(event) = open.iter().find(|event| Some(known.name_of(event)) == called.as_ref()) {
            clause.take(&[Link::At], |meaning| pick!(Hex)(meaning).filter(|&hex| Some(hex) == event.hex));
            clause.words_from(&[&event.story.text]);
            let choices: Vec<&Name> = known.rules.choices_for(event.heading()).map(|it| &it.name).collect();
            if choice.is_some() && !has_it(event) {
                clause.need::<()>(
                    None,
                    &format!("one of that event's choices: {}", joined(choices, "or")),
                    None,
                );
            }
        } else if called.is_none() && !is_for_all {
            let likely = only(open.iter()).map(|event| known.name_of(event).clone());
            return Self { event: Some(clause.need(None, "which event", likely)), ..Self::default() };
        }
        let unit = clause.unit(&[Link::With, Link::Bare]);
        // A bare number might be men, so it is gold only if the line says so.
        let gold = if clause.terms(&["gold"]) { Some(clause.number(&[])) } else { None };
        let gold = gold.map(|gold| clause.need(gold, "how much gold", None));
        if clause.verb.is_everyday && choice.is_none() && unit.is_none() && gold.is_none() {
            clause.gap("doesn't say what you do about the event");
        }
        let event = called.map(|called| Name::new(&format!("{called}{}", optional(": ", choice))));
        Self { event, gold, unit }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        let known = speller.known;
        let answered = |&realm: &RealmId| match known.state.realms[realm].answered_by(self.event.as_ref()) {
            (events, choice) if events.len() == 1 => Some((known.name_of(events[0]), choice)),
            _ => None,
        };
        let event = match (&self.event, known.realms.iter().find_map(answered)) {
            (None, _) => "all events".into(),
            (_, Some((called, choice))) => {
                speller.name(called) + &optional(": ", choice.map(|it| speller.name(&it)))
            }
            (Some(typed), None) => in_quotes(typed),
        };
        let help = self
            .unit
            .iter()
            .map(|unit| speller.unit(unit))
            .chain(self.gold.map(|gold| format!("{gold} gold")));
        let help = Some(joined(help, "and")).filter(|help| !help.is_empty());
        format!("Resolve {event}{}", optional(", with ", help))
    }

    fn keep_only_subject(&mut self) {
        self.event = self.event.take().and_then(|event| event.as_str().split(':').next().map(Name::new));
    }

    fn guide(settings: &Settings) -> String {
        format!(
            "Answers an event from your Report, adding {} to its d20. Each {} gold adds 1 more{}, and a unit \
             adds {}. {}Say what you do under Note.",
            settings.answer_bonus,
            settings.gold_per_point,
            settings.most_points_from_gold.map(|most| format!(", up to {most}")).unwrap_or_default(),
            settings.troops_bonus,
            if settings.stakes_raise_prices {
                "In a large realm each point costs more, as the Report says. "
            } else {
                ""
            }
        )
    }

    fn fee(&self, payer: &impl Payer) -> Fee {
        fee(self.event.as_ref().and_then(|detail| payer.choice(detail)), self.gold.unwrap_or(0))
    }

    fn tariffs(known: &KnownWorld) -> Vec<Tariff> {
        let with_no_choice = |detail| Tariff::new(Applies::ToDetail(detail), &fee(None, 0), &known.rules);
        let mut tariffs = vec![with_no_choice(Name::default())];
        for event in known.open_events() {
            tariffs.push(with_no_choice(known.name_of(event).clone()));
            for choice in known.rules.choices_for(event.heading()) {
                tariffs.extend([": ", ":"].map(|colon| {
                    let detail = Name::new(&format!("{}{colon}{}", known.name_of(event), choice.name));
                    let fee = fee(Some((choice, event.price_factor(&known.rules.settings))), 0);
                    Tariff::new(Applies::ToDetail(detail), &fee, &known.rules).only_if(&choice.only_if)
                }));
            }
        }
        tariffs
    }

    fn other_costs(settings: &Settings) -> String {
        if settings.guard_range.is_some() {
            "A unit can do nothing else."
        } else {
            "A unit can do nothing else, and doesn't count against bandits."
        }
        .into()
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        let realm = clerk.realm();
        let gold = self.gold.unwrap_or(0);
        let (mut events, chosen) = realm.answered_by(self.event.as_ref());
        match (&self.event, events.len()) {
            (None, _) if gold > 0 || self.unit.is_some() => return Err(ResolveRefusal::WhichEvent.into()),
            (Some(named), 0) => {
                let typed = named.key().split(':').next().unwrap_or_default().trim_end();
                let is_named = |event: &&Event| event.id.key() == typed || event.heading().key() == typed;
                let mut undecided =
                    realm.events.iter().filter(|event| event.referee_decides && event.is_shown());
                if let Some(event) = undecided.find(is_named) {
                    return Err(ResolveRefusal::WithReferee(event.heading().clone()).into());
                }
                let open = realm.open_events_called(None).into_iter();
                let names = open.flat_map(|event| [event.id.as_str(), event.heading().as_str()]);
                let near = nearest(named.as_str(), names).map(Name::new);
                return Err(ResolveRefusal::NoSuchEvent { typed: named.clone(), near }.into());
            }
            (Some(named), 2..) => return Err(ResolveRefusal::SeveralEvents(named.clone()).into()),
            _ => {}
        }
        let choice = chosen.map(|chosen| choice_of(events[0], chosen, clerk)).transpose()?;
        let hex = events.first().and_then(|event| event.hex).or(realm.capital);
        let is_possible =
            choice.map_or(Ok(true), |choice| clerk.need_conditions(&choice.name, &choice.only_if, hex))?;
        let price = fee(choice.map(|choice| (choice, events[0].price_factor(clerk.settings()))), 0)
            .bill(clerk.rules());
        events.sort_by_key(|event| event.place_in_list());
        let (ids, events): (Vec<Name>, _) =
            events.iter().map(|event| (event.id.clone(), event.heading().clone())).unzip();
        let party = self.unit.as_ref().map(|unit| clerk.party(unit, Quota::All)).transpose()?;
        clerk.charge(self)?;

        if let Some(party) = &party {
            clerk.send_out(party, None);
        }
        let source = clerk.at.source;
        let unit = party.as_ref().map(|party| party.unit.clone());
        let choice = choice.map(|choice| choice.name.clone());
        let made = if is_possible { choice.clone() } else { None };
        let answer = |event| Answer { source, event, gold, unit: unit.clone(), choice: made.clone() };
        clerk.agenda().answers.extend(ids.into_iter().map(answer));
        clerk.tell(Answering {
            events,
            gold,
            party,
            choice: choice.map(|choice| (choice, price)),
            is_possible,
        });
        Ok(())
    }
}

/// Returns the fee of an answer. A choice comes with the number by which its event multiplies its price (V7).
pub fn fee(choice: Option<(&EventChoice, i64)>, gold: i64) -> Fee {
    match choice {
        Some((choice, factor)) => {
            Fee::new(Per::Stake, gold).plus_price(&choice.price).with_stocks_times(factor)
        }
        None => Fee::spending(gold, Stock::Gold),
    }
}

/// Finds the choice that was typed, or refuses it. An event takes one choice, however many orders answer it (V4).
fn choice_of<'a>(event: &Event, typed: Name, clerk: &Clerk<'_, 'a>) -> OrderResult<&'a EventChoice> {
    let title = event.heading().clone();
    let choices = || clerk.rules().choices_for(event.heading());
    if clerk.turn.agendas[clerk.giver].answers.iter().any(|it| it.event == event.id && it.choice.is_some()) {
        return Err(ResolveRefusal::AlreadyChosen(title).into());
    }
    choices().find(|choice| choice.name == typed).ok_or_else(|| {
        let offered = choices().map(|choice| choice.name.clone()).collect();
        ResolveRefusal::NoSuchChoice { title, typed, offered }.into()
    })
}

struct Answering {
    events: Vec<Name>,
    gold: i64,
    party: Option<Party>,
    choice: Option<(Name, Bill)>,
    /// Whether the choice's conditions hold. If not, they fail on something that the realm can't see (K3).
    is_possible: bool,
}

impl News for Answering {
    fn audience(&self, _: At) -> ToldTo {
        ToldTo::Owner
    }

    fn news_kind(&self) -> NewsKind {
        if self.choice.is_some() { NewsKind::Order } else { NewsKind::Routine }
    }

    fn retell(&self, _: &LogContext) -> Retelling {
        if self.choice.is_some() && self.is_possible { Retelling::LeftOut } else { Retelling::AsLogged }
    }

    fn tell(&self, cx: &LogContext) -> String {
        if self.events.is_empty() {
            return format!("{} has no event to answer.", cx.who());
        }
        let gold = (self.gold > 0).then(|| amount_of(self.gold, Stock::Gold));
        let means: Vec<_> = gold.into_iter().chain(self.party.as_ref().map(Party::tell)).collect();
        let means = if means.is_empty() { String::new() } else { format!(" with {}", joined(means, "and")) };
        let events = joined(self.events.iter().map(|event| format!("\"{event}\"")), "and");
        let choice = match &self.choice {
            Some((choice, price)) if price.is_free() => format!(", and chooses \"{choice}\""),
            Some((choice, price)) => format!(", and chooses \"{choice}\" for {}", price.in_words()),
            None => String::new(),
        };
        let in_vain = if self.is_possible {
            ""
        } else {
            " That choice comes to nothing, since the hex is not as it needs."
        };
        format!("{} answers {events}{means}{choice}.{in_vain}", cx.who())
    }
}

#[derive(Debug)]
enum ResolveRefusal {
    WhichEvent,
    NoSuchEvent { typed: Name, near: Option<Name> },
    SeveralEvents(Name),
    NoSuchChoice { title: Name, typed: Name, offered: Vec<Name> },
    AlreadyChosen(Name),
    WithReferee(Name),
}

impl Refusal for ResolveRefusal {
    fn tell(&self, cx: &LogContext) -> String {
        match self {
            Self::WhichEvent => "gold and troops go to one event, and it names none".into(),
            Self::NoSuchEvent { typed, near } => {
                format!("{} has no open event called \"{typed}\"{}", cx.who(), did_you_mean(near.as_ref()))
            }
            Self::NoSuchChoice { title, offered, .. } if offered.is_empty() => {
                format!("\"{title}\" has no choices")
            }
            Self::NoSuchChoice { title, typed, offered } => {
                let offered = joined(offered.iter().map(|choice| format!("\"{choice}\"")), "or");
                format!("\"{title}\" has no choice called \"{typed}\", only {offered}")
            }
            Self::WithReferee(title) => {
                format!("\"{title}\" is for the referee to decide, and takes no answer")
            }
            Self::AlreadyChosen(title) => format!("{} has already made its choice for \"{title}\"", cx.who()),
            Self::SeveralEvents(title) => format!("{} has several events called \"{title}\"", cx.who()),
        }
    }

    fn cure(&self) -> &'static str {
        match self {
            Self::NoSuchChoice { .. } => {
                "after the colon put one of the event's choices, or leave out the colon"
            }
            Self::AlreadyChosen(_) => "remove one of the two orders",
            Self::WithReferee(_) => "remove the order, or write to the referee",
            _ => "name one of the realm's open events, with any choice after a colon",
        }
    }
}
