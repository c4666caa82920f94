//! Finds which words of a reply are a copy of a sent text.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tokens::{TextLine, Token};

/// The number of words in a row that are looked up together. Fewer would often match by chance.
const PHRASE: usize = 4;
/// The most words in a row, such as a picture's description, that a copy may lack and still be one copy.
const MOST_SKIPPED: usize = 12;
/// The fewest words in a copy, unless it is marked as a quotation or is most of the sent text. `FEWEST_LINES` is the
/// same limit in lines. Anything shorter may have been pasted on purpose.
const FEWEST_WORDS: usize = 20;
const FEWEST_LINES: usize = 3;
/// This limit and the next two bound the work on any reply. Whatever is not matched within them stays in the reply.
const MOST_ROUNDS: usize = 24;
const MOST_RUNS: usize = 2_000;
const MOST_PLACES_IN_A_SOURCE: usize = 8;

type PhraseKey = [u64; PHRASE];

/// The sent texts, with an index of where each phrase occurs in them.
pub struct Sources {
    texts: Vec<Vec<Token>>,
    /// Where each phrase occurs, as the index of a text and the index of a word in that text.
    positions: FxHashMap<PhraseKey, Vec<(usize, usize)>>,
}

/// One copy of a sent text within a reply.
pub struct QuotedCopy {
    /// The indexes of the copy's words, in order. There is at least one.
    pub tokens: Vec<usize>,
    /// The words of the reply that are not surely part of the copy, but may be.
    pub in_doubt: Vec<Range<usize>>,
}

/// A run of words that follow each other in both the reply and a sent text.
#[derive(Clone, Copy)]
struct MatchedRun {
    in_reply: usize,
    in_source: usize,
    length: usize,
}

impl MatchedRun {
    fn reply_end(self) -> usize {
        self.in_reply + self.length
    }

    fn source_end(self) -> usize {
        self.in_source + self.length
    }

    /// Returns how many of this run's first words the run `before` also claims, in either text.
    fn overlap(self, before: Self) -> usize {
        let in_reply = before.reply_end().saturating_sub(self.in_reply);
        in_reply.max(before.source_end().saturating_sub(self.in_source))
    }

    fn drop_first(&mut self, words: usize) {
        self.in_reply += words;
        self.in_source += words;
        self.length -= words;
    }
}

fn phrases(tokens: &[Token]) -> impl Iterator<Item = (usize, PhraseKey)> {
    tokens.windows(PHRASE).map(|words| std::array::from_fn(|index| words[index].key)).enumerate()
}

impl Sources {
    pub fn new(texts: Vec<Vec<Token>>) -> Self {
        let mut positions: FxHashMap<PhraseKey, Vec<(usize, usize)>> = FxHashMap::default();
        for (source, text) in texts.iter().enumerate() {
            for (index, phrase) in phrases(text) {
                let found = positions.entry(phrase).or_default();
                let in_this_source = found.iter().rev().take_while(|(other, _)| *other == source).count();
                if in_this_source < MOST_PLACES_IN_A_SOURCE {
                    found.push((source, index));
                }
            }
        }
        Self { texts, positions }
    }

    /// Finds the copies in a reply. Each round aligns what is left of the reply with the best-matching sent text.
    pub fn copies_in(&self, reply: &[Token], lines: &[TextLine]) -> Vec<QuotedCopy> {
        let hits: Vec<(usize, &[(usize, usize)])> = phrases(reply)
            .filter_map(|(index, phrase)| Some((index, &self.positions.get(&phrase)?[..])))
            .collect();
        let mut copies = Vec::new();
        let mut is_copied = vec![false; reply.len()];
        // This set holds each reply word that has been aligned with a sent text, so that no pair is tried twice.
        let mut tried: FxHashSet<(usize, usize)> = FxHashSet::default();
        for _ in 0..MOST_ROUNDS {
            let is_free =
                |source: usize, index: usize| !is_copied[index] && !tried.contains(&(source, index));
            let mut votes = vec![0; self.texts.len()];
            for &(index, found) in hits.iter().filter(|(index, _)| !is_copied[*index]) {
                for same in found.chunk_by(|one, next| one.0 == next.0) {
                    votes[same[0].0] += usize::from(is_free(same[0].0, index));
                }
            }
            let best = votes.iter().enumerate().max_by_key(|&(source, &votes)| (votes, Reverse(source)));
            let Some((source, 1..)) = best else { break };

            let pair = Alignment { reply, lines, source: &self.texts[source] };
            let starts = hits.iter().flat_map(|&(index, found)| {
                found.iter().filter(move |it| it.0 == source).map(move |it| (index, it.1))
            });
            let chain = longest_chain(pair.runs(starts, |index| is_free(source, index)));
            let aligned = chain.iter().flat_map(|run| run.in_reply..run.reply_end());
            tried.extend(aligned.map(|index| (source, index)));
            for mut copy in pair.copies(chain) {
                // The short lines of a copy may have been found far below it, in another copy.
                copy.tokens.retain(|&index| !std::mem::replace(&mut is_copied[index], true));
                copies.extend((!copy.tokens.is_empty()).then_some(copy));
            }
        }
        copies
    }
}

/// Returns the chain of runs that keep their order in both texts and cover the most words between them.
fn longest_chain(mut runs: Vec<MatchedRun>) -> Vec<MatchedRun> {
    runs.sort_by_key(|run| Reverse(run.length));
    runs.truncate(MOST_RUNS);
    runs.sort_by_key(|run| (run.in_reply, run.in_source));
    // For each run, `best` has the word count of the best chain that ends with it, and the run before it there.
    let mut best: Vec<(usize, Option<usize>)> = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        let after = |before: usize| {
            let gain = run.length.saturating_sub(run.overlap(runs[before]));
            (gain > 0).then(|| (best[before].0 + gain - 1, Some(before)))
        };
        let longest =
            (0..index).filter_map(after).chain([(run.length, None)]).max_by_key(|&(words, _)| words);
        best.push(longest.unwrap_or_default());
    }
    let last = (0..runs.len()).max_by_key(|&index| best[index].0);
    let mut chain: Vec<MatchedRun> =
        std::iter::successors(last, |&index| best[index].1).map(|index| runs[index]).collect();
    chain.reverse();
    chain
}

/// A reply and the one sent text that it is being compared with.
struct Alignment<'a> {
    reply: &'a [Token],
    lines: &'a [TextLine<'a>],
    source: &'a [Token],
}

impl Alignment<'_> {
    /// Extends each start, a word's index in the reply and in the source, both ways for as long as the texts agree.
    fn runs(
        &self,
        starts: impl Iterator<Item = (usize, usize)>,
        is_free: impl Fn(usize) -> bool,
    ) -> Vec<MatchedRun> {
        let agree =
            |&(own, theirs): &(usize, usize)| self.reply[own].key == self.source[theirs].key && is_free(own);
        // Two starts with the same offset between the texts lie on the same run, until that run has ended.
        let mut ends = FxHashMap::default();
        let mut runs = Vec::new();
        for (own, theirs) in starts {
            let end = ends.entry(own.wrapping_sub(theirs)).or_insert(0);
            if own < *end || !is_free(own) {
                continue;
            }
            let before = (0..own).rev().zip((0..theirs).rev()).take_while(agree).count();
            let after = (own..self.reply.len()).zip(theirs..self.source.len()).take_while(agree).count();
            *end = own + after;
            let length = before + after;
            runs.push(MatchedRun { in_reply: own - before, in_source: theirs - before, length });
        }
        runs
    }

    fn line_of(&self, index: usize) -> &TextLine<'_> {
        &self.lines[self.reply[index].line]
    }

    /// Returns how many of the run's last words begin a line of the reply that goes on with other words.
    fn overhang_at_end(&self, run: MatchedRun) -> usize {
        let line = &self.line_of(run.reply_end() - 1).tokens;
        if line.end == run.reply_end() { 0 } else { run.reply_end() - line.start.max(run.in_reply) }
    }

    /// Returns how many of the run's first words end a line of the reply that began with other words.
    fn overhang_at_start(&self, run: MatchedRun) -> usize {
        let line = &self.line_of(run.in_reply).tokens;
        if line.start == run.in_reply { 0 } else { line.end.min(run.reply_end()) - run.in_reply }
    }

    fn copies(&self, chain: Vec<MatchedRun>) -> Vec<QuotedCopy> {
        let runs = self.without_overlaps(chain);
        let is_one_copy =
            |one: &MatchedRun, next: &MatchedRun| next.in_source - one.source_end() <= MOST_SKIPPED;
        let copies = runs.chunk_by(is_one_copy).map(|runs| self.copy(runs));
        copies.filter(|copy| !copy.tokens.is_empty()).collect()
    }

    /// Trims runs so that no two claim the same word of the source. That happens when words that a player has put into
    /// a copy repeat the words beside them. The run that has those words on the player's line gives them up.
    fn without_overlaps(&self, chain: Vec<MatchedRun>) -> Vec<MatchedRun> {
        let mut runs: Vec<MatchedRun> = Vec::new();
        for mut run in chain {
            if let Some(before) = runs.last_mut() {
                let overhang = self.overhang_at_end(*before);
                if overhang <= run.overlap(*before) && overhang < before.length {
                    before.length -= overhang;
                }
                run.drop_first(run.overlap(*before).min(run.length));
            }
            if run.length > 0 {
                runs.push(run);
            }
        }
        runs
    }

    /// Returns the words to remove from the reply, for one group of runs that lie close together in the source.
    fn copy(&self, runs: &[MatchedRun]) -> QuotedCopy {
        let mut words = Vec::new();
        let mut in_doubt = Vec::new();
        for (index, &run) in runs.iter().enumerate() {
            let before = index.checked_sub(1).map(|before| runs[before]);
            let next = runs.get(index + 1);
            // A few matching words on a player's own line are chance, unless the copy breaks off just there.
            let by_chance =
                |overhang: usize, is_seam: bool| if is_seam || overhang >= PHRASE { 0 } else { overhang };
            let starts_at_seam = before.map_or(0, MatchedRun::source_end) == run.in_source;
            let ends_at_seam = next.map_or(self.source.len(), |next| next.in_source) == run.source_end();
            let first = run.in_reply + by_chance(self.overhang_at_start(run), starts_at_seam);
            let given_up = by_chance(self.overhang_at_end(run), ends_at_seam);
            words.extend(first..run.reply_end() - given_up);
            let limit = next.map_or(self.reply.len(), |next| next.in_reply);
            let short = self.short_lines(run.reply_end()..limit, run.source_end() - given_up);
            // Where an unmarked copy lacks some of the source, what stands there may be those words, garbled.
            let reached = run.source_end() - given_up + short.len();
            if reached < next.map_or(self.source.len(), |next| next.in_source)
                && !self.line_of(run.reply_end() - 1).is_quoted()
            {
                let end = next.map_or_else(|| self.end_of_paragraph(run.reply_end()), |next| next.in_reply);
                in_doubt.push(run.reply_end() - given_up..end);
            }
            words.extend(short);
            in_doubt.extend(self.wrapped_without_marks(run));
        }
        let first = runs[0].in_source;
        let last = runs[runs.len() - 1].source_end() - 1;
        // The short lines may belong to another copy further down, so they don't count towards this copy's length.
        let matched: usize = runs.iter().map(|run| run.length).sum();
        let is_long =
            matched >= FEWEST_WORDS && self.source[last].line - self.source[first].line + 1 >= FEWEST_LINES;
        if is_long || matched * 3 >= self.source.len() * 2 {
            return QuotedCopy { tokens: words, in_doubt };
        }
        let lines = words.chunk_by(|&one, &next| self.reply[one].line == self.reply[next].line);
        let is_whole_quoted_line = |words: &&[usize]| {
            let line = self.line_of(words[0]);
            line.is_quoted() && line.tokens.len() == words.len()
        };
        let tokens = lines.filter(is_whole_quoted_line).flatten().copied().collect();
        QuotedCopy {
            tokens,
            in_doubt: runs.iter().flat_map(|&run| self.wrapped_without_marks(run)).collect(),
        }
    }

    /// Returns the index of the first word from `start` on that has an empty line above it.
    fn end_of_paragraph(&self, start: usize) -> usize {
        let follows_a_gap = |&index: &usize| self.reply[index].line > self.reply[index - 1].line + 1;
        (start..self.reply.len()).find(follows_a_gap).unwrap_or(self.reply.len())
    }

    /// Returns the first word of each line of a run that begins in the middle of one of the source's lines.
    fn wrapped_without_marks(&self, run: MatchedRun) -> impl Iterator<Item = Range<usize>> {
        let is_wrapped = move |&step: &usize| {
            let [own, theirs] = [run.in_reply + step, run.in_source + step];
            self.reply[own].line != self.reply[own - 1].line
                && self.source[theirs].line == self.source[theirs - 1].line
        };
        (1..run.length).filter(is_wrapped).map(move |step| run.in_reply + step..run.in_reply + step + 1)
    }

    /// Returns the words of the reply's lines in `gap` that equal the source's next lines from `in_source` on. Such
    /// lines, like a heading between two answers, are too short to be looked up as phrases.
    fn short_lines(&self, gap: Range<usize>, mut in_source: usize) -> Vec<usize> {
        let mut words = Vec::new();
        let mut index = gap.start;
        while index < gap.end {
            let line = self.line_of(index).tokens.clone();
            let Some(next) = self.source.get(in_source) else { break };
            let wanted = self.source[in_source..].iter().take_while(|token| token.line == next.line);
            let is_in_gap = line.start >= gap.start && line.end <= gap.end;
            if is_in_gap && wanted.map(|it| it.key).eq(self.reply[line.clone()].iter().map(|it| it.key)) {
                in_source += line.len();
                words.extend(line.clone());
            }
            index = line.end;
        }
        words
    }
}
