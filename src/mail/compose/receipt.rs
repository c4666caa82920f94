//! Writes the receipt that answers a player's return. A receipt is made only from the player's view and their file.

use super::message::Mail;
use super::reports::to_player;
use crate::base::{Month, Problem, Stock, Word, capitalised, count, joined, quoted, shortened, thousands};
use crate::game::campaign::day_in_words;
use crate::game::turn::amount_of;
use crate::player::form::ReturnReview;
use crate::player::view::{Outlook, PlayerView};

/// The most points that one section of a receipt lists. Any more are only counted.
const MOST_POINTS: usize = 100;
const UNREADABLE: &str = "your orders could not be read";

/// The reason why a player's return doesn't count.
pub enum Rejection {
    /// The return is the form of another month, which is given.
    OtherMonth(Month),
    /// The form is damaged in the ways given, such as by a missing sheet or header.
    Spoilt(Vec<Problem>),
    /// The file can't be opened, or is not this player's form.
    Unreadable,
    /// Two different forms came from the player, and neither is known to be the later.
    Doubled,
    /// The referee has already taken in other orders from this player.
    Collected,
}

/// The reason why a mail brought none of a player's orders. A lapse is not a fault, and doesn't hold the month.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lapse {
    NoForm,
    /// The mail had something that can't be opened. `what` describes it, and `remedy` says what the player can do.
    Unopened {
        what: &'static str,
        remedy: &'static str,
    },
    /// The mail had the form just as it was sent out, and the player had sent a filled-in form before.
    Untouched,
    /// Another player's mail had a form of this player's, which differs from the form that this player sent.
    FromAnother,
}

impl Lapse {
    /// Explains the lapse to the player. `mail` is the phrase that names the mail, such as "Your latest mail".
    fn in_words(self, mail: &str) -> String {
        match self {
            Self::NoForm => format!(
                "{mail} had no workbook attached. If it was meant to bring your orders, please send it again with \
                 the workbook. If it was about something else, there is nothing to mend."
            ),
            Self::Unopened { what, remedy } => format!(
                "What came with {} could not be read: it is {what}. If it was meant to bring your orders, please \
                 {remedy}.",
                mail.to_lowercase()
            ),
            Self::FromAnother => {
                "A different form of yours has come from another player's address, and doesn't \
                                  count. If you want that one, please send it yourself."
                    .into()
            }
            Self::Untouched => format!(
                "{mail} had the form just as it was sent to you, so it was taken for the wrong copy. If you do mean \
                 to go back to that, please tell the referee."
            ),
        }
    }
}

/// Writes the receipt for a player whose only mail so far brought no orders.
pub fn for_lapse(view: &PlayerView, lapse: Lapse) -> Mail {
    let month = view.month_in_words();
    let text =
        [lapse.in_words("Your mail"), format!("As yet, no orders of yours for {month} have been read.")];
    let topic = if lapse == Lapse::NoForm { "your mail had no workbook" } else { UNREADABLE };
    receipt(view, topic, &text)
}

/// Writes the receipt that says how a player's form was understood. `since` is the lapse of any mail that came with
/// the form or after it. `rows_kept` counts the rows that the referee typed for the player and that still stand.
pub fn for_accepted_form(
    view: &PlayerView,
    review: &ReturnReview,
    since: Option<Lapse>,
    rows_kept: usize,
) -> Mail {
    let ReturnReview { orders, purchases, faults, unchecked, struck, outlooks, voyage_warnings, .. } = review;
    let (errors, ignored): (Vec<&Problem>, _) = faults.iter().partition(|fault| fault.is_error());
    let purchase = |(line, chance): &(String, Option<i64>)| match chance {
        Some(chance) => format!("{line}. Its chance is {chance}%"),
        None => line.clone(),
    };
    let warnings = outlooks.iter().flat_map(|(_, outlook)| &outlook.warnings).chain(voyage_warnings);
    let no_orders = orders.is_empty() && purchases.is_empty() && errors.is_empty() && unchecked.is_empty();
    let mend = "These rows can't be understood, and will be refused unless you mend them";
    let strangers = "These cells name someone whom your people have never met, so they can't be checked. A letter \
                     that finds no reader goes to the referee. Only gold can be sent to a stranger. Each other order \
                     stands if it has a realm's own name, and has that name right";
    let stranger = |fault: &Problem| {
        format!("{}: {}", fault.place.reference(), fault.subject().map(quoted).unwrap_or_default())
    };
    let untouched = "The form's table is just as it was sent to you. If you meant to change it, you may have attached the \
                     wrong copy, or not have saved it first.";
    let no_rows = "The form has no rows, so you have no orders at all this month.";
    let kept = format!(
        "Beside these, the referee has typed {} for you, which the figures below leave out.",
        count(rows_kept as i64, "row", "rows")
    );
    let parts = [
        since.map(|lapse| lapse.in_words("Your latest mail") + " The form below stands.").unwrap_or_default(),
        format!("Your orders for {} have come in.", view.month_in_words()),
        if review.is_untouched { untouched } else { "" }.into(),
        section(mend, errors.iter().map(|it| problem_in_words(it))),
        section("Your orders, as they were understood", orders.iter().cloned()),
        section(strangers, unchecked.iter().map(stranger)),
        section("Your purchases", purchases.iter().map(purchase)),
        if rows_kept > 0 { kept } else { String::new() },
        if no_orders && rows_kept == 0 { no_rows } else { "" }.into(),
        section("These rows are struck out, so they will not be carried out", struck.iter().cloned()),
        section("These cells are ignored", ignored.iter().map(|it| problem_in_words(it))),
        section("What may go wrong", warnings.map(|warning| capitalised(warning))),
        section(
            "How the month looks",
            outlooks.iter().map(|(realm, outlook)| outlook_in_words(realm.as_str(), outlook)),
        ),
        "All this is only as far as your own people know, and counts on no luck.".into(),
        with_deadline(view, "To change anything, send the whole form again"),
    ];
    let text: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    let topic = match since {
        _ if !errors.is_empty() => "your orders need mending",
        Some(_) => "your earlier orders stand",
        None => "your orders are in",
    };
    receipt(view, topic, &text)
}

pub fn for_rejection(view: &PlayerView, rejection: &Rejection) -> Mail {
    let month = view.month_in_words();
    let cause = match rejection {
        Rejection::OtherMonth(other) => {
            let other = view.calendar.in_words(*other);
            format!("The workbook that you sent is for {other}, and it is now {month}.")
        }
        Rejection::Spoilt(faults) => {
            section("The workbook that you sent can't be read", faults.iter().map(problem_in_words))
        }
        Rejection::Unreadable => {
            "The file that you sent can't be read as your form. It may be damaged, have a \
                                  password, or be another workbook."
                .into()
        }
        Rejection::Doubled => {
            "Two different forms have come from you, and there is no telling which you mean.".into()
        }
        Rejection::Collected => {
            let text = format!(
                "The referee has already taken in your earlier orders for {month}, and may have ruled on them. \
                 It is for them to take this form instead, so please tell them of it."
            );
            return receipt(view, "your orders were already in", &[text]);
        }
    };
    let request =
        with_deadline(view, &format!("Please fill in the workbook for {month}, and send that alone"));
    let is_stale = matches!(rejection, Rejection::OtherMonth(_));
    receipt(view, if is_stale { "that form was for another month" } else { UNREADABLE }, &[cause, request])
}

fn receipt(view: &PlayerView, topic: &str, paragraphs: &[String]) -> Mail {
    Mail { is_automatic: true, ..to_player(view, topic, &paragraphs.join("\n\n")) }
}

/// Ends a request to send the form again with a warning that the month may be resolved at any time.
fn with_deadline(view: &PlayerView, request: &str) -> String {
    let when = view.deadline.map(|day| format!(", or after {}", day_in_words(day))).unwrap_or_default();
    format!(
        "{request}. The last that can be read counts, if it comes before the month is resolved. That may be as \
         soon as everyone has answered{when}."
    )
}

/// Returns a heading with a list of points below it, or an empty string if there are no points.
fn section(heading: &str, points: impl Iterator<Item = String>) -> String {
    let mut points = points.map(|point| format!("\n- {}", shortened(&point, 600)));
    let listed: String = points.by_ref().take(MOST_POINTS).collect();
    match points.count() {
        _ if listed.is_empty() => listed,
        0 => format!("{heading}:{listed}"),
        more => format!("{heading}:{listed}\n- and {} more", thousands(more as i64)),
    }
}

/// Describes a problem for the player. The file's name is left out, since it is the name that the referee saved it by.
fn problem_in_words(problem: &Problem) -> String {
    let place = problem.sheet().map(|_| format!("{}: ", problem.place.reference())).unwrap_or_default();
    let cure = problem.help().map(|cure| format!("; {cure}")).unwrap_or_default();
    format!("{place}{}{cure}", problem.message())
}

fn outlook_in_words(realm: &str, Outlook { accounts, closing, .. }: &Outlook) -> String {
    let stocks = joined(Stock::ALL.iter().map(|&stock| amount_of(closing[stock], stock)), "and");
    let needed = thousands(accounts.defence_needed);
    format!(
        "{realm} should end it with {stocks}, and a Defence of {} where {needed} is needed",
        accounts.defence
    )
}
