//! Cuts a line into pieces: the longest runs of words that mean something, with numbers, marks and quoted names.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::vocabulary::{Vocabulary, hex_sense};
use crate::base::{MOST, Name, in_thousands, loose_key, normalise};
use crate::game::knowledge::KnownWorld;
use crate::game::turn::orders::common::{Closeness, Link, Meaning, Piece, Sense, WordRole};

#[derive(Clone, Copy, PartialEq, Eq)]
enum TokenKind {
    Word,
    Digits,
    Mark,
    Quoted,
}

struct LineToken {
    kind: TokenKind,
    span: Range<usize>,
    key: String,
}

/// Returns the line without a bullet or a number in front, such as "- ", "3.", "#3" or "b)".
pub fn without_bullet(line: &str) -> &str {
    let line = without_chat_stamp(line.trim_start());
    let is_bullet = |c: char| "-*+•·‣◦▪●○■□–—#☐☑✓✔➤►".contains(c) || c.is_whitespace();
    let rest = line.trim_start_matches(is_bullet);
    let rest =
        ["[ ]", "[x]", "[]"].iter().find_map(|mark| rest.strip_prefix(mark)).unwrap_or(rest).trim_start();
    let label = rest.strip_prefix('(').unwrap_or(rest);
    let length = label.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(label.len());
    let (label, after) = label.split_at(length);
    let is_number = (1..=2).contains(&length) && label.bytes().all(|byte| byte.is_ascii_digit());
    let is_letter =
        length == 1 || (2..=4).contains(&length) && label.bytes().all(|byte| b"ivx".contains(&byte));
    let marks: &[&str] = if is_number { &[".)", ".", ")", ":", " -", " –", "/"] } else { &[".", ")"] };
    let has_a_hash = is_number && line[..line.len() - rest.len()].ends_with('#');
    let unmarked = if has_a_hash { after.strip_prefix(' ') } else { None };
    match marks.iter().find_map(|mark| after.strip_prefix(mark)).or(unmarked) {
        Some(words) if label.eq_ignore_ascii_case("p") && words.starts_with(['s', 'S']) => rest,
        Some(words) if (is_number || is_letter) && !words.starts_with(|c: char| c.is_ascii_digit()) => {
            words.trim_start()
        }
        _ => rest,
    }
}

/// Returns a line from a chat without its time and date, which are like "[10:33, 01/01/2027]" or "01/01/2027, 10:33 -".
fn without_chat_stamp(line: &str) -> &str {
    let parts = line.strip_prefix('[').map_or(line.split_once(" - "), |rest| rest.split_once(']'));
    let is_a_stamp = |stamp: &str| {
        let is_part =
            |sign: char| sign.is_ascii_digit() || sign.is_whitespace() || ":/.,-apmAPM".contains(sign);
        stamp.starts_with(|sign: char| sign.is_ascii_digit())
            && stamp.contains(':')
            && stamp.chars().all(is_part)
    };
    parts.filter(|(stamp, _)| is_a_stamp(stamp)).map_or(line, |(_, rest)| rest.trim_start())
}

/// Returns the length of the number at the start of `text`, with any points, commas or "k" that belong to it.
fn number_length(text: &str, hex_digits: usize) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let first = digits(text);
    let mut end = first;
    // Two hex numbers with only a comma between them are a list.
    while first < hex_digits && text[end..].starts_with(['.', ',']) && digits(&text[end + 1..]) > 0 {
        end += 1 + digits(&text[end + 1..]);
    }
    let is_thousands =
        text[end..].starts_with(['k', 'K']) && !text[end + 1..].starts_with(char::is_alphabetic);
    end + usize::from(is_thousands)
}

fn tokens(line: &str, hex_digits: usize) -> Vec<LineToken> {
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(first) = line[at..].chars().next() {
        let rest = &line[at..];
        let after = &rest[first.len_utf8()..];
        let is_glued = line[..at].ends_with(char::is_alphanumeric);
        let closers: &[char] = match first {
            '"' => &['"', '”'],
            '“' | '„' => &['”', '“'],
            '«' => &['»'],
            '‘' | '\'' if !is_glued => &['’', '\''],
            _ => &[],
        };
        let is_end =
            |&(end, mark): &(usize, &str)| !after[end + mark.len()..].starts_with(char::is_alphabetic);
        let mut push = |kind, span: Range<usize>, key: String| found.push(LineToken { kind, span, key });
        if let Some((end, mark)) = after.match_indices(closers).find(is_end) {
            let start = at + first.len_utf8();
            push(TokenKind::Quoted, start..start + end, loose_key(&after[..end]));
            at = start + end + mark.len();
            continue;
        }
        let length = if first.is_ascii_digit() {
            let length = number_length(rest, hex_digits);
            push(TokenKind::Digits, at..at + length, rest[..length].to_lowercase());
            length
        } else if first.is_alphabetic() {
            let is_letter = |c: char| c.is_alphabetic() || is_combining_mark(c) || "'’\u{ad}".contains(c);
            let length = rest.find(|c| !is_letter(c)).unwrap_or(rest.len());
            let key = loose_key(&rest[..length]);
            // The key of "the" is empty.
            if !key.is_empty() {
                push(TokenKind::Word, at..at + length, key);
            }
            length
        } else {
            let (length, key) =
                mark(rest, &line[..at][line[..at].trim_end_matches(char::is_alphanumeric).len()..]);
            key.into_iter().for_each(|(kind, key)| push(kind, at..at + length, key.into()));
            length
        };
        at += length;
    }
    found
}

/// Returns the length of the mark at the start of `text`, and its token unless it means nothing. `before` is
/// the word that touches it on its left, if any.
fn mark<'a>(text: &'a str, before: &str) -> (usize, Option<(TokenKind, &'a str)>) {
    const SMILEYS: [&str; 6] = [":)", ":-)", ";)", ";-)", ":D", ":P"];
    let first = text.chars().next().unwrap_or_default();
    let (own, after) = text.split_at(first.len_utf8());
    let is_alone = |smiley: &&str| {
        text.strip_prefix(smiley).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    if let Some(smiley) = SMILEYS.into_iter().find(is_alone) {
        return (smiley.len(), None);
    } else if let Some(arrow) = ["->", "-->", "=>"].into_iter().find(|arrow| text.starts_with(arrow)) {
        return (arrow.len(), Some((TokenKind::Mark, "->")));
    }
    let key = match first {
        // A dash before a digit is a minus sign or a range, and neither is understood.
        '-' | '–' | '−' if after.starts_with(|c: char| c.is_ascii_digit()) => "minus",
        '-' | '‐' | '‑' if !before.is_empty() && after.starts_with(char::is_alphabetic) => {
            return (own.len(), None);
        }
        '-' | '–' | '—' | '|' => "-",
        '/' if ["month", "turn"].iter().any(|word| after.trim_start().starts_with(word)) => {
            return (1, Some((TokenKind::Word, "per")));
        }
        '/' if before == "w" => return (1, None),
        ';' | '…' => ".",
        '[' => "(",
        ']' => ")",
        '*' | '_' | '#' | '"' | '\'' => return (1, None),
        '→' | '×' | '£' | '€' | '½' | '❌' | '✖' | '❓' | '🚫' | '🤔' => own,
        _ if first.is_ascii_graphic() || first.is_numeric() => own,
        _ => return (own.len(), None),
    };
    (own.len(), Some((TokenKind::Mark, key)))
}

/// Reads a number that is written in words, such as "two hundred and fifty", and returns it with its count of tokens.
fn number_in_words(tokens: &[LineToken]) -> Option<(i64, usize)> {
    const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
                         sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    let place =
        |list: &str, key: &str| list.split(' ').position(|word| word == key).map(|place| place as i64);
    let mut thousands = 0;
    let mut rest = 0;
    let mut found = None;
    for (count, token) in (1..).zip(tokens.iter().take_while(|token| token.kind == TokenKind::Word)) {
        match (token.key.as_str(), place(SMALL, &token.key), place(TENS, &token.key)) {
            ("twice", ..) if count == 1 => return Some((2, 1)),
            ("dozen", ..) if rest < 10 && thousands == 0 => return Some((12 * rest.max(1), count)),
            ("hundred", ..) if rest < 20 => rest = 100 * rest.max(1),
            ("thousand", ..) if thousands == 0 => thousands = 1_000 * std::mem::take(&mut rest).max(1),
            ("and", ..) if found.is_some() && rest % 100 == 0 => continue,
            (_, Some(small), _) if rest % 100 == 0 || small < 10 && rest % 10 == 0 && rest % 100 >= 20 => {
                rest += small
            }
            (_, _, Some(tens)) if rest % 100 == 0 => rest += 20 + 10 * tens,
            _ => break,
        }
        found = Some((thousands + rest, count));
    }
    found
}

/// Returns what digits can mean. They are a hex if they are written as one, or if they are a known hex without its zero.
fn senses_of_digits(digits: &str, follows_hex: bool, known: &KnownWorld) -> Vec<Sense> {
    let grid = known.state.grid;
    let groups: Vec<&str> = digits.split(',').collect();
    let is_grouped = groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    let plain = (groups.len() == 1 || is_grouped).then(|| groups.concat().parse().ok()).flatten();
    let number = plain.or(in_thousands(digits)).filter(|&number: &i64| number <= MOST);
    let is_padded = digits.len() > 1 && digits.starts_with('0') && plain.is_some();
    let number = if is_padded || follows_hex { None } else { number };
    let is_known = |hex: &_| known.lands.binary_search_by_key(hex, |land| land.hex).is_ok();
    let is_in_halves = digits.split_once(['.', ',']).is_some_and(|(column, row)| column.len() == row.len());
    let is_short = digits.len() + 1 == grid.digits && !is_padded && plain.is_some();
    let is_hex = |hex: &_| {
        is_in_halves
            || groups.len() == 1 && plain.is_some() && digits.len() == grid.digits
            || follows_hex && (is_short || plain.is_none())
            || is_short && is_known(hex)
    };
    let hex = grid.parse_printed(digits).filter(is_hex).map(|hex| hex_sense(hex, known));
    number.map(number_sense).into_iter().chain(hex).collect()
}

fn number_sense(number: i64) -> Sense {
    Sense::new(Meaning::Number(number), Name::new(&number.to_string()))
}

/// Finds the longest name or phrase that the tokens begin with, and returns its count of tokens, key and senses.
fn longest_match(
    line: &str,
    tokens: &[LineToken],
    vocabulary: &Vocabulary,
) -> Option<(usize, String, Vec<Sense>)> {
    let mut key = String::new();
    let mut marks: Vec<&str> = Vec::new();
    let mut longest = None;
    for (count, token) in (1..).zip(tokens) {
        if count > 1 && [token.kind, tokens[0].kind].contains(&TokenKind::Quoted) {
            break;
        } else if token.kind == TokenKind::Mark && count > 1 {
            marks.push(&line[token.span.clone()]);
            continue;
        }
        key += &token.key;
        if key.len() > vocabulary.longest_key() {
            break;
        }
        // A name runs over a mark only if it has that mark, as "St. Anne's" does.
        // An order's word is never made of two, or "Explore Red Holt" would begin with the past tense of "explorer".
        let fits = |sense: &&Sense| {
            let is_one_word =
                matches!(sense.meaning, Meaning::Verb(_)) && !sense.name.key().contains([' ', '-', '\'']);
            marks.iter().all(|mark| sense.name.as_str().contains(mark)) && !(is_one_word && count > 1)
        };
        if vocabulary.senses(&key).any(|sense| fits(&sense)) {
            longest = Some((count, key.len(), marks.len()));
        }
        if tokens[0].kind == TokenKind::Mark {
            break;
        }
    }
    let (count, length, mark_count) = longest?;
    key.truncate(length);
    let typed = normalise(&line[tokens[0].span.start..tokens[count - 1].span.end]);
    let senses = vocabulary
        .senses(&key)
        .filter(|it| marks[..mark_count].iter().all(|mark| it.name.as_str().contains(mark)));
    let ranked = |sense: &Sense| {
        let is_exact = sense.name.key() == typed && sense.closeness == Closeness::Loose;
        let is_item = matches!(sense.meaning, Meaning::Ware(_));
        Sense {
            closeness: if is_exact && !is_item { Closeness::Exact } else { sense.closeness },
            ..sense.clone()
        }
    };
    let senses = senses.map(ranked).collect();
    Some((count, key, senses))
}

/// Makes the piece that the tokens begin with, and returns it with its count of tokens.
fn first_piece(
    line: &str,
    tokens: &[LineToken],
    follows_hex: bool,
    words: &Vocabulary,
    known: &KnownWorld,
) -> (Piece, usize) {
    let first = &tokens[0];
    let (mut count, mut key, mut senses) =
        longest_match(line, tokens, words).unwrap_or_else(|| (1, first.key.clone(), Vec::new()));
    match (first.kind, number_in_words(tokens)) {
        (TokenKind::Quoted, _) => {
            // A quoted name is taken letter for letter, so that a new name is never taken for part of an old one.
            let is_name =
                |it: &Sense| !matches!(it.meaning, Meaning::Role(_) | Meaning::Link(_) | Meaning::Term(_));
            senses.retain(|sense| is_name(sense) && sense.closeness <= Closeness::Loose);
        }
        (TokenKind::Digits, _) if count == 1 => {
            senses.extend(senses_of_digits(&first.key, follows_hex, known))
        }
        (_, Some((number, length))) if length > count => {
            count = length;
            key = number.to_string();
            senses = vec![number_sense(number)];
        }
        (_, Some((number, length))) if length == count => senses.push(number_sense(number)),
        _ => {}
    }
    let span = first.span.start..tokens[count - 1].span.end;
    (Piece { span, key, senses, is_quoted: first.kind == TokenKind::Quoted, ..Piece::default() }, count)
}

/// Cuts a line into pieces. A link such as "at" is no piece of its own, but is noted on the piece that follows it.
pub fn cut(line: &str, vocabulary: &Vocabulary, known: &KnownWorld) -> Vec<Piece> {
    let tokens = tokens(line, known.state.grid.digits);
    let mut pieces: Vec<Piece> = Vec::new();
    let mut link: Option<(Link, Piece)> = None;
    let mut has_article = false;
    let mut at = 0;
    // A link that nothing follows is kept as a piece with no meaning, so that the line is seen to break off.
    let dangling = |(link, piece): (Link, Piece)| Piece { link, senses: Vec::new(), ..piece };
    while at < tokens.len() {
        let follows_hex = pieces.last().is_some_and(|last| last.key == "hex");
        let (mut piece, count) = first_piece(line, &tokens[at..], follows_hex, vocabulary, known);
        at += count;
        // In "a new unit called A", the letter is the name.
        let is_called = link.as_ref().is_some_and(|it| it.0 == Link::Called);
        if is_called && &line[piece.span.clone()] == "A" {
            piece.senses.retain(|sense| sense.meaning != Meaning::Role(WordRole::Article));
        }
        let own_link =
            piece.meanings().find_map(|it| if let Meaning::Link(link) = it { Some(*link) } else { None });
        if let Some(own_link) = own_link {
            link = Some((own_link, piece));
            continue;
        } else if piece.is(WordRole::Article) {
            has_article = true;
            continue;
        }
        // A word such as "Royal" is idle in most places, but in "called Royal Lancers" it begins the name.
        let is_capitalised = |token: &LineToken| line[token.span.clone()].starts_with(char::is_uppercase);
        let begins_a_name = link.as_ref().is_some_and(|it| [Link::Called, Link::To].contains(&it.0))
            && count == 1
            && tokens.get(at - 1..=at).is_some_and(|pair| pair.iter().all(is_capitalised))
            && line[piece.span.clone()].ends_with(char::is_lowercase);
        if begins_a_name && !["my", "our"].contains(&piece.key.as_str()) {
            piece.senses.retain(|sense| sense.meaning != Meaning::Role(WordRole::Filler));
        }
        let is_only_small = piece.meanings().all(|it| matches!(it, Meaning::Role(_) | Meaning::Term(_)));
        // "Outriders (new unit)" says after the name that it is new.
        if piece.key == ")" && link.take_if(|(_, link)| link.key == "newunit").is_some() {
            pieces
                .iter_mut()
                .rfind(|it| it.link == Link::To)
                .into_iter()
                .for_each(|it| it.link = Link::Called);
        }
        let is_before_a_name =
            piece.key == "," && link.as_ref().is_some_and(|(_, link)| link.key == "newunit");
        if is_before_a_name {
            continue;
        } else if piece.is_separator() && !piece.is(WordRole::Colon) {
            pieces.extend(link.take().map(dangling));
        } else if !(is_only_small && piece.is_any(&[WordRole::Filler, WordRole::Colon, WordRole::Please])) {
            piece.link = link.take().map(|(link, _)| link).unwrap_or_default();
            piece.has_article = std::mem::take(&mut has_article);
        }
        pieces.push(piece);
    }
    pieces.extend(link.map(dangling));
    excuse_greeted_names(&mut pieces);
    pieces
}

/// Makes an idle word of the unknown name in "Hi Sam," or "Thanks, Sam". The program isn't told the referee's name.
fn excuse_greeted_names(pieces: &mut [Piece]) {
    for at in 1..pieces.len() {
        let greeting = if at > 1 && pieces[at - 1].key == "," { at - 2 } else { at - 1 };
        let ends = pieces.get(at + 1).is_none_or(|next| greeting + 1 == at && next.is_separator());
        let is_name = pieces[at].senses.is_empty()
            && pieces[at].link == Link::Bare
            && pieces[at].key.starts_with(char::is_alphabetic);
        if is_name && ends && pieces[greeting].is(WordRole::Greeting) {
            pieces[at].senses.push(Sense::new(Meaning::Role(WordRole::Filler), Name::default()));
        }
    }
}
