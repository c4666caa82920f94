//! Puts secret figures into words. Each phrase stands for a band of values, and reveals no more than that (G11).

use crate::base::{HexGrid, Stock};
use crate::game::turn::{Odds, Opponent, amount_of};

/// Describes the odds of an Attack or a March, without a last full stop. Returns `None` if there is nothing to say.
pub(super) fn odds(Odds { hex, opponent, range }: &Odds, grid: HexGrid) -> Option<String> {
    let hex = grid.label(*hex);
    let chance = range.map(
        |[least, most]| if least == most { format!("{least}%") } else { format!("{least}% to {most}%") },
    );
    Some(match opponent {
        Opponent::Feature(name, size) => {
            format!(
                "{name} in {hex} looks {}, so your attack has a chance of {}",
                (*size)?.in_words(),
                chance?
            )
        }
        Opponent::Rebels => format!("Your attack on the rebels in {hex} has a chance of {}", chance?),
        Opponent::Troops { price } => {
            let battle = match chance {
                Some(chance) => format!(
                    "Your march on {hex} has a chance of {chance} against the troops that you have seen"
                ),
                None => format!("You have seen no troops who could stop your march on {hex}"),
            };
            let price =
                price.map(|price| format!(". To keep the hex will cost {}", amount_of(price, Stock::Gold)));
            format!("{battle}, but walls, arms and other troops may be hidden{}", price.unwrap_or_default())
        }
    })
}

/// Describes how far a research topic is funded towards its secret cost.
pub(super) fn progress(funded: i64, cost: i64) -> &'static str {
    match funded.saturating_mul(3) / cost.max(1) {
        0 => "has barely begun",
        1 => "is well under way",
        2 => "is nearly paid for",
        _ => "may come good in any month",
    }
}

pub(super) fn difficulty(difficulty: i64) -> &'static str {
    match difficulty {
        ..=9 => "easy",
        10..=13 => "manageable",
        14..=17 => "hard",
        18.. => "desperate",
    }
}
