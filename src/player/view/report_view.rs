//! Adds to a player's view what only their report needs: the lines that they can send, the changed rules and the map for a phone.

use std::collections::{BTreeSet, HashSet};

use super::atlas::Atlas;
use super::player_view::PlayerView;
use crate::base::{Hex, Name, Owner, RealmId};
use crate::game::campaign::{CampaignData, Player};
use crate::game::knowledge::KnownWorld;
use crate::game::lines::{OrderSubject, spell_order, spell_purchase};
use crate::game::state::{Event, StandingOffer};
use crate::game::steward::advice::{self, Proposal, Suggestion};
use crate::game::turn::orders::{Accept, Resolve};
use crate::game::turn::{Action, Order, Submission};
use crate::tables::told::RuleChanges;

/// All that a player's report is made from.
pub struct ReportView {
    pub view: PlayerView,
    /// The orders and purchases that stand if the player sends nothing, as lines.
    pub standing: Vec<String>,
    /// For each open event, realm by realm, the lines that answer it.
    pub answers: Vec<Answers>,
    /// The line that accepts each offer which awaits the player, in the order of the view's offers.
    pub acceptances: Vec<String>,
    pub suggestions: Vec<SuggestedLine>,
    /// A sentence for each rule that the player can see and that has changed since last month's report.
    pub rule_changes: Vec<String>,
    /// The map, cut down to the player's land and what is near it.
    pub atlas: Atlas,
}

/// The lines that answer one event.
pub struct Answers {
    /// A line for each of the event's choices.
    pub choices: Vec<String>,
    /// The line that answers the event and chooses nothing.
    pub plain: String,
    /// Whether one of the player's orders answers the event already.
    pub is_answered: bool,
}

pub struct SuggestedLine {
    pub line: String,
    pub price: Option<String>,
    pub gain: String,
}

impl ReportView {
    pub fn new(campaign: &CampaignData, player: &Player) -> Self {
        Self::with_rule_changes(campaign, player, &RuleChanges::find(campaign))
    }

    /// Does as [`Self::new`], for a caller that makes several players' reports from one campaign.
    pub fn with_rule_changes(campaign: &CampaignData, player: &Player, changes: &RuleChanges) -> Self {
        let (known, given) = campaign.as_known_to(player);
        let view = PlayerView::from_known(campaign, player, &known, &given);
        let mut subjects: HashSet<OrderSubject> =
            given.orders().iter().map(|it| subject(it, &known)).collect();
        let mut named = Vec::new();
        let spell = |Suggestion { proposal, price, gain }| {
            let line = match proposal {
                Proposal::Order { realm, action, repeats } => {
                    let mut order = order(realm, action, &known);
                    order.form.repeats = repeats;
                    // Only an Invest or an Assign is meant to take another order's place. The rest count on adding.
                    let replaces = matches!(order.action, Action::Invest(_) | Action::Assign(_));
                    if !subjects.insert(subject(&order, &known)) && !replaces {
                        return None;
                    }
                    named.extend(order.form.filled.hex);
                    spell_order(&order, &known)
                }
                Proposal::Purchase(voyage, line) => {
                    spell_purchase(&campaign.state.voyages[voyage], &line, &known)
                }
            };
            Some(SuggestedLine { line, price, gain })
        };
        let suggestions =
            suggestions(campaign, player, &view, &given).into_iter().filter_map(spell).collect();
        let orders = given.orders().iter().map(|order| spell_order(order, &known));
        let purchases = known
            .state
            .voyages
            .iter()
            .flat_map(|voyage| voyage.purchases.iter().map(|line| spell_purchase(voyage, line, &known)));
        let events = player.realms.iter().flat_map(|&realm| {
            known.state.realms[realm].open_events().into_iter().map(move |event| (realm, event))
        });
        let home: BTreeSet<Hex> =
            view.realms.iter().flat_map(|realm| &realm.hexes).map(|it| it.hex).collect();
        Self {
            standing: orders.chain(purchases).collect(),
            answers: events.map(|(realm, event)| Answers::new(realm, event, &known, &given)).collect(),
            acceptances: known.offers_to_them().map(|offer| acceptance(offer, &known)).collect(),
            suggestions,
            rule_changes: changes.told_to(player, &known.terrains_seen()),
            atlas: view.atlas.around(&home, named.into_iter()),
            view,
        }
    }
}

fn suggestions(
    campaign: &CampaignData,
    player: &Player,
    view: &PlayerView,
    given: &Submission,
) -> Vec<Suggestion> {
    if !campaign.rules.settings.hints || campaign.is_over() {
        return Vec::new();
    }
    let accounts = view.realms.iter().map(|realm| &realm.outlook.accounts);
    let realms: Vec<_> = player.realms.iter().copied().zip(accounts).collect();
    advice::suggestions((&campaign.state, &campaign.rules), given, &realms, &player.corporations)
}

fn order(realm: RealmId, action: impl Into<Action>, known: &KnownWorld) -> Order {
    Order::from_action(Owner::Realm(realm), action.into(), &known.state, &known.rules)
}

fn subject(order: &Order, known: &KnownWorld) -> OrderSubject {
    OrderSubject::of_order(order, &known.state, &known.rules)
}

fn acceptance(offer: &StandingOffer, known: &KnownWorld) -> String {
    let needs_number = known.state.offers_shown(offer.from, offer.to).count() > 1;
    let accept = Accept { from: offer.from, number: needs_number.then_some(offer.number) };
    spell_order(&order(offer.to, accept, known), known)
}

impl Answers {
    fn new(realm: RealmId, event: &Event, known: &KnownWorld, given: &Submission) -> Self {
        let called = known.name_of(event);
        let line = |detail| {
            spell_order(&order(realm, Resolve { event: Some(detail), ..Resolve::default() }, known), known)
        };
        let answers_it = |order: &Order| {
            let Action::Resolve(resolve) = &order.action else { return false };
            known.state.realms[realm].answered_by(resolve.event.as_ref()).0.iter().any(|it| it.id == event.id)
        };
        let choices = known.rules.choices_for(event.heading());
        Self {
            choices: choices.map(|choice| line(Name::new(&format!("{called}: {}", choice.name)))).collect(),
            plain: line(called.clone()),
            is_answered: given.orders_of(realm.into()).iter().any(answers_it),
        }
    }
}
