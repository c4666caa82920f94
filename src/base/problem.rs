//! A problem is an error or a warning for the user, which gives its place, its cause and its cure.

use std::fmt;
use std::path::Path;

use super::{Address, Code, Cure, Fault, Name, Word};

/// Whether a problem stops the month.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// Something can't be understood or can't be true, so nothing is written.
    Error,
    /// The referee should know of something, but the month goes on.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Self::Error { "error" } else { "warning" })
    }
}

/// Where a problem is: a file, and a sheet and a cell or else a line in it, as far as each is known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub file: Option<String>,
    pub sheet: Option<String>,
    pub cell: Option<Address>,
    /// The number of a line in the text of a mail or a text file, counted from 1.
    pub line: Option<usize>,
}

impl Place {
    pub fn file(file: impl fmt::Display) -> Self {
        Self { file: Some(file.to_string()), ..Self::default() }
    }

    /// Returns the place of a folder. An empty path is shown as ".", the current folder.
    pub fn folder(path: &Path) -> Self {
        Self::file(if path.as_os_str().is_empty() { Path::new(".") } else { path }.display())
    }

    pub fn line(file: impl fmt::Display, line: usize) -> Self {
        Self { line: Some(line), ..Self::file(file) }
    }

    /// Returns the place without the file, such as "Orders!B7" or "line 3".
    pub fn reference(&self) -> String {
        let line = self.line.map(|line| format!("line {line}"));
        let parts = [self.sheet.clone(), self.cell.map(|cell| cell.to_string()), line];
        parts.into_iter().flatten().collect::<Vec<_>>().join("!")
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_within = self.sheet.is_some() || self.line.is_some();
        let parts = [self.file.clone(), is_within.then(|| self.reference())];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

/// Who has to act on a problem that holds the month. The month waits until they do, or until `--anyway` is given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Awaits {
    Referee,
    /// The referee has typed something that can't do what they seem to mean. Unlike `Referee`, this doesn't stop
    /// `collect`, which plays nothing.
    Correction,
    Player(Name),
    /// Something has arrived that may hold orders, but the player who sent it is not known.
    UnknownSender,
}

/// An error or warning about a campaign or a file.
///
/// Its [`code`](Self::code) is stable from one release to the next; its wording is not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    pub(crate) severity: Severity,
    pub(crate) code: Code,
    pub(crate) place: Box<Place>,
    pub(crate) message: String,
    pub(crate) help: String,
    /// Who has to act, if the problem holds the month. Only the gate looks at this, and other commands just warn.
    pub(crate) awaits: Option<Awaits>,
    pub(crate) facts: Box<Facts>,
}

/// A problem is hashed by its line and its message alone, which tell nearly all problems apart.
impl std::hash::Hash for Problem {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        (self.place.line, &self.message).hash(hasher);
    }
}

/// What a problem's sentences are made from, so that no code need read those sentences.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// The message without any clause that [`Problem::append`] has added.
    pub cause: String,
    pub subject: Option<Box<str>>,
    pub suggestion: Option<Box<str>>,
    /// The other cells that have the same fault, and that have no problem of their own.
    pub other_places: Vec<Place>,
    /// Whether the subject may be a realm that the player who typed it has never met.
    pub may_be_a_stranger: bool,
    /// The number of errors that were found after this one, and are too many to list.
    pub unlisted: usize,
}

/// Every problem that was found, of which at least one is an error.
pub type Failure = Vec<Problem>;

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        vec![problem]
    }
}

impl Problem {
    /// Makes an error from a fault and the place where the fault was found.
    pub(crate) fn at(place: Place, Fault { code, subject, cause, cure, .. }: Fault) -> Self {
        let message = cause.clone();
        let help = cure.to_string();
        let facts = Box::new(Facts { cause, subject, suggestion: cure.suggestion, ..Facts::default() });
        Self { severity: Severity::Error, code, place: Box::new(place), message, help, awaits: None, facts }
    }

    pub(crate) fn error(code: Code, place: Place, cause: impl Into<String>, cure: impl Into<Cure>) -> Self {
        Self::at(place, Fault::new(code, cause, cure))
    }

    pub(crate) fn warning(code: Code, place: Place, cause: impl Into<String>, cure: impl Into<Cure>) -> Self {
        Self::error(code, place, cause, cure).into_warning()
    }

    /// Adds a clause to the message, such as what follows from the cause.
    pub(crate) fn append(&mut self, clause: &str) {
        self.message += clause;
    }

    pub(crate) fn with_cause(mut self, cause: String) -> Self {
        self.facts.cause.clone_from(&cause);
        Self { message: cause, ..self }
    }

    pub(crate) fn with_cure(mut self, cure: impl Into<Cure>) -> Self {
        let cure = cure.into();
        self.help = cure.to_string();
        self.facts.suggestion = cure.suggestion;
        self
    }

    pub(crate) fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub(crate) fn holding(self, awaits: Awaits) -> Self {
        Self { awaits: Some(awaits), ..self }
    }

    /// Returns whether the problem holds the month until the referee acts.
    pub(crate) fn awaits_referee(&self) -> bool {
        matches!(self.awaits, Some(Awaits::Referee | Awaits::Correction))
    }

    pub(crate) fn into_error(self) -> Self {
        Self { severity: Severity::Error, ..self }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Returns whether the problem is an error, which stops the month, or only a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Returns the code for this kind of problem, such as `unknown-hex`.
    pub fn code(&self) -> &'static str {
        self.code.word()
    }

    /// Returns the name of the file that the problem is in, if it is in one.
    pub fn file(&self) -> Option<&str> {
        self.place.file.as_deref()
    }

    /// Returns the name of the sheet that the problem is on, if it is on one.
    pub fn sheet(&self) -> Option<&str> {
        self.place.sheet.as_deref()
    }

    /// Returns the address of the cell that the problem is in, such as `B7`, if it is in one.
    pub fn cell(&self) -> Option<String> {
        self.place.cell.map(|cell| cell.to_string())
    }

    /// Returns the number of the line that the problem is on, if it is in the text of a mail or a text file.
    pub fn line(&self) -> Option<usize> {
        self.place.line
    }

    /// Returns the sentence that says what is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Returns the text that was typed, if the problem is about that text.
    pub fn subject(&self) -> Option<&str> {
        self.facts.subject.as_deref()
    }

    /// Returns what was probably meant in place of the [`subject`](Self::subject).
    pub fn suggestion(&self) -> Option<&str> {
        self.facts.suggestion.as_deref()
    }

    /// Returns the other cells that have the same fault, each written like `Units!B7`.
    pub fn other_cells(&self) -> Vec<String> {
        self.facts.other_places.iter().map(Place::reference).collect()
    }

    /// Returns advice on how to mend the problem, if there is any.
    pub fn help(&self) -> Option<&str> {
        Some(self.help.as_str()).filter(|help| !help.is_empty())
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let place = if self.place.file.is_some() { format!("{}: ", self.place) } else { String::new() };
        write!(f, "{}: {place}{}", self.severity, self.message)?;
        self.help().map_or(Ok(()), |help| write!(f, "\n  help: {help}"))
    }
}
