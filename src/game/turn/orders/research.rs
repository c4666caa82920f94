//! The Research order (B2) pays gold towards a secret topic, which the Projects phase may discover.

use super::common::Slot::Needed;
use super::common::{
    ANY_LINK, Clause, Clerk, Detail, Fee, Lexicon, LineSpeller, Link, Meaning, Measure, OrderCells,
    OrderInfo, OrderResult, OrderRule, Payer, pick, to_strings,
};
use crate::base::joined;
use crate::base::{Fault, MOST, Name, RealmId, Stock, TopicId, Word, suggest, thousands};
use crate::game::dice::RollName;
use crate::game::rules::{Field, Rules, Settings, Topic};
use crate::game::state::{Retelling, State, TopicProgress};
use crate::game::turn::log::{At, Happening, LogContext, News, Refusal, ToldTo, amount_of};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Research {
    pub gold: i64,
    pub field: FieldName,
}

impl OrderRule for Research {
    const INFO: OrderInfo = OrderInfo { price_note: Some("The gold you name"), ..OrderInfo::new("Research") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.number(Needed(&mut self.gold), Measure::GOLD);
        c.detail(Needed(&mut self.field), "a field, from its list", |known| to_strings(&known.open_fields));
    }

    fn read_line(clause: &mut Clause) -> Self {
        let field = clause.take(ANY_LINK, pick!(Field));
        let gold = clause.number(&["gold", "field"]).or_else(|| clause.take(&[Link::For], pick!(Number)));
        let fields = format!("which field: {}", joined(&clause.known.open_fields, "or"));
        let field = FieldName(clause.need(field, &fields, clause.known.open_fields.first().cloned()));
        Self { gold: clause.need(gold, "how much gold", None), field }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        format!("Research {} with {} gold", speller.name(&self.field.0), self.gold)
    }

    fn guide(_: &Settings) -> String {
        "Funds a topic in a field. You learn what it is, and gain by it, when it is discovered. Nobody knows \
         the price, but more gold makes it likelier."
            .into()
    }

    fn fee(&self, _: &impl Payer) -> Fee {
        Fee::spending(self.gold, Stock::Gold)
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        let Self { gold, field: FieldName(field) } = self.clone();
        let realm = clerk.realm();
        let rules = clerk.rules();
        let under_way = realm.under_way(&field, rules).map(|row| row.topic);
        let ready: Vec<TopicId> = if under_way.is_none() {
            clerk.turn.situation(clerk.giver).ready_topics(&field).collect()
        } else {
            Vec::new()
        };
        if under_way.is_none() && ready.is_empty() {
            return Err(NoTopicLeft(field.clone()).into());
        }
        clerk.charge(self)?;
        let news = |topic| Happening::Order(Box::new(ResearchNews::Drawn(topic)));
        let drawn =
            under_way.or_else(|| clerk.turn.draw(clerk.at, RollName::Topic, field.as_str(), &ready, news));
        let topic = drawn.ok_or(NoTopicLeft(field.clone()))?;
        let research = &mut clerk.realm_mut().research;
        let place = research.binary_search_by_key(&topic, |row| row.topic).unwrap_or_else(|place| {
            research.insert(place, TopicProgress { topic, ..TopicProgress::default() });
            place
        });
        let funded = (research[place].funded + gold).min(MOST);
        research[place].funded = funded;
        clerk.tell(ResearchNews::Paid { field, gold, funded });
        clerk.tell(ResearchNews::Funded { topic, funded });
        Ok(())
    }
}

/// The name of a field of research: one of the published fields, or any other that a topic has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldName(pub Name);

impl Detail for FieldName {
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault> {
        let published = lexicon.word(typed, "a field").map(|field: Field| Self(Name::new(field.word())));
        published.or_else(|fault| {
            let fields = lexicon.rules().fields();
            let name = Name::new(typed);
            let names: Vec<&str> = fields.iter().map(|field| field.as_str()).collect();
            let unknown =
                || Fault { cure: suggest(typed, &names, "pick one from the cell's dropdown"), ..fault };
            fields.iter().find(|&&field| *field == name).map(|&field| Self(field.clone())).ok_or_else(unknown)
        })
    }

    fn spell(&self, _: &State, _: &Rules) -> String {
        self.0.to_string()
    }
}

enum ResearchNews {
    Drawn(TopicId),
    Paid { field: Name, gold: i64, funded: i64 },
    Funded { topic: TopicId, funded: i64 },
}

impl News for ResearchNews {
    fn audience(&self, _: At) -> ToldTo {
        match self {
            Self::Paid { .. } => ToldTo::Owner,
            Self::Drawn(_) | Self::Funded { .. } => ToldTo::Referee,
        }
    }

    fn retell(&self, _: &LogContext) -> Retelling {
        Retelling::LeftOut
    }

    fn tell(&self, cx: &LogContext) -> String {
        let who = cx.who();
        let topics = &cx.rules.topics;
        match *self {
            Self::Drawn(topic) => {
                let Topic { field, name, .. } = &topics[topic];
                format!("Which {field} topic does {who} take up? Rolled {}: {name}.", cx.rolled())
            }
            Self::Paid { ref field, gold, funded } => {
                let gold = amount_of(gold, Stock::Gold);
                let funded = thousands(funded);
                format!("{who} puts {gold} into {field} research, making {funded} on the present topic.")
            }
            Self::Funded { topic, funded } => {
                let [funded, cost] = [funded, topics[topic].cost].map(thousands);
                format!("The topic is {}, funded to {funded} of its cost of {cost}.", topics[topic].name)
            }
        }
    }
}

#[derive(Debug)]
struct NoTopicLeft(Name);

impl Refusal for NoTopicLeft {
    fn tell(&self, cx: &LogContext) -> String {
        format!("there is nothing that {} can research in {} now", cx.who(), self.0)
    }

    fn cure(&self) -> &'static str {
        "choose another field"
    }
}
