//! The Declare order (W1, W2) says what a realm wishes of another. [`relations`] puts the wish into effect.

use super::common::Slot::Needed;
use super::common::wares::first_ok;
use super::common::{
    Clause, Clerk, Detail, Giver, Lexicon, LineSpeller, Link, Meaning, OrderCell, OrderCells, OrderInfo,
    OrderResult, OrderRule, pick,
};
use crate::base::{Code, CorporationId, Fault, Owner, RealmId, Word};
use crate::game::knowledge::{KnownWorld, Mentions};
use crate::game::rules::{Rules, Settings};
use crate::game::state::{Relation, State, Wish};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{LogContext, Refusal, TreasureNews, months};
use crate::game::turn::war::relations::{self, Declaration};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Declare {
    pub wish: Wished,
}

/// A wish and the realm or corporation that it is towards, typed like "war on Avalon".
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wished(pub Wish, pub Owner);

impl OrderRule for Declare {
    const INFO: OrderInfo =
        OrderInfo { is_of_war: true, subject: &[OrderCell::Detail], ..OrderInfo::new("Declare") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        let help = "like \"war on REALM\", \"peace with REALM\" or \"alliance with REALM\"";
        c.detail(Needed(&mut self.wish), help, |known| {
            let wishes = |realm| Wish::ALL.iter().map(move |&wish| format!("{} {realm}", opening(wish)));
            let charters =
                known.corporations().map(|company| format!("{} {company}", opening(Wish::Alliance)));
            known.trading_partners().flat_map(wishes).chain(charters).collect()
        });
    }

    fn read_line(clause: &mut Clause) -> Self {
        let wish = clause.word();
        let wish = clause.need(wish, "whether you wish war, peace or alliance", None);
        // A word such as "war" is the order's own word only as in "War on Bo", and not in "War, Bo".
        let is_implied = !clause.verb.adds.is_empty() && clause.verb.is_everyday;
        let links = [Link::At, Link::With, Link::Against, Link::To, Link::Bare];
        let links = &links[..links.len() - usize::from(is_implied)];
        let other = match clause.other_realm(links) {
            Some(realm) => Some(realm.into()),
            None => clause.take(links, pick!(Corporation)).map(Owner::Corporation),
        };
        Self {
            wish: Wished(
                wish,
                clause.need(other, "with whom, by a player's name or a realm that you know", None),
            ),
        }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        let Wished(wish, other) = self.wish;
        format!("Declare {} {}", opening(wish), speller.name(speller.known.state.name_of(other)))
    }

    fn keep_only_subject(&mut self) {
        self.wish.0 = Wish::default();
    }

    fn guide(settings: &Settings) -> String {
        let when = match settings.months_of_warning {
            0 => "at once".into(),
            warning => format!("after {}", months(warning)),
        };
        format!(
            "Says what you wish of another realm, which is told. It takes effect {when}. You are at war while either \
             wishes it, and allies while both do. To make war on a realm is to make war on its allies too."
        )
    }

    fn other_costs(settings: &Settings) -> String {
        match settings.months_of_truce {
            0 => String::new(),
            truce => format!("If you end your war, you can't declare it again for {}.", months(truce)),
        }
    }

    fn guide_note(known: &KnownWorld) -> Option<String> {
        let has_ships = known.state.corporations.iter().len() > 0;
        has_ships.then(|| "Alliance with a corporation lets it Route its ships to you.".into())
    }

    fn is_open(known: &KnownWorld) -> bool {
        known.trading_partners().chain(known.corporations()).next().is_some()
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        let (wish, towards) = match self.wish {
            Wished(wish, Owner::Realm(other)) => (wish, other),
            Wished(wish, Owner::Corporation(corporation)) => return charter(wish, corporation, clerk),
        };
        let realm = clerk.giver;
        let state = &*clerk.turn.state;
        let earlier = clerk.turn.gathered.so_far::<Declaration>(clerk.at).find(|it| it.towards == towards);
        let wished = state.relation(realm, towards).map_or(Wish::Peace, |relation| relation.eventual_wish());
        let truce = state.relation(realm, towards).map_or(0, |relation| relation.truce);
        let safe = [realm, towards].into_iter().find(|&realm| state.realms[realm].safe_for > 0);
        if towards == realm {
            return Err(DeclareRefusal::ToItself.into());
        } else if earlier.is_some_and(|earlier| earlier.wish != wish) {
            return Err(DeclareRefusal::AlreadyDeclared(towards).into());
        } else if earlier.is_some() || wished == wish {
            confirm_no_change(wish, towards.into(), clerk);
        } else if wish == Wish::War && clerk.turn.diplomacy.are_allies(realm, towards) {
            return Err(DeclareRefusal::Ally(towards).into());
        } else if wish == Wish::War
            && let Some(safe) = safe
        {
            return Err(DeclareRefusal::Safe(safe, state.realms[safe].safe_for).into());
        } else if wish == Wish::War && truce > 0 && !clerk.turn.diplomacy.are_enemies(realm, towards) {
            return Err(DeclareRefusal::Truce(towards, truce).into());
        } else {
            clerk.gather(Declaration { realm, towards, wish });
        }
        Ok(())
    }

    fn settle(turn: &mut Turn) {
        relations::settle(turn);
    }
}

/// Gives or withdraws a corporation's charter (R3). It needs no warning, since this month's ships are routed already.
fn charter(wish: Wish, corporation: CorporationId, clerk: &mut Clerk) -> OrderResult {
    let realm = clerk.giver;
    let is_given = wish == Wish::Alliance;
    if wish == Wish::War {
        return Err(DeclareRefusal::OnACorporation.into());
    } else if clerk.turn.state.has_charter(corporation, realm) == is_given {
        confirm_no_change(wish, corporation.into(), clerk);
        return Ok(());
    }
    let charters = &mut clerk.turn.state.charters;
    charters.retain(|charter| charter.key() != (realm, corporation));
    charters.extend(is_given.then(|| Relation { realm, towards: corporation, wish, ..Relation::default() }));
    charters.sort_by_key(Relation::key);
    clerk.turn.tell(clerk.at, TreasureNews::Charter { realm, corporation, is_given });
    Ok(())
}

fn confirm_no_change(wish: Wish, towards: Owner, clerk: &mut Clerk) {
    clerk.confirm(move |cx| {
        let other = cx.state.name_of(towards);
        format!("{} already wishes {} {other}, so nothing changes.", cx.who(), opening(wish))
    });
}

fn opening(wish: Wish) -> &'static str {
    match wish {
        Wish::War => "war on",
        Wish::Peace => "peace with",
        Wish::Alliance => "alliance with",
    }
}

impl Detail for Wished {
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault> {
        const LINKS: [&str; 6] = ["on", "upon", "with", "against", "to", "towards"];
        let name = lexicon.name(typed)?;
        let (first, rest) = name.as_str().split_once(' ').unwrap_or((name.as_str(), ""));
        let wish = Wish::parse(first).or(first.eq_ignore_ascii_case("ally").then_some(Wish::Alliance));
        let is_link = |word: &str| LINKS.iter().any(|link| link.eq_ignore_ascii_case(word));
        // The realm's name is tried both without and with the linking word, since a name may begin with such a word.
        let linked = rest.split_once(' ').filter(|&(link, _)| is_link(link)).map(|(_, realm)| realm);
        let realms = linked.into_iter().chain([rest]).filter(|realm| !realm.is_empty());
        let other = |name| {
            let as_corporation = |fault| lexicon.listed(name).map(Owner::Corporation).map_err(|_| fault);
            lexicon.realm(name).map(Owner::Realm).or_else(as_corporation)
        };
        match wish.zip(first_ok(realms.map(other))) {
            Some((wish, realm)) => Ok(Self(wish, realm?)),
            None => {
                let cure = "write it like \"war on REALM\", \"peace with REALM\" or \"alliance with REALM\"";
                Err(Fault::about_value(Code::UnknownWord, &name, "doesn't say what is wished of whom", cure))
            }
        }
    }

    fn spell(&self, state: &State, _: &Rules) -> String {
        format!("{} {}", opening(self.0), state.name_of(self.1))
    }

    fn mention(&self, mentions: &mut Mentions) {
        mentions.realms.extend(RealmId::from_owner(self.1));
    }
}

#[derive(Debug)]
enum DeclareRefusal {
    ToItself,
    OnACorporation,
    AlreadyDeclared(RealmId),
    Ally(RealmId),
    /// No war can be declared by or on this realm for so many months, counting this one.
    Safe(RealmId, i64),
    /// The giver has a truce with this realm for so many months, counting this one.
    Truce(RealmId, i64),
}

impl Refusal for DeclareRefusal {
    fn tell(&self, cx: &LogContext) -> String {
        match *self {
            Self::ToItself => format!("{} can wish nothing of itself", cx.who()),
            Self::OnACorporation => "there is no war with a corporation".into(),
            Self::AlreadyDeclared(other) => {
                format!("an earlier order says what it wishes of {}", cx.realm(other))
            }
            Self::Ally(other) => format!("{} is its ally", cx.realm(other)),
            Self::Truce(other, left) => {
                format!("its truce with {} holds for {}, counting this one", cx.realm(other), months(left))
            }
            Self::Safe(realm, left) => {
                let left = months(left);
                format!("no war can be declared by or on {} for {left}, counting this one", cx.realm(realm))
            }
        }
    }

    fn cure(&self) -> &'static str {
        match self {
            Self::ToItself | Self::OnACorporation => "name another realm",
            Self::AlreadyDeclared(_) => "remove one of the two orders",
            Self::Ally(_) => "Declare peace with it first, which ends the alliance",
            Self::Truce(..) => "wait until the truce is over",
            Self::Safe(..) => "wait until its months of safety are over",
        }
    }
}
