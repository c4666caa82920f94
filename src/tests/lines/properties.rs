//! Tests, on generated campaigns with random orders, that a line means just what the same row of a form does.

use std::collections::{BTreeSet, HashSet};

use super::{ada, with_files};
use crate::base::{Address, Word};
use crate::formats::grid::Value;
use crate::formats::{self, Output};
use crate::game::campaign::CampaignData;
use crate::game::lines::{Instruction, LineReader, LineReading, OrderSubject, spell_order, spell_purchase};
use crate::game::state::{LogSource, NewsKind};
use crate::game::turn::OrderKind;
use crate::game::turn::tests::chaos::Chaos;
use crate::game::turn::tests::game::Game;
use crate::player::view::ReportView;
use crate::referee::campaign_file::WorkbookSource;
use crate::render::workbook_as_typed;
use crate::tables::schema::context::Context;
use crate::tables::schema::tables::{ORDERS, PURCHASES, schema_of};
use crate::tests::reports::{packet, read};

/// Returns random months, in each of which Ada has Avalon and every corporation.
fn months(seed: usize, count: usize) -> Vec<Game> {
    let mut chaos = Chaos::new(seed, false);
    let mut game =
        chaos.campaign().edit("Realms", "Realm=Avalon", "Player=Ada").edit("Corporations", "", "Player=Ada");
    let mut months = Vec::new();
    for _ in 0..count {
        let stirred = chaos.stir(game);
        game = stirred.play();
        months.push(stirred);
    }
    months
}

/// One of Ada's orders or purchases as a line, with its sheet and cells, and whether the line is understood.
struct SpeltRow {
    line: String,
    sheet: &'static str,
    cells: Vec<Value>,
    subject: OrderSubject,
    kind: Option<OrderKind>,
    is_understood: bool,
}

/// Spells each of Ada's orders and purchases. A line that is understood must give the very order that it spells.
fn spelt_rows(campaign: &CampaignData) -> Vec<SpeltRow> {
    let player = ada(campaign);
    let (known, given) = campaign.as_known_to(&player);
    let reader = LineReader::for_player(campaign, &player);
    let context = Context::new(&campaign.state, &campaign.rules);
    let read_back = |line: &str| match reader.read(line) {
        LineReading::Understood(mut found) if found.len() == 1 => found.pop(),
        LineReading::Slip(_) => None,
        other => panic!("{line}: {other:?}"),
    };
    let mut rows = Vec::new();
    for order in given.orders().iter().filter(|order| !order.form.is_skipped) {
        let line = spell_order(order, &known);
        let read = read_back(&line);
        let cells = match &read {
            Some(Instruction::Give(read)) => {
                assert_eq!(
                    (read.form.giver, read.form.repeats),
                    (order.form.giver, order.form.repeats),
                    "{line}"
                );
                assert_eq!(spell_order(read, &known), line);
                ORDERS.write(order.form.clone(), &context).1
            }
            other => {
                assert!(other.is_none(), "{line}: {other:?}");
                Vec::new()
            }
        };
        let subject = OrderSubject::of_order(order, &campaign.state, &campaign.rules);
        let kind = Some(order.form.kind);
        rows.push(SpeltRow {
            line,
            sheet: ORDERS.sheet,
            cells,
            subject,
            kind,
            is_understood: read.is_some(),
        });
    }
    for (id, purchase) in campaign.state.voyages.each(|voyage| &voyage.purchases) {
        let line = spell_purchase(&campaign.state.voyages[id], &purchase, &known);
        let read = read_back(&line);
        assert!(read.as_ref().is_none_or(|read| reader.spell(read) == line), "{line}: {read:?}");
        let subject = OrderSubject::of_purchase(id, &purchase, &campaign.rules);
        let is_understood = read.is_some() && purchase.if_failed.is_none();
        let cells = PURCHASES.write((id, purchase), &context).1;
        rows.push(SpeltRow { line, sheet: PURCHASES.sheet, cells, subject, kind: None, is_understood });
    }
    rows
}

#[test]
fn o4_every_order_that_can_be_carried_out_reads_back_as_itself() {
    let mut kinds = BTreeSet::new();
    let mut unread = Vec::new();
    for game in (1..=3).flat_map(|seed| months(seed, 25)) {
        let mut campaign = game.read().0;
        let rows = spelt_rows(&campaign);
        kinds.extend(rows.iter().filter(|row| row.is_understood).filter_map(|row| Some(row.kind?.word())));
        // An order that names something which Ada doesn't have or know is a slip, and would have been refused.
        let (_, given) = campaign.as_known_to(&ada(&campaign));
        let orders: Vec<_> = given.orders().iter().filter(|order| !order.form.is_skipped).collect();
        campaign.resolve();
        for (order, row) in orders.into_iter().zip(rows).filter(|(_, row)| !row.is_understood) {
            let is_its = |source: &_| matches!(source, Some(LogSource::Row(it)) if *it == order.form.row);
            let is_refused =
                campaign.log.iter().any(|it| is_its(&it.source) && it.news_kind == Some(NewsKind::Refusal));
            unread.extend((!is_refused).then_some(row.line));
        }
    }
    assert_eq!(unread, [""; 0]);
    let players_kinds = OrderKind::ALL.iter().filter(|kind| !kind.is_referees()).map(|kind| kind.word());
    assert_eq!(kinds, players_kinds.chain([OrderKind::Own.word()]).collect());
}

#[test]
fn o4_a_month_that_is_given_as_lines_equals_the_same_month_on_a_form() {
    let mut compared = 0;
    for game in months(4, 24).into_iter().step_by(2) {
        let mut subjects = HashSet::new();
        let mut rows = spelt_rows(&game.read().0);
        rows.retain(|row| row.is_understood && subjects.insert(row.subject.clone()));
        let mut opened = read(game.without("Orders").without("Purchases").grid());
        // A line can't name a realm that Ada knew of only from the orders that have just been taken away.
        let known = opened.campaign.as_known_to(&ada(&opened.campaign)).0.realm_names;
        let strangers: Vec<_> =
            opened.campaign.state.realms.iter().filter(|it| !known.contains(&it.name)).collect();
        rows.retain(|row| strangers.iter().all(|stranger| !row.line.contains(stranger.name.as_str())));
        compared += rows.len();
        let mut form = formats::workbook("ada.xlsx", &packet(&opened, "Ada").workbook.bytes).unwrap();
        for (number, row) in (10..).zip(&rows) {
            let place = form.position(row.sheet).unwrap();
            let header = form.sheets[place].rows.iter().find(|it| it.cells.len() > 5).unwrap().clone();
            for (column, value) in schema_of(row.sheet).columns.iter().zip(&row.cells) {
                if let Some(cell) = header.cells.iter().find(|cell| cell.value.shown() == column.name) {
                    form.sheets[place].cell_mut(Address::new(number, cell.column)).value = value.clone();
                }
            }
        }
        let workbook = Output { path: "test.xlsx".into(), bytes: opened.workbook().unwrap() };
        let text: String = rows.iter().map(|row| format!("{}\n\n", row.line)).collect();
        let [by_form, by_lines] =
            [("ada.xlsx", workbook_as_typed(&form).unwrap()), ("ada.txt", text.clone().into())].map(
                |(name, bytes)| {
                    let mut opened = with_files(WorkbookSource::Made(&workbook), &[(name, &bytes)]).0;
                    opened.campaign.resolve();
                    opened.campaign.log.iter_mut().for_each(|row| row.source = None);
                    // A form's standing rows keep their own spelling, so they are compared as lines.
                    let standing = ReportView::new(&opened.campaign, &ada(&opened.campaign)).standing;
                    opened.campaign.submission.withdraw_orders();
                    (opened.book().unwrap().grid, standing)
                },
            );
        assert_eq!(by_form.1, by_lines.1);
        for (one, other) in by_form.0.sheets.iter().zip(&by_lines.0.sheets) {
            let [one, other] = [one, other]
                .map(|sheet| sheet.cells().map(|(_, cell)| cell.value.shown()).collect::<Vec<_>>());
            let differing = one.iter().zip(&other).find(|(one, other)| one != other);
            assert_eq!((differing, one.len()), (None, other.len()), "{text}");
        }
    }
    assert!(compared >= 60, "{compared}");
}
