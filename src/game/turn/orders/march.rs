//! The March order (W4, W5) gives a unit its route, which the unit follows in the War phase.

use super::common::Slot::{Maybe, Needed, Or};
use super::common::{
    Clause, Clerk, CommonRefusal, Detail, Lexicon, LineSpeller, Link, Measure, OrderCell, OrderCells,
    OrderInfo, OrderResult, OrderRule, Quota, optional, to_strings,
};
use super::transfer;
use crate::base::{Code, Fault, Hex, Name, RealmId, Stock, Word, count};
use crate::game::knowledge::{KnownWorld, Mentions, Tenure};
use crate::game::rules::{Rules, Settings};
use crate::game::state::State;
use crate::game::turn::log::{Halt, LogContext, Party, Refusal, amount_of};
use crate::game::turn::war::routing::{AcceptedMarch, Aim, LONGEST_LEG, MarchRemainder, MarchRoute, NoRoute};

const MOST_WAYPOINTS: usize = 12;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct March {
    pub unit: Name,
    pub hex: Hex,
    /// How many of the unit's men go, or `None` if the whole unit goes.
    pub men: Option<Quota>,
    pub course: MarchCourse,
}

/// The aim and waypoints of a march, typed like "Conquer via 0405, 0506".
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MarchCourse {
    pub aim: Aim,
    pub via: Vec<Hex>,
}

impl March {
    pub fn stops(&self) -> impl Iterator<Item = Hex> {
        self.course.via.iter().copied().chain([self.hex])
    }

    /// Returns the men who leave the unit in order to march, or `None` if the whole unit marches.
    fn detachment(&self, clerk: &Clerk) -> OrderResult<Option<Party>> {
        let unit = clerk.unit(&self.unit)?;
        match self.men {
            Some(Quota::Number(0)) => Err(MarchRefusal::Nobody.into()),
            Some(Quota::Number(men)) if men != unit.men => {
                let party = clerk.men_at_home(&self.unit, Quota::Number(men))?;
                if unit.duty.is_levy() {
                    return Err(MarchRefusal::PartOfALevy(party.unit).into());
                }
                Ok(Some(party))
            }
            _ if unit.away > 0 => Err(MarchRefusal::OnAnErrand(unit.name.clone()).into()),
            _ => Ok(None),
        }
    }

    /// Treats a March to the unit's own hex as no order, so that the unit still defends the hexes beside it (W8).
    fn stay_put(&self, unit: Name, clerk: &mut Clerk) {
        let over =
            MarchRemainder { unit: unit.clone(), stops: self.stops().collect(), waypoints_reached: None };
        clerk.agenda().remainders.push(over);
        clerk.confirm(move |cx| format!("{unit} is in {} already, and stays on guard there.", cx.here()));
    }

    /// Plans the route from what the realm knows, so that no refusal gives a secret away.
    fn route(&self, start: Hex, is_levy: bool, clerk: &Clerk) -> Result<MarchRoute, MarchRefusal> {
        let known_ground = &clerk.turn.agendas[clerk.giver].known_ground;
        if is_levy
            && let Some(hex) = self.stops().find(|&hex| known_ground.at(hex).tenure() != Some(&Tenure::Own))
        {
            return Err(MarchRefusal::Barred(Halt::Levy(hex)));
        }
        let route = MarchRoute::plan(start, self.stops(), is_levy, known_ground, clerk.turn.state)
            .map_err(MarchRefusal::NoRoute)?;
        // If declarations need no warning, one may yet open the border this month, so the first step isn't checked.
        if clerk.settings().months_of_warning > 0
            && let Some(&first) = route.hexes.get(1)
            && !known_ground.at(first).admits(known_ground.at(start), is_levy)
        {
            return Err(MarchRefusal::Barred(Halt::before(first, known_ground.at(first), is_levy)));
        }
        Ok(route)
    }
}

impl OrderRule for March {
    const INFO: OrderInfo =
        OrderInfo { is_of_war: true, subject: &[OrderCell::Unit, OrderCell::Hex], ..OrderInfo::new("March") };
    type Giver = RealmId;

    /// A whole unit can march to only one hex, but its parts may march to several.
    fn keep_only_subject(&mut self) {
        if !matches!(self.men, Some(Quota::Number(_))) {
            self.hex = Hex::default();
        }
    }

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.unit(Needed(&mut self.unit), "");
        c.hex(Needed(&mut self.hex), "where to");
        c.quota(Maybe(&mut self.men), Measure::MEN);
        let help = "Defend (or blank), Sack or Conquer, then any \"via 0405, 0506\"";
        c.detail(Or(&mut self.course, MarchCourse::default()), help, |_| to_strings(Aim::ALL));
    }

    fn read_line(clause: &mut Clause) -> Self {
        let via = clause.hexes(Link::Via);
        let aim = clause.word();
        // "Take Redford" is a conquest, but "Take the Guard to Redford" is only a march.
        let links: &[Link] = if !clause.verb.adds.is_empty() && clause.verb.is_everyday {
            &[Link::At, Link::Bare]
        } else if aim.is_some() {
            &[Link::To, Link::At, Link::Bare]
        } else if clause.verb.is_everyday {
            &[Link::To]
        } else {
            &[Link::To, Link::Bare]
        };
        let hex = clause.named_hex(links);
        let unit = clause.named_unit();
        let realm = clause.realm();
        let station = realm.unit(&unit).and_then(|unit| realm.station(unit));
        if clause.hex(&[Link::From]).is_some_and(|from| Some(from) != station) {
            clause.gap(format!("starts from a hex that {unit} is not in"));
        }
        if via.len() > MOST_WAYPOINTS {
            clause.need::<()>(None, &format!("the way in {MOST_WAYPOINTS} waypoints or fewer"), None);
        }
        let men = clause.quota(&["men"]).filter(|&men| men != Quota::All);
        Self { unit, hex, men, course: MarchCourse { aim: aim.unwrap_or_default(), via } }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        let via: Vec<String> = self.course.via.iter().map(|&hex| speller.hex(hex)).collect();
        let via = optional(" via ", (!via.is_empty()).then(|| via.join(", ")));
        let aim = optional(" and ", Some(self.course.aim).filter(|&aim| aim != Aim::Defend)).to_lowercase();
        let men = speller.men_of(self.men.unwrap_or_default(), &self.unit);
        format!("March {men} to {}{via}{aim}", speller.hex(self.hex))
    }

    fn guide(settings: &Settings) -> String {
        format!(
            "Moves a unit by the cheapest way that you know, as far as its Speed pays each hex's Going, or 1 along a road; with Repeat \
             it goes on. With an Amount, only so many men go, as a new unit. It fights any enemy that it meets. To \
             Sack or Conquer the enemy's hex that it ends the month in, it needs men to the number of {} of the \
             families, and to Conquer, a hex that touches yours. Units with no March help to defend the hexes beside \
             them. Men abroad don't count against bandits, and further than {} from your land, they desert.",
            settings.men_to_hold,
            count(settings.default_ministry.max(1), "hex", "hexes")
        )
    }

    fn other_costs(_: &Settings) -> String {
        "To Conquer costs half a Claim's price.".into()
    }

    fn guide_note(known: &KnownWorld) -> Option<String> {
        let prices = known
            .realms
            .iter()
            .map(|&realm| known.state.realms[realm].conquest_price(0, &known.rules.settings));
        Some(format!(
            "To keep your next conquest, you must have {} left after your orders.",
            amount_of(prices.max()?, Stock::Gold)
        ))
    }

    fn is_open(known: &KnownWorld) -> bool {
        known.realms.iter().any(|&id| {
            let realm = &known.state.realms[id];
            let is_abroad = |unit| !known.state.is_in_own_land(id, unit, &known.rules.settings);
            known.has_met_a_realm() && !realm.hexes.is_empty() || realm.units.iter().any(is_abroad)
        })
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        let unit = clerk.unit(&self.unit)?;
        let mut name = unit.name.clone();
        let is_levy = unit.duty.is_levy();
        let Some(start) = clerk.realm().station(unit) else {
            return Err(MarchRefusal::NotLanded(name).into());
        };
        let detachment = self.detachment(clerk)?;
        if clerk.agenda().marches.contains_key(&name) {
            return Err(CommonRefusal::Marching(name).into());
        }
        let route = self.route(start, is_levy, clerk)?;
        if route.hexes.len() == 1 && self.course.aim == Aim::Defend {
            self.stay_put(name, clerk);
            return Ok(());
        }
        if let Some(party) = detachment {
            name = name.numbered(|name| clerk.realm().unit(name).is_some());
            transfer::move_men(party, name.clone(), clerk);
        }
        let source = clerk.at.source;
        if let Some(Quota::Number(_)) = self.men {
            clerk.agenda().counted_marches.push((source, name.clone()));
        }
        let march = AcceptedMarch { source, unit: name.clone(), aim: self.course.aim, route };
        clerk.agenda().marches.insert(name, march);
        Ok(())
    }
}

impl Detail for MarchCourse {
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault> {
        let words: Vec<&str> = typed.split_whitespace().collect();
        let via = words.iter().position(|word| word.eq_ignore_ascii_case("via"));
        let (aim, via) = words.split_at(via.unwrap_or(words.len()));
        let aim = match aim.join(" ").trim_end_matches([',', ';', ':']) {
            "" => Aim::Defend,
            word => lexicon.word(word, "an aim")?,
        };
        let listed = via.get(1..).unwrap_or_default().join(" ");
        let mut course = Self { aim, via: Vec::new() };
        for part in listed.split([',', ';']).map(str::trim).filter(|part| !part.is_empty()) {
            // A hex's name may have spaces, but numbers need nothing more between them.
            let is_link = |word: &str| ["and", "then"].iter().any(|link| link.eq_ignore_ascii_case(word));
            let numbers = part.split(' ').filter(|word| !is_link(word));
            let are_numbers = numbers.clone().all(|word| word.starts_with(|c: char| c.is_ascii_digit()));
            let hexes: Vec<&str> = if are_numbers { numbers.collect() } else { vec![part] };
            for hex in hexes {
                course.via.push(lexicon.hex(hex)?);
                if course.via.len() > MOST_WAYPOINTS {
                    let complaint = format!("has more than the limit of {MOST_WAYPOINTS} waypoints");
                    let cure = "name fewer; the way between is found for you";
                    return Err(Fault::about_value(Code::OutOfRange, typed, &complaint, cure));
                }
            }
        }
        if course.via.is_empty() && !via.is_empty() {
            let cure = "write it like \"Conquer via 0405, 0506\"";
            return Err(Fault::about_value(Code::UnknownWord, typed, "names no hex to go by", cure));
        }
        Ok(course)
    }

    fn spell(&self, state: &State, _: &Rules) -> String {
        let via: Vec<String> = self.via.iter().map(|&hex| state.grid.label(hex)).collect();
        if via.is_empty() { self.aim.to_string() } else { format!("{} via {}", self.aim, via.join(", ")) }
    }

    fn mention(&self, mentions: &mut Mentions) {
        mentions.hexes.extend(&self.via);
    }
}

#[derive(Debug)]
enum MarchRefusal {
    NotLanded(Name),
    OnAnErrand(Name),
    Nobody,
    PartOfALevy(Name),
    NoRoute(NoRoute),
    Barred(Halt),
}

impl Refusal for MarchRefusal {
    fn tell(&self, cx: &LogContext) -> String {
        match self {
            Self::NotLanded(unit) => format!("{unit} stands in no hex, as {} has no capital", cx.who()),
            Self::OnAnErrand(unit) => format!("{unit} has men on an errand this month"),
            Self::Nobody => "it moves no men".into(),
            Self::PartOfALevy(unit) => format!("{unit} is a levy, which marches only as a whole"),
            Self::NoRoute(NoRoute::Water(hex)) => format!("{} is open water", cx.hex(*hex)),
            Self::NoRoute(NoRoute::OffTheMap(hex)) => format!("{} is off the map", cx.hex(*hex)),
            Self::NoRoute(NoRoute::TooFar(hex)) => {
                format!("{} is more than the limit of {LONGEST_LEG} hexes away", cx.hex(*hex))
            }
            Self::NoRoute(NoRoute::NoWay(hex)) => {
                format!("{} knows of no way for it to {}", cx.who(), cx.hex(*hex))
            }
            Self::Barred(halt) => format!("it would have to enter {}", halt.barrier(cx).unwrap_or_default()),
        }
    }

    fn cure(&self) -> &'static str {
        match self {
            Self::NotLanded(_) => "wait until the colony is founded",
            Self::OnAnErrand(_) => "remove one of the two orders, or say how many of the rest go",
            Self::Nobody | Self::PartOfALevy(_) => "give no number of men, and the whole unit goes",
            Self::NoRoute(NoRoute::TooFar(_)) => "name a nearer hex, or add a waypoint after \"via\"",
            Self::NoRoute(_) => "choose another hex",
            Self::Barred(Halt::Levy(_)) => "choose a hex of the realm's own, or send other troops",
            Self::Barred(_) => {
                "Declare war or an alliance and wait for it to take effect, or go round with \"via\""
            }
        }
    }

    fn is_shortage(&self) -> bool {
        matches!(self, Self::OnAnErrand(_))
    }
}
