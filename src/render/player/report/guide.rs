//! The section on how to play, which ends a player's first report.

use super::block::Block;
use crate::player::view::PlayerView;

pub fn blocks(view: &PlayerView) -> Vec<Block> {
    let points = [
        (
            true,
            "Each month brings this report and a workbook. Open the workbook in Excel, LibreOffice or Google Sheets. \
             If Excel shows a yellow bar, click Enable Editing.",
        ),
        (
            view.has_realm(),
            "On Orders, put one order on each row. Pick an Order, and the form says what else it needs, what it \
             costs and what you have left. Red means that you can't pay. The Guide sheet explains every order.",
        ),
        (
            view.has_realm(),
            "Four orders are enough to begin with: Invest spare food to draw families, Build something that pays, \
             Explore a hex beside yours, and Survey one so that you can Claim it.",
        ),
        (
            view.has_realm(),
            "Three things keep a realm safe: feed every hex, have Defence enough for your families, and answer each \
             event with Resolve. \"yes\" under Repeat makes a standing order.",
        ),
        (
            view.has_corporation(),
            "On Purchases, give a Voyage, a Type and a Quantity for each lot. Nothing is paid: a lot is yours if a \
             d20 comes up no higher than its Target.",
        ),
        (
            true,
            "To write to another player, give the order Message, with their name or their realm's under Detail and your letter \
             under Note. Any other Note, and the text of your mail, is for the referee alone.",
        ),
        (
            true,
            "Use Save As to put the workbook in a folder of your own, since changes to an attachment can be lost. \
             In Google Sheets, download it as .xlsx. Then attach that file to your reply; a link to it can't be read.",
        ),
    ];
    let theirs = points.into_iter().filter(|&(is_theirs, _)| is_theirs && view.is_newcomer);
    theirs.map(|(_, point)| Block::Point(point.into())).collect()
}
