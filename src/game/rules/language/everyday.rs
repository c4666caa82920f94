//! Rewords the everyday ways of writing a gain or a loss, such as "+200 gold", into the language of consequences.

use super::parsing::{VERBS, clauses};
use crate::base::{in_thousands, normalise, tidy};

/// Lists the consequences in `text`. A clause that `is_valid` is kept as it is, and any other is reworded if it can be.
pub fn reworded(text: &str, is_valid: impl Fn(&str) -> bool) -> Vec<String> {
    let lines: Vec<String> = text.split('\n').map(tidy).collect();
    let clauses = lines.iter().flat_map(|line| clauses(line)).map(str::trim).filter(|it| !it.is_empty());
    clauses.flat_map(|clause| if is_valid(clause) { vec![clause.into()] } else { steps(clause) }).collect()
}

/// Splits a clause like "gain 200 gold and 50 resource" into steps that each have a verb. A clause with "per" or "if" is
/// left whole, since there is no telling how many of its parts that word governs.
fn steps(clause: &str) -> Vec<String> {
    let key = normalise(clause);
    let words: Vec<&str> = key.split(' ').collect();
    let can_split = !words.contains(&"per") && !words.contains(&"if");
    let mut steps: Vec<Vec<&str>> = vec![Vec::new()];
    for (place, &word) in words.iter().enumerate() {
        let next = words.get(place + 1).copied().unwrap_or_default();
        let is_last = can_split && begins_a_step(next) && (word == "and" || word.ends_with(','));
        if let Some(step) = steps.last_mut()
            && !(is_last && word == "and")
        {
            step.push(if is_last || next == "and" { word.trim_end_matches(',') } else { word });
        }
        if is_last {
            steps.push(Vec::new());
        }
    }
    let mut verb = String::new();
    let mut is_of_hexes = false;
    let spelt = |words: &Vec<&str>| match words[..] {
        // A bare number after "gain hex 0405" is another hex.
        [number] if is_of_hexes && number.chars().all(|sign| is_digit(sign) || sign == '.') => {
            format!("{verb} hex {number}")
        }
        _ => {
            is_of_hexes = words.contains(&"hex");
            with_verb(words, &mut verb)
        }
    };
    steps.iter().map(spelt).collect()
}

fn begins_a_step(word: &str) -> bool {
    VERBS.contains(&word) || word == "give" || word.trim_start_matches(['+', '-', '−']).starts_with(is_digit)
}

fn is_digit(sign: char) -> bool {
    sign.is_ascii_digit()
}

/// Spells one step with its verb. A step that begins with a bare number takes the `verb` of the gain or loss before it.
fn with_verb(words: &[&str], verb: &mut String) -> String {
    let (said, amount, rest) = match *words {
        ["they", said @ ("gain" | "lose"), amount, ref rest @ ..] => (format!("they {said}"), amount, rest),
        ["gain" | "give", amount, ref rest @ ..] => ("gain".into(), amount, rest),
        ["lose", amount, ref rest @ ..] => ("lose".into(), amount, rest),
        [first, ref rest @ ..] => {
            let signed = |signs: &[char]| first.strip_prefix(signs).filter(|it| it.starts_with(is_digit));
            match (signed(&['+']), signed(&['-', '−'])) {
                // A sign after "they" may be meant for them or for the realm itself.
                _ if verb.starts_with("they") && !first.starts_with(is_digit) => (String::new(), first, rest),
                (Some(amount), _) => ("gain".into(), amount, rest),
                (_, Some(amount)) => ("lose".into(), amount, rest),
                _ if first.starts_with(is_digit) => (verb.clone(), first, rest),
                _ => (String::new(), first, rest),
            }
        }
        [] => return String::new(),
    };
    *verb = said;
    if verb.is_empty() {
        return words.join(" ");
    }
    let gold = if rest.is_empty() { amount.strip_suffix("gp").or(amount.strip_suffix('g')) } else { None };
    let amount = gold.unwrap_or(amount);
    let amount = in_thousands(amount).map_or(amount.into(), |number| number.to_string());
    let thing = if gold.is_some() { "gold".into() } else { rest.join(" ") };
    format!("{verb} {amount} {thing}").trim_end().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_part_of_an_everyday_clause_gets_its_verb() {
        for (typed, meant) in [
            ("+200 gold", "gain 200 gold"),
            ("Give 2k gold", "gain 2000 gold"),
            ("+200g, -10% subsistence", "gain 200 gold; lose 10% subsistence"),
            ("gain 200 gold and 50 resource", "gain 200 gold; gain 50 resource"),
            ("lose 1,000 gold, 5 men, and 2d6 families", "lose 1,000 gold; lose 5 men; lose 2d6 families"),
            (
                "they lose 5 men and 9 gold and raise tax by 1",
                "they lose 5 men; they lose 9 gold; raise tax by 1",
            ),
            ("give 5 bow and arrows", "gain 5 bow and arrows"),
        ] {
            assert_eq!(reworded(typed, |_| false).join("; "), meant);
        }
    }

    #[test]
    fn what_could_mean_two_things_is_left_as_it_is() {
        for typed in ["200 gold", "- 200 gold", "gain 5 gold and 2 resource per 100 families"] {
            assert_eq!(reworded(typed, |_| false), [typed]);
        }
    }
}
