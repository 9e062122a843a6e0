//! `play`: one game in the terminal.

mod auto;
pub(super) mod board;
mod jsonl;
mod keeper;
mod moves;
mod pieces;
mod screen;
mod seat;
mod table;

use super::args::{DiceSource, Play};
use super::input::Lines;
use super::load;
use super::replay::{note_newer_rules, read_save, summary, with_rules_of, write_test};
use super::{Done, Failure, output};
use crate::bots::Bot;
use crate::files::{Problem, Problems};
use crate::flow::{Bookmark, Game, Refusal, Save, Setup};
use crate::hosting::{HUMAN, Seating, Table};
use crate::lab::Position;
use crate::state::{ChanceRequest, Viewer};
use keeper::Keeper;
use screen::Screen;

struct Session {
    /// Shared with the signal handler, so it is changed through [`keeper::change`].
    table: Table,
    screen: Screen,
    lines: Lines,
    keeper: Keeper,
    /// The seat whose secrets are on the screen.
    at_screen: Option<usize>,
    /// How much of its log each seat, and then the onlooker, has been shown.
    log_shown: Vec<Bookmark>,
    /// The table as it was last drawn.
    last_table: String,
    /// The seats whose questions with one answer are answered for them.
    on_auto: Vec<bool>,
    knows_of_auto: Vec<bool>,
    /// By seat, the key of Done while it picks several things.
    done_keys: Vec<Option<i64>>,
    /// A program, and not a person, takes the seats that have no bot.
    is_program: bool,
    /// The first time that a bot could not search. It may quote a private line, so it is told at the end.
    fallback: Option<String>,
}

pub(super) fn play(arguments: &Play, json: bool) -> Done {
    let Some(path) = &arguments.resume else { return sit_down(arguments, open(arguments)?, json) };
    let save = read_save(path)?;
    let played = resume(arguments, &save).and_then(|opening| sit_down(arguments, opening, json));
    played.map_err(|failure| match arguments.rules {
        None => note_newer_rules(failure, save.content(), &format!("play --resume {}", path.display())),
        Some(_) => failure,
    })
}

fn sit_down(arguments: &Play, Opening { mut game, names, position }: Opening, json: bool) -> Done {
    if arguments.trace {
        game = game.restarted(game.setup, |director| director.trace = true).map_err(Problems::from)?;
    }
    let named = if arguments.seats.is_empty() { &names } else { &arguments.seats };
    let named: Vec<String> = named.iter().map(|name| if name == "jsonl" { HUMAN } else { name }.to_owned()).collect();
    let seating = Seating::filled(game.rules(), &named).map_err(Failure::Usage)?;
    let again = crate::lab::replay_command(&game.rules().arguments(), game.setup.seed, seating.players());
    let again = format!("to see it again: {again}");
    let (players, is_watched) = (seating.players().len(), seating.humans().next().is_some() || game.setup.ask_chance);
    let mut table = Table::new(game, seating);
    table.allows_take_backs = arguments.take_backs;
    let (mut keeper, mut lines) = (Keeper::new(arguments, position), Lines::new());
    keeper.start(arguments, &table, is_watched, &mut lines)?;
    let screen = Screen::new(json || arguments.jsonl, is_watched && !arguments.jsonl);
    let mut session = Session {
        table,
        screen,
        lines,
        keeper,
        at_screen: None,
        log_shown: vec![Bookmark::default(); players + 1],
        last_table: String::new(),
        on_auto: vec![arguments.auto; players],
        knows_of_auto: vec![arguments.auto; players],
        done_keys: vec![None; players],
        is_program: arguments.jsonl,
        fallback: None,
    };
    if is_watched {
        session.keeper.guard_against_interrupt();
    }
    let played = session.run();
    session.keeper.finish(&session.table, is_watched)?;
    match played {
        Err(Failure::Content(problems)) if !is_watched && arguments.resume.is_none() => {
            return Err(problems.note(&again).into());
        }
        played => played?,
    }
    if let Some(path) = &arguments.write_test {
        write_test(path, session.game(), session.keeper.position.as_ref())?;
    }
    if arguments.jsonl {
        session.send_ending()?;
    } else if json {
        output::json(&summary(session.game()));
    }
    Ok(())
}

struct Opening {
    game: Game,
    /// Who sat where, if it is resumed.
    names: Vec<String>,
    /// The keys of the test that it starts from.
    position: Option<serde_json::Value>,
}

fn resume(arguments: &Play, save: &Save) -> Done<Opening> {
    let content = match &arguments.rules {
        Some(game) => with_rules_of(game, save.content())?,
        None => save.content().clone(),
    };
    let rules = load::load(load::with_bots(content, &arguments.seats)?)?;
    let replayed = save.replay_until(&rules, arguments.dice == DiceSource::Ask, usize::MAX);
    Ok(Opening { game: replayed.map_err(|failure| save.explain(failure))?, names: save.seats.clone(), position: None })
}

fn open(arguments: &Play) -> Done<Opening> {
    let ask_chance = arguments.dice == DiceSource::Ask;
    let mut content =
        load::with_bots(arguments.variant.content(arguments.game.as_deref().unwrap_or_default())?, &arguments.seats)?;
    content.players = content.players.or(Some(arguments.seats.len()).filter(|seats| *seats > 1));
    let (rules, setup) =
        (load::load(content.clone())?, Setup { ask_chance, ..Setup::seeded(arguments.variant.any_seed()) });
    let (game, position) = match arguments.start.position(content)? {
        Some(Position { game, keys, .. }) => (
            game.restarted(Setup { live: game.setup.live, ..setup }, |director| director.pause_at = None)
                .map_err(Problems::from)?,
            Some(keys),
        ),
        None => (
            Game::new(&rules, setup).map_err(|problems| {
                problems.note(&format!("to see it again: turnwright play {} --seed {}", rules.arguments(), setup.seed))
            })?,
            None,
        ),
    };
    Ok(Opening { game, names: Vec::new(), position })
}

impl Session {
    fn game(&self) -> &Game {
        self.table.game()
    }

    /// What each seat is called.
    fn names(&self) -> &[String] {
        self.game().rules.wording().called
    }

    fn has_people(&self) -> bool {
        self.table.seating.humans().next().is_some()
    }

    fn give(&mut self, input: impl FnOnce(&mut Game) -> Result<(), Refusal>) -> Result<(), Refusal> {
        keeper::change(&mut self.table, |table| table.play(input))
    }

    /// Returns at the end of the game, or when the people at the table leave.
    fn run(&mut self) -> Done {
        let players =
            self.names().iter().zip(self.table.seating.players()).map(|(name, who)| format!("{name} ({who})"));
        self.screen.heading(&format!("{}: {}", self.game().rules().name(), players.collect::<Vec<_>>().join(", ")));
        if self.has_people() {
            self.screen.faint("Answer with a choice's number. Type `help` for more, or `rules` to learn the game.");
        }
        while self.game().outcome().is_none() {
            let goes_on = match self.game().chance_request().cloned() {
                Some(request) => self.ask_referee(&request)?,
                None => self.next_answer()?,
            };
            if !goes_on {
                return Ok(());
            }
        }
        self.fallback.iter().for_each(|line| output::warn(line));
        if self.is_program {
            return Ok(());
        }
        let viewer = self.usual_viewer();
        self.catch_up(viewer);
        if self.has_people() {
            self.screen.line(&format!("\n{}", table::draw(self.game(), viewer, &self.screen)?));
            self.game().log(viewer).last().iter().for_each(|result| self.screen.heading(&result.text));
        }
        self.screen.faint(&format!("seed {}", self.game().setup.seed));
        Ok(())
    }

    /// A lone human's eyes; with several, or none, only what is public.
    fn usual_viewer(&self) -> Viewer {
        match self.table.seating.humans().collect::<Vec<_>>()[..] {
            [only] => Viewer::Seat(only),
            _ => Viewer::Spectator,
        }
    }

    /// Bots answer first, so that a person can still undo in a sealed step. Then whoever is at the screen stays on.
    fn next_answer(&mut self) -> Done<bool> {
        let people = self.game().prompts().iter().filter(|prompt| self.table.seating.is_human(prompt.seat));
        let asked = self.table.bots_question(None).or(people.min_by_key(|prompt| Some(prompt.seat) != self.at_screen));
        let seat = asked.ok_or_else(|| Problem::new("the game is not over, and nobody is asked anything"))?.seat;
        let Some(bot) = self.table.seating.bot(seat) else {
            return if self.is_program { self.ask_program(seat) } else { self.ask_person(seat) };
        };
        let bot = Bot::named(self.game().rules(), bot)?;
        let decision = bot.decide(self.game(), seat)?.expect("the seat has a prompt");
        if let Some(cause) = decision.fallback {
            let name = self.names()[seat].clone();
            self.fallback.get_or_insert(format!("{name} could not always search, as {cause}."));
        }
        self.answer(seat, &decision.choice).inspect_err(|_| self.catch_up(self.usual_viewer()))
    }

    fn answer(&mut self, seat: usize, choice: &str) -> Done<bool> {
        let answered = self.give(|game| game.answer(seat, choice)).map_err(|refusal| match refusal {
            Refusal::Failed(problems) => {
                Refusal::Failed(problems.note(&format!("it comes of {}'s answer `{choice}`", self.names()[seat])))
            }
            illegal => illegal,
        });
        self.after_input(answered)
    }

    /// An illegal answer is only reported; a failure of the rules ends the sitting, with the game as it was before.
    fn after_input(&mut self, outcome: Result<(), Refusal>) -> Done<bool> {
        match outcome {
            Ok(()) => {}
            Err(Refusal::Illegal(reason)) => self.screen.line(&format!("Not now: {reason}.")),
            Err(Refusal::Failed(problems)) => return Err(problems.into()),
        }
        Ok(true)
    }

    fn catch_up(&mut self, viewer: Viewer) {
        let reader = if let Viewer::Seat(seat) = viewer { seat } else { self.names().len() };
        for line in self.table.game().unread_log(viewer, &mut self.log_shown[reader]).iter().filter(|line| !line.detail)
        {
            if line.heading {
                self.screen.heading(&line.text)
            } else if line.moment {
                self.screen.line(&self.screen.bold(&output::hang("* ", &line.text)))
            } else {
                self.screen.line(&output::hang("  ", &line.text))
            }
        }
    }

    fn read(&mut self, prompt: &str) -> Done<Option<String>> {
        self.keeper.keep(&self.table, self.lines.has_line_waiting())?;
        Ok(self.lines.read(prompt))
    }

    fn ask_referee(&mut self, request: &ChanceRequest) -> Done<bool> {
        self.catch_up(self.usual_viewer());
        let names: Vec<&str> = request.outcomes.iter().map(|(name, _)| name.as_str()).collect();
        let view = self.game().view(Viewer::Referee)?;
        let label = |name: &str| {
            let panel =
                view.seats.iter().chain(view.pieces.iter().map(|piece| &piece.panel)).find(|panel| panel.id == name);
            let card = self.table.game().rules.game.cards.kinds.get(name).map(|card| &card.name);
            panel.map(|panel| &panel.label).or(card).map_or(name, String::as_str).to_owned()
        };
        let question = match names[..] {
            _ if request.is_die && request.label.ends_with('}') => {
                format!("Roll a {}: one of {}. Several dice can go on one line.", request.label, names.join(", "))
            }
            [first, .., last] if request.is_die => {
                format!("Roll a {}: {first} to {last}. Several dice can go on one line.", request.label)
            }
            _ => format!(
                "Draw for {}: {}",
                request.label,
                names
                    .iter()
                    .zip(1..)
                    .map(|(name, number)| format!("{number}) {}", label(name)))
                    .collect::<Vec<_>>()
                    .join("  ")
            ),
        };
        self.screen.line(&output::hang("", &question));
        let Some(line) = self.read("referee> ")?.filter(|line| line != "quit") else { return Ok(false) };
        for word in line.split([' ', ',']).filter(|word| !word.is_empty()) {
            let numbered = word
                .parse::<usize>()
                .ok()
                .and_then(|number| names.get(number.checked_sub(1)?))
                .filter(|_| !request.is_die && !names.contains(&word));
            let supplied = self.give(|game| game.supply(numbered.unwrap_or(&word)));
            let is_refused = supplied.is_err();
            self.after_input(supplied)?;
            if is_refused || !request.is_die {
                break;
            }
        }
        Ok(true)
    }
}
