//! Writes the receipt that answers a player's return. A receipt is made only from the player's view and what
//! they sent.

use super::message::Mail;
use super::reports::to_player;
use crate::base::{
    Month, Problem, Stock, Word, capitalised, count, joined, quoted, shortened, thousands, tidy,
};
use crate::game::campaign::day_in_words;
use crate::game::lines::Slip;
use crate::game::turn::amount_of;
use crate::player::form::{ReturnReview, ReviewedLine, SentLine};
use crate::player::view::{Outlook, PlayerView};

/// The most points that one section of a receipt lists. Any more are only counted.
const MOST_POINTS: usize = 100;
const LONGEST_POINT: usize = 600;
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
                "{mail} had no line that could be read as an order, and no workbook. Its words go to the referee. If it \
                 was meant to bring orders, please write them above anything that you quote, one to a line, and begin \
                 each with an order's word. If you are content with things as they are, write \"No orders\"."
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
    let topic = if lapse == Lapse::NoForm { "your mail had no orders" } else { UNREADABLE };
    receipt(view, topic, &text)
}

/// All that goes into a receipt for a player's orders.
pub struct ReceiptParts<'a> {
    pub review: &'a ReturnReview,
    pub has_a_form: bool,
    /// Whether what counts so far is a return, and not only letters.
    pub is_a_return: bool,
    pub slips: Vec<&'a SentLine>,
    /// Whether some of the words beside the orders were taken for talk. The player may have meant them as an order.
    pub has_talk: bool,
    pub unconfirmed: Vec<&'a SentLine>,
    pub too_late: Vec<&'a SentLine>,
    pub has_replaced_lines: bool,
    pub has_declined_lines: bool,
    /// Whether `run` will leave the player time to change their lines.
    pub waits_for_done: bool,
    /// Why a form that came beside the lines doesn't count.
    pub rejection: Option<&'a Rejection>,
    /// The lapse of any mail that came with the orders or after them.
    pub lapse: Option<Lapse>,
    /// The number of rows that the referee typed for the player and that stand beside their form.
    pub rows_kept: usize,
}

/// Writes the receipt that lists a player's orders for the whole month, and says what doesn't count.
pub fn for_orders(view: &PlayerView, parts: &ReceiptParts) -> Mail {
    let &ReceiptParts { review, rows_kept, ref slips, ref unconfirmed, ref too_late, .. } = parts;
    let ReturnReview { orders, purchases, faults, unchecked, struck, outlooks, voyage_warnings, .. } = review;
    let month = view.month_in_words();
    let (errors, ignored): (Vec<&Problem>, _) = faults.iter().partition(|fault| fault.is_error());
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
    let no_rows = if parts.has_a_form {
        "The form has no rows, so you have no orders at all this month."
    } else {
        "As things stand, you have no orders this month."
    };
    let kept = format!(
        "Beside these, the referee has typed {} for you, which the figures below leave out.",
        count(rows_kept as i64, "row", "rows")
    );
    let not_understood =
        "These lines were not understood, and will not be carried out unless you send them again";
    let in_your_name = "These lines came in your name, but nothing shows that you sent them. They count only if you \
                        answer this mail with \"ok\". If they are not yours, answer \"no\"";
    let late = format!(
        "These lines came too late for the month that they were meant for. They count for {month} only if you answer \
         this mail with \"ok\". To drop them, answer \"no\""
    );
    let replaced =
        "The lines that you sent before your latest form, or before \"Start again\", no longer count.";
    // The talk is not quoted, or the player's own mail would then be taken for a quotation of this receipt.
    let talk = "The rest of what you wrote was not read as orders, and goes to the referee. If an order that you meant is \
                missing here, send it again, beginning with the order's own word.";
    let opening = if parts.is_a_return {
        format!("Your orders for {month} have come in.")
    } else {
        format!(
            "Your mail has come, but {month} still waits for your orders. If you have none, write \"No orders\"."
        )
    };
    let closing = if parts.waits_for_done { ". If you are content, answer \"done\"" } else { "" };
    let paragraphs = [
        parts.rejection.map(|it| it.in_words(view)).unwrap_or_default(),
        parts
            .lapse
            .map(|it| it.in_words("Your latest mail") + " The orders below stand.")
            .unwrap_or_default(),
        opening,
        if review.is_untouched { untouched } else { "" }.into(),
        listing(not_understood, slips.iter().map(|slip| slip_in_words(slip))),
        listing(in_your_name, unconfirmed.iter().map(|line| slip_in_words(line))),
        listing(&late, too_late.iter().map(|line| slip_in_words(line))),
        section(mend, errors.iter().map(|it| problem_in_words(it))),
        if parts.has_replaced_lines { replaced } else { "" }.into(),
        if parts.has_declined_lines { "The lines that you said no to have been dropped." } else { "" }.into(),
        listing("Your orders as they now stand", orders.iter().map(line_in_words)),
        if parts.has_talk { talk } else { "" }.into(),
        section(strangers, unchecked.iter().map(stranger)),
        listing("Your purchases", purchases.iter().map(line_in_words)),
        if rows_kept > 0 { kept } else { String::new() },
        if no_orders && rows_kept == 0 { no_rows } else { "" }.into(),
        section("These rows are struck out, so they will not be carried out", struck.iter().cloned()),
        section("These cells give no order", ignored.iter().map(|it| problem_in_words(it))),
        section("What may go wrong", warnings.map(|warning| capitalised(warning))),
        section("The odds", outlooks.iter().flat_map(|(_, outlook)| outlook.odds.iter().cloned())),
        section(
            "How the month looks",
            outlooks.iter().map(|(realm, outlook)| outlook_in_words(realm.as_str(), outlook)),
        ),
        "All this is only as far as your own people know, and counts on no luck.".into(),
        with_deadline(
            view,
            &format!(
                "To change anything, answer with the whole form, or with more lines above anything that you quote{closing}"
            ),
        ),
    ];
    let text: Vec<String> = paragraphs.into_iter().filter(|part| !part.is_empty()).collect();
    let topic = if !unconfirmed.is_empty() || !too_late.is_empty() {
        "please confirm your orders"
    } else if !errors.is_empty()
        || !slips.is_empty()
        || parts.rejection.is_some()
        || review.has_unread_orders()
    {
        "your orders need mending"
    } else if parts.lapse.is_some() {
        "your earlier orders stand"
    } else if parts.is_a_return {
        "your orders are in"
    } else {
        "your mail has come"
    };
    receipt(view, topic, &text)
}

impl Rejection {
    fn in_words(&self, view: &PlayerView) -> String {
        let month = view.month_in_words();
        match self {
            Self::OtherMonth(other) => {
                let other = view.calendar.in_words(*other);
                format!("The workbook that you sent is for {other}, and it is now {month}.")
            }
            Self::Spoilt(faults) => {
                section("The workbook that you sent can't be read", faults.iter().map(problem_in_words))
            }
            Self::Unreadable => {
                "The file that you sent can't be read as your form. It may be damaged, have a password, or \
                 be another workbook."
                    .into()
            }
            Self::Doubled => {
                "Two different forms have come from you, and there is no telling which you mean.".into()
            }
            Self::Collected => format!(
                "The referee has already taken in your earlier orders for {month}, and may have ruled on \
                 them. It is for them to take this form instead, so please tell them of it."
            ),
        }
    }
}

pub fn for_rejection(view: &PlayerView, rejection: &Rejection) -> Mail {
    let cause = rejection.in_words(view);
    let month = view.month_in_words();
    let request =
        format!("Please fill in the workbook for {month} and send that alone, or answer in plain words");
    match rejection {
        Rejection::Collected => receipt(view, "your orders were already in", &[cause]),
        Rejection::OtherMonth(_) => {
            receipt(view, "that form was for another month", &[cause, with_deadline(view, &request)])
        }
        _ => receipt(view, UNREADABLE, &[cause, with_deadline(view, &request)]),
    }
}

fn receipt(view: &PlayerView, topic: &str, paragraphs: &[String]) -> Mail {
    Mail { is_automatic: true, ..to_player(view, topic, &paragraphs.join("\n\n")) }
}

/// Ends a request to write again with a warning that the month may be resolved at any time.
fn with_deadline(view: &PlayerView, request: &str) -> String {
    let when = view.deadline.map(|day| format!(", or after {}", day_in_words(day))).unwrap_or_default();
    format!(
        "{request}. What you send counts if it comes before the month is resolved. That may be as \
         soon as everyone has answered{when}."
    )
}

/// Returns a heading with a list of points below it, or an empty string if there are no points.
fn section(heading: &str, points: impl Iterator<Item = String>) -> String {
    listing(heading, points.map(|point| format!("- {}", shortened(&point, LONGEST_POINT))))
}

/// Returns a heading with entries below it, which have no marks, or an empty string if there are no entries.
fn listing(heading: &str, mut entries: impl Iterator<Item = String>) -> String {
    let listed: String = entries.by_ref().take(MOST_POINTS).map(|entry| format!("\n{entry}")).collect();
    match entries.count() {
        _ if listed.is_empty() => listed,
        0 => format!("{heading}:{listed}"),
        more => format!("{heading}:{listed}\n- and {} more", thousands(more as i64)),
    }
}

/// Gives an order a line to itself, with no mark in front, so that it can be pasted into a reply.
fn line_in_words(ReviewedLine { line, note }: &ReviewedLine) -> String {
    let line = shortened(line, LONGEST_POINT);
    if note.is_empty() { line } else { format!("{line}\n  ({note})") }
}

/// Quotes a line as it was typed. A slip has its cause below it, and then any line that is offered in its place.
fn slip_in_words(line: &SentLine) -> String {
    let typed = format!("- \"{}\"", shortened(&tidy(&line.text), LONGEST_POINT));
    match &line.slip {
        None => typed,
        Some(Slip { cause, offer: None }) => format!("{typed}\n  {}.", capitalised(cause)),
        Some(Slip { cause, offer: Some(offer) }) => {
            format!(
                "{typed}\n  {}. If you meant this, send it:\n  {}",
                capitalised(cause),
                shortened(offer, LONGEST_POINT)
            )
        }
    }
}

/// Describes a problem for the player. The file's name is left out, since it is the name that the referee saved it by.
fn problem_in_words(problem: &Problem) -> String {
    let place =
        Some(problem.place.reference()).filter(|it| !it.is_empty()).map(|it| it + ": ").unwrap_or_default();
    let cure = problem.help().map(|cure| format!("; {cure}")).unwrap_or_default();
    format!("{place}{}{cure}", problem.message())
}

fn outlook_in_words(realm: &str, Outlook { accounts, closing, .. }: &Outlook) -> String {
    let stocks = joined(Stock::ALL.iter().map(|&stock| amount_of(closing[stock], stock)), "and");
    let needed = thousands(accounts.defence_needed);
    format!(
        "{realm} should end it with {stocks}, and a Defence of {} where {needed} is needed for {}",
        accounts.defence,
        amount_of(accounts.families_guarded, Stock::Families)
    )
}
