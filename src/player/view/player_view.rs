//! Gathers everything that is sent to one player.

use jiff::civil::Date;

use super::atlas::Atlas;
use super::dealings::{Gazette, LetterView, OpenOffer};
use super::ending::Ending;
use super::hexes;
use super::orders::OpenOrder;
use super::outlook::PlayerRehearsal;
use super::realm::RealmView;
use super::rulebook::Rulebook;
use super::stamp::Stamp;
use super::war::WarView;
use super::war_marks::WarMarks;
use crate::base::{
    Calendar, CorporationId, Hex, HexGrid, Id, List, Month, Name, Owner, RealmId, Text, VoyageId,
};
use crate::game::campaign::{CampaignData, GamePart, Player, addresses};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::Rules;
use crate::game::state::{
    Corporation, LedgerRow, LogRow, NewsKind, Phase, Purchase, Retelling, State, Steward, Voyage,
};
use crate::game::turn::{Order, OrderRow, Submission, quote};
use crate::tables::schema::tables::{CORPORATIONS, LEDGER, MANIFEST, ORDERS, PURCHASES, VOYAGES};

/// Everything that one player is sent for a month. Its ids index the view's own lists, and not the campaign's.
pub struct PlayerView {
    pub campaign: Text,
    pub month: Month,
    pub calendar: Calendar,
    pub grid: HexGrid,
    pub player: Name,
    pub email: Vec<String>,
    pub referee_email: Vec<String>,
    pub deadline: Option<Date>,
    /// Whether the player or the referee has an address. The other players' addresses are secret, so they don't count.
    pub is_by_mail: bool,
    /// Whether the campaign has both realms and ships, so that a ship has a colony to supply.
    pub has_colonies: bool,
    pub last_month: Option<Month>,
    /// How the game came out, once its last month has been resolved.
    pub ending: Option<Ending>,
    pub stamp: Stamp,
    pub realms: List<RealmId, RealmView>,
    /// The names of the player's realms, in the order of `realms`, and then of the other realms that the player knows.
    pub realm_names: Vec<Name>,
    pub corporations: List<CorporationId, Corporation>,
    pub voyages: List<VoyageId, Voyage>,
    /// The player's orders, by giver and then from top to bottom, without those that only the referee can give.
    pub orders: Vec<OrderRow>,
    /// Every kind of order that the player's realms or corporations can ever give.
    pub open_orders: Vec<OpenOrder>,
    /// The target and slots of each line of Purchases, voyage by voyage. A line with no price has `None`.
    pub quotes: Vec<Option<[i64; 2]>>,
    pub letters: Vec<LetterView>,
    pub offers: Vec<OpenOffer>,
    pub gazette: Gazette,
    /// Whether this month's mail is the first that the player gets.
    pub is_newcomer: bool,
    pub has_something_to_decide: bool,
    /// The steward who will act if the player sends no orders.
    pub stand_in: Option<Steward>,
    pub atlas: Atlas,
    pub war_view: WarView,
    pub log: Vec<PlayerLogRow>,
    pub ledger: Vec<LedgerRow>,
    /// Warnings of what may go wrong with the player's purchases.
    pub voyage_warnings: Vec<String>,
    pub rules: Rulebook,
}

/// A row of the Log that a player may read.
#[derive(Clone, Debug, Default)]
pub struct PlayerLogRow {
    pub phase: Phase,
    pub owner: Name,
    pub hex: Option<Hex>,
    pub sentence: Text,
    pub roll: Text,
    pub subject: Text,
    pub dice: Text,
    pub result: Option<i64>,
    pub target: Text,
    pub news_kind: Option<NewsKind>,
    pub retelling: Retelling,
}

impl PlayerView {
    pub fn new(campaign: &CampaignData, player: &Player) -> Self {
        let (known, submission) = campaign.as_known_to(player);
        Self::from_known(campaign, player, &known, &submission)
    }

    /// Makes the view of someone who holds every realm and corporation, and can give the referee's own orders too.
    pub fn for_referee(campaign: &CampaignData) -> Self {
        let state = &campaign.state;
        let everyone = Player {
            name: Name::default(),
            realms: state.realms.ids().collect(),
            corporations: state.corporations.ids().collect(),
        };
        let (known, submission) = campaign.as_known_to(&everyone);
        let mut view = Self::from_known(campaign, &everyone, &known, &submission);
        view.open_orders.extend(OpenOrder::referees(&known));
        view
    }

    /// Makes the view from the world and the orders that [`CampaignData::as_known_to`] gives for the player.
    pub fn from_known(
        campaign: &CampaignData,
        player: &Player,
        known: &KnownWorld,
        submission: &Submission,
    ) -> Self {
        let state = &campaign.state;
        let mut rehearsal = PlayerRehearsal::new(known, submission, &campaign.seed);
        let war_view = WarView::new(known, submission);
        let held: Vec<&Name> = player.holdings().map(|owner| state.name_of(owner)).collect();
        let own_voyage = |voyage: &Voyage| {
            let colony = voyage.colony.map(|colony| &state.realms[colony].name);
            let mut purchases = PURCHASES.parts_seen_by(player, &voyage.purchases);
            // Notes are cleared, since the referee may have typed the Note on any line.
            purchases.iter_mut().for_each(|line| line.note = Text::default());
            Some(Voyage {
                corporation: place_among(&player.corporations, voyage.corporation)?,
                colony: known.realm_names.iter().position(|name| Some(name) == colony).map(Id::at),
                purchases,
                manifest: MANIFEST.parts_seen_by(player, &voyage.manifest),
                ..voyage.clone()
            })
        };
        let own_order = |Order { form, .. }: &Order| {
            let giver = match form.giver {
                Owner::Realm(realm) => Owner::Realm(place_among(&player.realms, realm)?),
                Owner::Corporation(held) => Owner::Corporation(place_among(&player.corporations, held)?),
            };
            Some(OrderRow { giver, ..form.clone() })
        };
        let corporations = player.corporations.iter().map(|&id| state.corporations[id].clone());
        let own_realm = |&id: &RealmId| RealmView::new(campaign, player, known, id, rehearsal.take(id));
        let voyages = state.voyages.iter().filter_map(own_voyage);
        let ledger = campaign.ledger.iter().filter(|row| held.contains(&&row.realm)).cloned();
        Self {
            campaign: campaign.name.clone(),
            month: state.month,
            calendar: state.calendar.clone(),
            grid: state.grid,
            player: player.name.clone(),
            email: player.addresses(state),
            referee_email: addresses(&campaign.mailing.referee_email),
            deadline: campaign.mailing.deadline,
            is_by_mail: player.email(state).is_some() || !campaign.mailing.referee_email.is_empty(),
            has_colonies: campaign.plays(GamePart::Colonies),
            last_month: campaign.last_month,
            ending: campaign.is_over().then(|| Ending::new(campaign, player)),
            stamp: Stamp::new(campaign, &player.name, state.month),
            realms: player.realms.iter().map(own_realm).collect(),
            corporations: CORPORATIONS.as_seen_by(player, corporations).into_iter().collect(),
            voyages: VOYAGES.as_seen_by(player, voyages).into_iter().collect(),
            orders: ORDERS.as_seen_by(player, submission.orders().iter().filter_map(own_order)),
            open_orders: OpenOrder::all(player, known, campaign),
            quotes: purchase_quotes(&known.state, &known.rules),
            letters: LetterView::all_for(campaign, player),
            offers: OpenOffer::all(known),
            gazette: Gazette::new(campaign, player),
            is_newcomer: crate::tables::told::is_newcomer(campaign, player),
            has_something_to_decide: !campaign.is_over() && player.has_something_to_decide(state),
            stand_in: player.stand_in(state, &campaign.rules.settings),
            atlas: hexes::atlas(campaign, player, known, WarMarks::known(campaign, known, &war_view)),
            war_view,
            log: campaign.log.iter().filter_map(|row| visible_log_row(row, &held)).collect(),
            ledger: LEDGER.as_seen_by(player, ledger),
            voyage_warnings: rehearsal.voyage_warnings(),
            rules: Rulebook::new(campaign, &known.rules, player, &known.terrains_seen()),
            realm_names: known.realm_names.clone(),
        }
    }

    pub fn month_in_words(&self) -> String {
        self.calendar.in_words(self.month)
    }

    pub fn has_realm(&self) -> bool {
        self.realms.iter().next().is_some()
    }

    pub fn has_corporation(&self) -> bool {
        self.corporations.iter().next().is_some()
    }
}

/// Returns the target and slots of each line of Purchases, voyage by voyage. A line with no price has `None`.
pub fn purchase_quotes(state: &State, rules: &Rules) -> Vec<Option<[i64; 2]>> {
    let quoted = |(id, line): (VoyageId, Purchase)| {
        let buyer = &state.corporations[state.voyages[id].corporation];
        quote(&line, buyer, rules).ok().map(|quote| [quote.target(rules), quote.slots])
    };
    state.voyages.each(|voyage| &voyage.purchases).map(quoted).collect()
}

fn place_among<I: Id + PartialEq>(own: &[I], id: I) -> Option<I> {
    own.iter().position(|&other| other == id).map(I::at)
}

/// Copies a Log row if the player may read it. Source is left out, as it would reveal how many orders others gave.
fn visible_log_row(row: &LogRow, held: &[&Name]) -> Option<PlayerLogRow> {
    Some(PlayerLogRow {
        owner: row.owner.as_ref().filter(|owner| !row.is_secret && held.contains(owner))?.clone(),
        phase: row.phase,
        hex: row.hex,
        sentence: row.sentence.clone(),
        roll: row.roll.clone(),
        subject: row.subject.clone(),
        dice: row.thrown.dice.clone(),
        result: row.result,
        target: row.target.clone(),
        news_kind: row.news_kind,
        retelling: row.retelling.clone(),
    })
}
