//! Recognises what a mail program writes just above a quotation: "On … wrote:", or a block of headers.
//!
//! These lines are removed only above a copy of one of the program's mails, and only if they have a date or an address,
//! as a mail program's do, so that a player's own "My orders:" stays. Anywhere else they show where orders end.

/// The names of the From header, in the languages of public sample mails.
const FROM: [&str; 17] = [
    "from",
    "von",
    "de",
    "da",
    "van",
    "od",
    "fra",
    "från",
    "от",
    "від",
    "feladó",
    "lähettäjä",
    "kimden",
    "发件人",
    "寄件者",
    "差出人",
    "보낸 사람",
];
/// The words with which an attribution begins, in several languages.
const OPENERS: [&str; 11] = ["On", "At", "Am", "Le", "El", "Op", "Il", "Em", "Den", "Dnia", "Dne"];
/// The stems of the words for "wrote", in several languages.
const WROTE: [&str; 13] = [
    "wrote",
    "schrieb",
    "écrit",
    "escrib",
    "escreveu",
    "scritto",
    "schreef",
    "skrev",
    "napisa",
    "написа",
    "пише",
    "kirjoitti",
    "写道",
];
/// A line that is shorter than this has not been wrapped by a mail program.
const WRAPPED: usize = 40;

/// Removes an attribution from the end of `lines`, which lie between a copy and the last copy or the top of the mail.
pub fn drop_attribution(lines: &mut Vec<String>) {
    drop_empty(lines);
    if let Some((line, start)) = header_block(lines).or_else(|| attribution(lines)) {
        lines.truncate(line + 1);
        lines[line].truncate(start);
        drop_empty(lines);
    }
    if lines.last().is_some_and(|line| is_divider(bare(line))) {
        lines.pop();
        drop_empty(lines);
    }
    if let Some(last) = lines.last_mut() {
        last.truncate(last.trim_end().len());
    }
}

/// Returns, for each line, whether it is part of a quotation or a forwarded mail. A quotation with no marks has no
/// visible end, so it is taken to run to the end of the mail.
pub fn quoted_lines(lines: &[String]) -> Vec<bool> {
    let is_marked = |line: &String| line.trim_start().starts_with(['>', '|']);
    let mut is_quoted: Vec<bool> = lines.iter().map(is_marked).collect();
    for (number, line) in lines.iter().enumerate().filter(|(_, line)| !is_marked(line)) {
        let (so_far, below) = lines.split_at(number + 1);
        // Some programs wrap a long line of a quotation, and leave the rest of it with no mark.
        is_quoted[number] |= number > 0
            && is_marked(&lines[number - 1])
            && lines[number - 1].chars().count() >= WRAPPED
            && (line.starts_with(char::is_lowercase) || below.first().is_some_and(is_marked));
        let has_marks_below = || below.iter().find(|it| !it.trim().is_empty()).is_some_and(is_marked);
        let first = if is_divider(bare(line)) && line.contains(char::is_alphabetic) {
            Some(number)
        } else if line.contains([':', '：', '>']) {
            let found = header_block(so_far).or_else(|| attribution(so_far)).map(|(first, _)| first);
            found.or((line.ends_with(':') && says_wrote(line) && has_marks_below()).then_some(number))
        } else {
            None
        };
        match first {
            Some(first) if has_marks_below() => is_quoted[first..=number].fill(true),
            Some(first) => {
                is_quoted[first..].fill(true);
                break;
            }
            None => {}
        }
    }
    is_quoted
}

fn says_wrote(text: &str) -> bool {
    let text = text.to_lowercase();
    WROTE.iter().any(|verb| text.contains(verb))
}

/// Returns a line without the whitespace, quotation marks (`>`) and bold marks (`*`) at its ends.
fn bare(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || ">*\u{feff}".contains(c))
}

fn drop_empty(lines: &mut Vec<String>) {
    while lines.pop_if(|line| bare(line).is_empty()).is_some() {}
}

/// Whether a line is a row of dashes, perhaps with a title in it like "-----Original Message-----".
fn is_divider(line: &str) -> bool {
    let is_dash = |c: char| "-_—─".contains(c);
    let title = line.trim_matches(is_dash).trim().to_lowercase();
    let names_a_mail =
        ["messag", "mensa", "nachricht", "bericht", "meddel", "сообщ", "wiadomo", "邮件", "mail"];
    let is_ruled = line.chars().take_while(|&c| is_dash(c)).count() >= 3 && line.ends_with(is_dash);
    is_ruled && (title.is_empty() || names_a_mail.iter().any(|word| title.contains(word)))
        || title == "begin forwarded message:"
}

/// Returns the name, in lower case, of a header line like "*From:* Ada", or None if the line is not a header.
fn header_name(line: &str) -> Option<String> {
    let name = bare(bare(line).split_once([':', '：'])?.0);
    let is_name = (1..=16).contains(&name.chars().count()) && !name.contains(|c: char| c.is_ascii_digit());
    is_name.then(|| name.to_lowercase())
}

fn is_from_header(line: &str) -> bool {
    header_name(line).is_some_and(|name| FROM.contains(&name.as_str()))
}

/// Returns the line and the byte at which a block of headers begins, if the lines end with such a block.
fn header_block(lines: &[String]) -> Option<(usize, usize)> {
    const MOST_LINES: usize = 16;
    let mut headers = 0;
    for (number, line) in lines.iter().enumerate().rev().take(MOST_LINES) {
        // Some phones run the divider and all the headers together on the last line of the player's text.
        let run_on = line.find("---").zip(line.rfind("---"));
        if let Some((start, _)) = run_on.filter(|&(_, end)| is_from_header(&line[end + 3..])) {
            return Some((number, start));
        } else if is_from_header(line) && headers > 0 {
            let is_header = |line: &&String| {
                header_name(line).is_some_and(|name| name == "subject" || has_time(line) && has_date(line))
            };
            let first = number - lines[..number].iter().rev().take_while(is_header).count();
            // A player may head a letter of their own with From and To, but not as a mail program does.
            let is_ruled_off =
                lines[..first].iter().map(|it| bare(it)).rfind(|it| !it.is_empty()).is_some_and(is_divider);
            let is_a_mails =
                is_ruled_off || lines[first..].iter().any(|line| line.contains('@') || has_date(line));
            return is_a_mails.then_some((first, 0));
        }
        let goes_on_from_above = number > 0 && lines[number - 1].chars().count() >= WRAPPED;
        if header_name(line).is_some() {
            headers += 1;
        } else if !bare(line).is_empty() && !goes_on_from_above {
            break;
        }
    }
    None
}

/// Returns the line and the byte at which an attribution begins, if the lines end with one. It may span three lines.
fn attribution(lines: &[String]) -> Option<(usize, usize)> {
    const MOST_LINES: usize = 3;
    let mut undated = None;
    for number in (0..lines.len()).rev().take(MOST_LINES) {
        let line = &lines[number];
        let is_last = number + 1 == lines.len();
        let breaks_at_an_address = || line.ends_with(['<', '>']) || lines[number + 1].starts_with('<');
        if !is_last && line.chars().count() < WRAPPED && !breaks_at_an_address() {
            break;
        }
        let Some(start) = start_in(line) else { continue };
        let whole = [&line[start..], &lines[number + 1..].join(" ")].join(" ");
        let has_address = whole.contains('@');
        let ends = whole.trim_end().ends_with([':', '：', '>']);
        let ends_with_address = has_address && whole.trim_end_matches([':', '：', ' ']).ends_with('>');
        let says_wrote = says_wrote(&whole);
        let is_stamp = is_last && has_time(&whole) && bare(&whole).starts_with(|c: char| c.is_ascii_digit());
        let is_dated = has_date(&whole)
            && (ends_with_address
                || ends && (has_address && has_time(&whole) || says_wrote)
                || has_time(&whole) && says_wrote);
        if is_dated || has_date(&whole) && is_stamp && (ends || whole.contains("GMT")) {
            return Some((number, start));
        } else if is_last && ends && has_address && says_wrote {
            undated = Some((number, start));
        }
    }
    undated
}

/// Returns the byte at which an attribution would begin on a line. Some phones put it straight after the last word.
fn start_in(line: &str) -> Option<usize> {
    const MOST_WORDS_BEFORE_THE_DATE: usize = 6;
    let is_short = |words: &str| {
        let before_date = words.split(|c: char| c.is_ascii_digit() || c == '<').next().unwrap_or_default();
        let ends_a_sentence = before_date.contains(['!', '?']);
        !ends_a_sentence && before_date.split_whitespace().count() <= MOST_WORDS_BEFORE_THE_DATE
    };
    let opens_at = |&(start, _): &(usize, char)| {
        let (before, rest) = line.split_at(start);
        OPENERS.iter().any(|word| rest.strip_prefix(word).is_some_and(|rest| rest.starts_with(' ')))
            && is_short(rest)
            && has_date(rest)
            && !before.trim_matches(['>', '-', ' ']).is_empty()
    };
    let after_words = line.char_indices().rfind(opens_at).map(|(start, _)| start);
    after_words.or(is_short(line).then_some(0))
}

/// Whether the text has a year of the real calendar, or a date like 3/1/27.
fn has_date(text: &str) -> bool {
    let is_year = |digits: &str| digits.len() == 4 && digits.starts_with("20");
    let is_short_date = |word: &str| {
        let parts: Vec<&str> = word.split(['/', '.', '-']).collect();
        parts.len() >= 3 && parts[..3].iter().all(|part| part.parse::<u16>().is_ok())
    };
    text.split(|c: char| !c.is_ascii_digit()).any(is_year) || text.split([' ', ',']).any(is_short_date)
}

fn has_time(text: &str) -> bool {
    let is_time = |bytes: &[u8]| bytes[1] == b':' && [0, 2, 3].iter().all(|&at| bytes[at].is_ascii_digit());
    text.as_bytes().windows(4).any(is_time)
}
