//! Every command, the menu and the library, in games of three sizes and two ages: `cargo bench -- commands`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Instant, SystemTime};

use hexreeve::Campaign;

use crate::measure::{self, median, medians};
use crate::servers::{PASSWORD, Servers};
use crate::{HEXREEVE, Outcome, command};

const PLAYERS: [usize; 3] = [5, 50, 200];
const YEARS: [usize; 2] = [1, 10];
const ROUNDS: usize = 3;

/// The commands that are timed. None changes the campaign's own folder, which is `game`.
const COMMANDS: [&str; 16] = [
    "check game",
    "status game",
    "run game",
    "fetch game",
    "reply game",
    "send game --yes",
    "collect game --anyway --out out",
    "turn game --anyway --out out",
    "players game --out out",
    "join game --player Newcomer --replaces Player1 --anyway --out out",
    "leave game --player Player2 --anyway --out out",
    "rename game Player2 Renamed --anyway --out out",
    "convert game out/copy.xlsx",
    "redo game --dry-run",
    "forecast game --runs 100 --out out",
    "book game --out out",
];

/// The name of each piece of work, with its seconds.
type Timings = Vec<(String, f64)>;

/// A game by mail, with its own mail servers.
struct Game {
    folder: PathBuf,
    servers: Servers,
    players: usize,
}

impl Game {
    fn new(folder: PathBuf, players: usize) -> Outcome<Self> {
        fs::create_dir(&folder)?;
        let game = Self { folder, servers: Servers::start("starttls"), players };
        let seats: String =
            (1..=players).map(|it| format!(" --player Player{it} --email player{it}@example.org")).collect();
        let options = "--referee referee@example.org --start 1301-01 --out game";
        game.run(&format!("new Thornwick{seats} --seed thornwick-of-{players}-players {options}"))?;
        let Servers { send, fetch, .. } = &game.servers;
        let edit = format!("setting('Send server', '{send}'); setting('Fetch server', '{fetch}')");
        game.edit("thornwick-1301-01", &edit)?;
        Ok(game)
    }

    /// Runs Python statements on a month's workbook, and saves it.
    fn edit(&self, stem: &str, statements: &str) -> Outcome<()> {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/binary/support/edit.py");
        measure::run(
            &mut command("python3", [script, &format!("game/{stem}.xlsx"), statements]),
            &self.folder,
        )?;
        Ok(())
    }

    fn hexreeve(&self, arguments: &str) -> Command {
        let mut hexreeve = command(HEXREEVE, []);
        hexreeve.args(arguments.split(' '));
        hexreeve.env("HEXREEVE_PASSWORD", PASSWORD).env("SSL_CERT_FILE", self.servers.path("ca.pem"));
        hexreeve
    }

    fn run(&self, arguments: &str) -> Outcome<f64> {
        Ok(measure::run(&mut self.hexreeve(arguments), &self.folder)?.seconds)
    }

    /// Plays a year, and deletes the players' files of all but its last month, which would fill the disk.
    fn play_year(&self, year: usize) -> Outcome<()> {
        self.run("turn game --anyway --months 12")?;
        for month in 1..=12 {
            fs::remove_dir_all(self.folder.join(format!("game/thornwick-{}-{month:02}", 1300 + year))).ok();
        }
        Ok(())
    }

    /// Sends the reports, has one player in five answer in words, and sends those their receipts.
    fn open_month(&self, stem: &str) -> Outcome<Timings> {
        let sending = self.run("send game --yes")?;
        for player in (1..=self.players).step_by(5) {
            let report =
                fs::read_to_string(self.folder.join(format!("game/{stem}/{stem}-player{player}.txt")))?;
            let subject = report.lines().next().unwrap_or_default();
            let mail = format!("From: player{player}@example.org\r\n{subject}\r\n\r\nInvest 1\r\nDone\r\n");
            self.servers.receive(mail.as_bytes(), SystemTime::now());
        }
        let answering = self.run("run game")?;
        Ok(vec![("`send`, with every report".into(), sending), ("`run`, with new replies".into(), answering)])
    }

    fn time_all(&self, year: usize) -> Outcome<Timings> {
        let stem = format!("thornwick-{}-01", 1301 + year);
        let mut timings = self.open_month(&stem)?;
        let mut time = |name: &str, command: Command| -> Outcome<()> {
            let [cost] = medians([command], &self.folder, ROUNDS)?;
            timings.push((name.into(), cost.seconds));
            Ok(())
        };
        for arguments in COMMANDS {
            time(
                &format!("`{}`", arguments.split(' ').next().unwrap_or_default()),
                self.hexreeve(arguments),
            )?;
        }
        let verify = format!("verify game/thornwick-{}-12.xlsx game/{stem}.xlsx", 1300 + year);
        time("`verify`", self.hexreeve(&verify))?;
        let menu = format!("echo q | script -qec \"'{HEXREEVE}' game\" /dev/null");
        let mut menu = command("sh", ["-c", &menu]);
        menu.env("XDG_CONFIG_HOME", &self.folder);
        time("The menu, opened and left", menu)?;
        let bytes = fs::read(self.folder.join(format!("game/{stem}.xlsx")))?;
        self.edit(&stem, "pass")?;
        for verb in ["check", "status", "run"] {
            time(
                &format!("`{verb}`, once the workbook has been saved"),
                self.hexreeve(&format!("{verb} game")),
            )?;
        }
        let seconds = (0..ROUNDS).map(|_| library_month(&bytes)).collect::<Outcome<_>>()?;
        timings.push(("The library, a month with every file".into(), median(seconds)));
        Ok(timings)
    }
}

fn library_month(bytes: &[u8]) -> Outcome<f64> {
    let start = Instant::now();
    let next = Campaign::from_bytes("month.xlsx", bytes)?.resolve_anyway()?;
    next.workbook()?;
    next.packets()?;
    Ok(start.elapsed().as_secs_f64())
}

pub fn print(folder: &Path) -> Outcome<()> {
    let mut columns: Vec<(String, Timings)> = Vec::new();
    for players in PLAYERS {
        let game = Game::new(folder.join(format!("players{players}")), players)?;
        for year in 1..=YEARS[1] {
            game.play_year(year)?;
            if YEARS.contains(&year) {
                columns.push((format!("{players} players, {} months", 12 * year), game.time_all(year)?));
            }
        }
        fs::remove_dir_all(&game.folder)?;
    }
    let headers: String = columns.iter().map(|(header, _)| format!(" {header} |")).collect();
    println!("\n| Milliseconds |{headers}\n|---|{}", "--:|".repeat(columns.len()));
    for (row, (work, _)) in columns[0].1.iter().enumerate() {
        let cells: String =
            columns.iter().map(|(_, times)| format!(" {:.0} |", times[row].1 * 1e3)).collect();
        println!("| {work} |{cells}");
    }
    Ok(())
}
