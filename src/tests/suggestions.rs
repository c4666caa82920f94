//! Tests the lines that a report offers (S5): that they can be sent, and that a player who sends them does well.

use rayon::prelude::*;

use super::reports::{game, packet, read};
use super::tournament::follower::{ada, instruction, report, send};
use crate::base::{Hundredths, Month, Name};
use crate::game::campaign::{CampaignData, Player};
use crate::game::generator::{CampaignPlan, MapSize, Newcomer, generate};
use crate::game::lines::{Instruction, LineReader, LineReading};
use crate::game::state::{NewsKind, Steward};
use crate::game::steward::advice::{self, Proposal};
use crate::game::turn::Action;
use crate::game::turn::orders::{Accept, Resolve};
use crate::player::view::{ReportView, SuggestedLine};
use crate::tables::default_rules;

/// Returns a new campaign in which Ada has a realm and a corporation, and a Builder has another.
fn start(seed: usize, steward: Option<Steward>) -> CampaignData {
    let rival = Newcomer { steward: Some(Steward::Builder), ..Newcomer::default() };
    let plan = CampaignPlan {
        name: "Advice".into(),
        seed: format!("advice {seed}").into(),
        start: Month { year: 1247, number: 3 },
        map: Some(MapSize { columns: 14, rows: 10 }),
        players: vec![Newcomer { player: Some(Name::new("Ada")), steward, ..Newcomer::default() }, rival],
        referee_email: "".into(),
        ..Default::default()
    };
    generate(plan, default_rules()).unwrap()
}

/// Plays 36 months in which Ada sends the suggestions that `pick` leaves. None may be refused, and nobody go hungry.
fn follow(seed: usize, pick: impl Fn(usize, &mut Vec<SuggestedLine>)) -> CampaignData {
    let mut campaign = start(seed, None);
    let realm = ada(&campaign).realms[0];
    for month in 0..36 {
        let mut lines = report(&campaign).suggestions;
        assert!((3..=5).contains(&lines.len()), "seed {seed}, month {month}: {} suggestions", lines.len());
        pick(month, &mut lines);
        lines.iter().for_each(|it| send(&mut campaign, &it.line));
        let (accounts, _) = campaign.resolve();
        assert_eq!(accounts[realm].unfed_hexes, 0, "seed {seed}, month {month}");
        for row in
            campaign.log.iter().filter(|row| row.owner.as_ref() == Some(&campaign.state.realms[realm].name))
        {
            assert_ne!(
                row.news_kind,
                Some(NewsKind::Refusal),
                "seed {seed}, month {month}: {}",
                row.sentence
            );
        }
    }
    campaign
}

#[test]
fn s5_a_player_who_sends_only_the_suggestions_does_nearly_as_well_as_a_builder() {
    let renown = |campaign: &CampaignData| campaign.state.renown(ada(campaign).realms[0], &campaign.rules);
    (0..4).into_par_iter().for_each(|seed| {
        let mut builder = start(seed, Some(Steward::Builder));
        (0..36).for_each(|_| drop(builder.resolve()));
        let follower = follow(seed, |month, lines| lines.rotate_left(month % 3));
        let share = 100 * renown(&follower) / renown(&builder);
        assert!((70..=105).contains(&share), "seed {seed}: {share}%");
    });
}

#[test]
fn s5_any_of_the_suggestions_can_be_sent_without_the_others_and_in_any_order() {
    (4..8).into_par_iter().for_each(|seed| {
        follow(seed, |month, lines| {
            lines.remove((month + seed) % lines.len());
            lines.reverse();
        });
    });
}

#[test]
fn s5_each_suggestion_is_read_back_as_the_order_that_it_stands_for() {
    let mut campaign = start(8, None);
    for _ in 0..24 {
        let player = ada(&campaign);
        let ReportView { view, suggestions, .. } = report(&campaign);
        let ahead = [(player.realms[0], &view.realms.iter().next().unwrap().outlook.accounts)];
        let world = (&campaign.state, &campaign.rules);
        let meant = advice::suggestions(world, &campaign.submission, &ahead, &player.corporations);
        assert_eq!(meant.len(), suggestions.len());
        for (meant, SuggestedLine { line, .. }) in meant.into_iter().zip(&suggestions) {
            match (meant.proposal, instruction(&campaign, line)) {
                (Proposal::Order { realm, action, repeats }, Instruction::Give(read)) => {
                    assert_eq!(
                        (read.form.giver, read.action, read.form.repeats),
                        (realm.into(), action, repeats)
                    );
                }
                (Proposal::Purchase(voyage, meant), Instruction::Buy(ship, read)) => assert_eq!(
                    (ship, read.goods, read.item, read.quantity, read.quality),
                    (voyage, meant.goods, meant.item, meant.quantity, meant.quality)
                ),
                other => panic!("{line}: {other:?}"),
            }
        }
        suggestions.iter().for_each(|it| send(&mut campaign, &it.line));
        campaign.resolve();
    }
}

#[test]
fn each_standing_order_answer_and_acceptance_is_read_back_as_the_order_that_it_stands_for() {
    let game = game()
        .order("Invest", "Amount=2|Repeat=yes")
        .order("Resolve", "Detail=Wolves")
        .give("Events", "Event=x-1|Title=High water")
        .give("Events", "Event=x-2|Title=Wolves")
        .add("Offers", "From=Brill|To=Avalon|Offer=1|Gives=5 resource|Asks=9 gold|Shown=yes")
        .add("Offers", "From=Brill|To=Avalon|Offer=2|Gives=6 resource|Asks=9 gold|Shown=yes");
    let campaign = read(game.grid()).campaign;
    let action = |line: &String| match instruction(&campaign, line) {
        Instruction::Give(order) => order.action,
        other => panic!("{line}: {other:?}"),
    };
    let ReportView { standing, answers, acceptances, .. } = report(&campaign);
    let given = campaign.submission.orders().iter().map(|order| order.action.clone());
    assert_eq!(standing.iter().map(action).collect::<Vec<_>>(), given.collect::<Vec<_>>());

    let resolve =
        |detail: &str| Action::from(Resolve { event: Some(Name::new(detail)), ..Resolve::default() });
    let choices =
        campaign.rules.choices_for(&Name::new("High water")).map(|it| format!("High water: {}", it.name));
    let choices: Vec<Action> = choices.map(|detail| resolve(&detail)).collect();
    assert!(choices.len() > 1);
    assert_eq!(answers[0].choices.iter().map(action).collect::<Vec<_>>(), choices);
    assert_eq!(action(&answers[1].plain), resolve("Wolves"));
    assert_eq!([answers[0].is_answered, answers[1].is_answered], [false, true]);

    let from = campaign.state.realms.find(|realm| realm.name.is("Brill")).unwrap();
    let accepts = [1, 2].map(|number| Action::from(Accept { from, number: Some(number) }));
    assert_eq!(acceptances.iter().map(action).collect::<Vec<_>>(), accepts);
}

#[test]
fn s5_the_suggestions_are_the_same_whatever_the_secrets_are() {
    let told = |campaign: &CampaignData| -> Vec<_> {
        report(campaign).suggestions.into_iter().map(|it| (it.line, it.price, it.gain)).collect()
    };
    let mut campaign = start(9, None);
    let realm = ada(&campaign).realms[0];
    for _ in 0..18 {
        let mut other = campaign.clone();
        let state = &mut other.state;
        for hex in campaign.state.map.lands().iter().map(|land| land.hex) {
            let is_reported = |name: &Name| campaign.state.realms[realm].report(hex, Some(name)).is_some();
            let land = &mut state.map[hex];
            land.features.iter_mut().for_each(|feature| feature.strength *= 7);
            if land.owner != Some(realm) {
                land.values = [Some(Hundredths::whole(9)); 2];
                land.features.retain(|feature| is_reported(&feature.name));
                land.buildings.clear();
            }
        }
        state.realms[realm].events.iter_mut().for_each(|event| event.story.difficulty = Some(40));
        let rival = state.realms.ids().find(|&id| id != realm).unwrap();
        state.realms[rival].knowledge.clear();
        state.realms[rival].research.clear();
        let lines = told(&campaign);
        assert_eq!(lines, told(&other));
        lines.iter().for_each(|(line, ..)| send(&mut campaign, line));
        campaign.resolve();
    }
}

#[test]
fn s5_a_corporation_alone_is_offered_purchases_that_fit_the_hold_together() {
    let opened = read(game().grid());
    let mut campaign = opened.campaign;
    let cy = Player::all(&campaign.state).remove(2);
    let lines = ReportView::new(&campaign, &cy).suggestions;
    assert!((3..=5).contains(&lines.len()));
    let reader = LineReader::for_player(&campaign, &cy);
    for SuggestedLine { line, .. } in &lines {
        let LineReading::Understood(read) = reader.read(line) else { panic!("{line}") };
        let [Instruction::Buy(voyage, lot)] = &read[..] else { panic!("{line}") };
        campaign.state.voyages[*voyage].purchases.push(lot.clone());
    }
    let view = ReportView::new(&campaign, &cy).view;
    let slots: i64 = view.quotes.iter().map(|quote| quote.unwrap()[1]).sum();
    assert!(slots <= view.voyages.iter().next().unwrap().slots);
}

#[test]
fn s5_without_hints_nothing_is_suggested() {
    let has_suggestions = |hints| {
        let mail = packet(&read(game().rule("Hints", hints).grid()), "Ada").mail;
        assert!(mail.text.contains("== Your orders =="));
        mail.text.contains("== You could ==")
    };
    assert_eq!(["yes", "no"].map(has_suggestions), [true, false]);
}

#[test]
fn a_line_is_a_link_that_keeps_odd_names_as_text_or_is_plain_without_a_referee_email() {
    let mut opened = read(game().give("Events", "Event=x|Title=Wolves").grid());
    assert!(!packet(&opened, "Ada").mail.html.unwrap().contains("<a "));
    let campaign = opened.campaign_mut();
    campaign.name = "Zoë's \"A&B\" <i>?cc=x 100%".into();
    campaign.mailing.referee_email = "ref+a&b?c=d%@example.org".into();
    let mail = packet(&opened, "Ada").mail;
    let link = format!(
        "href=\"mailto:ref%2Ba%26b%3Fc%3Dd%25@example.org?subject=Zo%C3%AB%27s%20%22A%26B%22%20%3Ci%3E%3Fcc%3Dx%20100%25\
         %20%5B{}%5D&amp;body=Resolve%20Wolves\"",
        mail.code.unwrap()
    );
    assert!(mail.html.unwrap().contains(&link));
    assert!(mail.text.contains("\nResolve Wolves\n  (Free."), "{}", mail.text);
}
