//! A program that uses every public item of the first release, with its types spelt out. It names nothing newer, so it
//! builds against that release too. Never change it to suit the library.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};

use serde::Serialize;
use serde::de::DeserializeOwned;
use turnwright::dice::{Dice, DiceError, Odds, Roll, RolledDie, fraction, percent};
use turnwright::{
    Bot, CardReport, CardView, ChanceRequest, Choice, Content, Coverage, Forbidden, Game, Input, LogLine, Mean,
    Metered, Mishap, Outcome, Panel, PieceView, Problem, Problems, Prompt, Rate, Refusal, Report, Risk, Rules, Save,
    Setup, Severity, Study, Subject, ValueView, View, Viewer, ZoneView, built_in_games,
};

const TOML: &str = r#"
    game = { id = "duel", name = "Duel", players = 2, card_zone = "deck" }
    options.goal = { default = 20 }
    values.seat.points = 0
    zones.deck.seen_by = "all"
    cards.ace.text = "High."
    phases.game = { repeat = true, steps = [{ kind = "in-turn", run = "throw_dice" }] }"#;
const RHAI: &str = r#"fn throw_dice(seat) {
    seat.points += roll(choose(seat, "Which dice?", ["1d12", "2d6"]));
    if seat.points >= options.goal { end_game(seat, "first to the goal"); }
}"#;

fn duel() -> Content {
    Content::from_files("duel", [("game.toml", TOML), ("scripts/rules.rhai", RHAI)])
}

/// Compiles only while each field is public, and of this type.
macro_rules! fields {
    ($($holder:ty { $($field:ident: $type:ty),* })*) => {$(
        let _ = |holder: &$holder| { $(let _: &$type = &holder.$field;)* };
    )*};
}

/// Compiles only while each type has these traits.
macro_rules! traits {
    ($($($type:ty),+ => [$($bounds:tt)+])*) => {$({
        fn holds<T: $($bounds)+>() {}
        $(holds::<$type>();)+
    })*};
}

type Texts = Vec<String>;
type Named<T> = indexmap::IndexMap<String, T>;

const _: fn() = || {
    fields! {
        Problem { severity: Severity, file: String, line: usize, column: usize, cell: Option<String>, message: String,
            hint: Option<String>, notes: Texts }
        DiceError { message: String, span: std::ops::Range<usize> }
        Roll { total: i64, dice: Vec<RolledDie> }
        RolledDie { value: i64, kept: bool }
        Setup { seed: u64, live: bool, ask_chance: bool }
        Save { seats: Texts }
        View { phases: Texts, waiting_for: Vec<usize>, ready: Vec<usize>, table: Panel, seats: Vec<Panel>,
            cells: Vec<Panel>, pieces: Vec<PieceView>, outcome: Option<Outcome> }
        Panel { id: String, label: String, values: Vec<ValueView>, zones: Vec<ZoneView>, lasting: Texts }
        ValueView { name: String, label: String, value: serde_json::Value, parts: Texts }
        ZoneView { name: String, label: String, pile: bool, cards: Vec<CardView> }
        CardView { id: Option<String>, name: String, summary: String, text: String, back: String, face_up: bool,
            values: Vec<ValueView> }
        PieceView { kind: String, owner: Option<usize>, cell: Option<String>, symbol: String, panel: Panel }
        LogLine { text: String, heading: bool, detail: bool, dice: Vec<i64> }
        Subject { game: String, content: String, seats: Texts, bots: Texts, mods: Texts,
            options: Named<serde_json::Value>, stand_ins: Texts, arguments: String }
        Mishap { game: u64, seed: u64, seats: Texts, message: String, command: String }
        CardReport { id: String, name: String, drawn: u64, played: u64, with: Rate, without: Rate }
        Coverage { cards_never_played: Texts, effects_never_fired: Texts, rows_never_hit: Texts }
        Report { games: u64, finished: u64, capped: u64, failed: u64, draws: u64, decisions: u64, fallbacks: u64,
            seconds: f64, seed: u64, digest: String, seats: Vec<Rate>, bots: Named<Rate>,
            differences: Named<Named<Rate>>, endings: Named<u64>, measures: Named<Mean>, cards: Vec<CardReport>,
            coverage: Coverage, failures: Vec<Mishap>, capped_games: Vec<Mishap>, subject: Subject }
        Rate { wins: u64, games: u64, win_rate: f64, interval: [f64; 2] }
        Mean { count: u64, mean: f64, interval: [f64; 2] }
        Prompt { seat: usize, number: u32, text: String, topic: String, choices: Vec<Choice>, forbidden: Vec<Forbidden>,
            can_withdraw: bool }
        Choice { name: String, label: String, about: String, warning: Option<String>, risks: Vec<Risk>,
            card: Option<(String, usize)>, cell: Option<String>, holder: Option<String> }
        Risk { what: String, chance: String, percent: String }
        Forbidden { name: String, label: String, reason: String }
        ChanceRequest { label: String, is_die: bool, outcomes: Vec<(String, usize)> }
        Outcome { winners: Vec<usize>, reason: String, capped: bool }
    }
    traits! {
        Problem, Severity, View, Panel, ValueView, ZoneView, CardView, PieceView, LogLine, CardReport, Coverage, Report,
            Rate, Mean, Prompt, Choice, Risk, Forbidden, ChanceRequest, Outcome
            => [Debug + Clone + PartialEq + Serialize + Send + Sync]
        Content, Save, Subject, Mishap, Input => [Debug + Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync]
        Problems, Refusal, DiceError => [Error + Clone + PartialEq + Send + Sync]
        Rules, Game => [Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe]
        Study, Bot, Dice, Odds, Roll => [Debug + Clone + Send + Sync]
        Severity, Setup, Viewer, RolledDie, Rate, Mean => [Debug + Copy + PartialEq]
        Bot, Severity, Setup, Viewer, Input, DiceError, Roll, RolledDie => [Eq]
        Setup, CardView, Choice, Rate => [Default]
        Bot, Problem, Dice, RolledDie, Input => [Display]
        Problems => [From<Problem> + From<Vec<Problem>>]
        Metered<std::alloc::System> => [Debug + std::alloc::GlobalAlloc]
    }
    let _ = Metered(std::alloc::System).0;
    let _: fn() -> std::process::ExitCode = turnwright::run_command_line;
};

#[test]
fn it_plays_looks_saves_and_resumes() -> Result<(), Box<dyn Error>> {
    let rules: Rules = Rules::load(duel().players(2).set("goal", "30"))?;
    let about: (&str, &str, &[String], &[Problem]) = (rules.id(), rules.name(), rules.seat_names(), rules.warnings());
    assert_eq!(about, ("duel", "Duel", &["Red".to_owned(), "Blue".to_owned()][..], &[][..]));
    let mut game: Game = Game::new(&rules, Setup::seeded(7))?;
    assert!(matches!(game.answer(0, "3d6"), Err(Refusal::Illegal(words)) if words.contains("3d6")));
    while let Some(prompt) = game.prompts().first().cloned() {
        assert_eq!(game.prompt(prompt.seat), Some(&prompt));
        game.answer_numbered(prompt.seat, prompt.number, &prompt.choices[1].name)?;
    }
    let (outcome, scores): (&Outcome, Vec<i64>) = (game.outcome().unwrap(), game.scores()?);
    let view: View = game.view(Viewer::Spectator)?;
    assert_eq!((&outcome.winners[..], scores, game.digest()), (&[0][..], vec![1, -1], "af0523d6abd1478e".to_owned()));
    assert_eq!(view.table.zones[0].cards[0].text, "High.");
    assert!(game.log(Viewer::Referee).last().unwrap().text.ends_with("wins: first to the goal"));
    assert!(matches!(&game.inputs()[0], Input::Answer { seat: 0, answer } if answer == "2d6"));
    assert!(matches!(&game.inputs()[1], Input::Chance { chance, outcome: _ } if chance == "d6"));

    let save: Save = Save::from_json("a save", &game.save().to_json())?;
    assert_eq!(save.resume()?.digest(), game.digest());
    assert_eq!(save.replay(&Rules::load(save.content().clone())?)?.rules().id(), "duel");
    Ok(())
}

#[test]
fn it_referees_and_is_refused() -> Result<(), Box<dyn Error>> {
    let mut setup = Setup::seeded(1);
    setup.ask_chance = true;
    let mut game = Game::new(&Rules::load(duel())?, setup)?;
    game.answer(0, "1d12")?;
    assert_eq!(game.chance_request().map(|request| request.outcomes.len()), Some(12));
    game.supply("11")?;
    assert_eq!(game.view(Viewer::Seat(1))?.seats[0].values[0].value, 11);
    let timer: Option<(&str, u32)> = game.timer();
    assert!(timer.is_none() && !game.can_undo(0));
    let refusals: [Result<(), Refusal>; 3] = [game.undo(0), game.withdraw(1), game.expire_timer()];
    assert!(refusals.iter().all(|refusal| refusal.is_err() && !matches!(refusal, Err(Refusal::Failed(_)))));
    assert!(!game.inputs().iter().any(|input| matches!(input, Input::Timer { timer: _ })));

    let problems: Problems = Rules::load(duel().set("gaol", "1")).unwrap_err();
    let problem: &Problem = problems.iter().next().unwrap();
    assert!(problem.severity == Severity::Error && problem.severity != Severity::Warning);
    assert_eq!(problem.hint.as_deref(), Some("did you mean `goal`?"));
    Ok(())
}

#[test]
fn it_has_bots_play() -> Result<(), Box<dyn Error>> {
    let games: Vec<&'static str> = built_in_games();
    assert!(games.contains(&"athletes"));
    let rules = Rules::load(Content::open("athletes")?.with_mod("home-crowd")?)?;
    assert_eq!(Bot::usual(&rules), Bot::named(&rules, "scripted")?);
    let rules = Rules::load(duel())?;
    let choice: Option<String> = Bot::random().choose(&Game::new(&rules, Setup::default())?, 0)?;
    assert!(matches!(choice.as_deref(), Some("1d12" | "2d6")));
    let report: Report = Study::new(&rules, 20).bots(vec![Bot::random()]).seed(1).run()?;
    assert_eq!((report.finished, report.digest.as_str()), (20, "4672121f6c4490e6"));
    Ok(())
}

#[test]
fn it_rolls_dice() -> Result<(), DiceError> {
    let dice: Dice = "2d6 + bonus".parse()?;
    let (names, odds): (&[String], Odds) = (dice.names(), dice.odds(&|_| Some(1))?);
    assert_eq!((&*names[0], fraction(&odds.mean())), ("bonus", "8/1".to_owned()));
    assert_eq!((odds.outcomes().count(), percent(&odds.chance(|total| total == 8))), (11, "17%".to_owned()));
    let roll: Roll = dice.roll::<DiceError>(&|_| Some(1), &mut |_, highest| Ok(highest))?;
    assert_eq!((roll.total, roll.dice[0].value), (13, 6));
    Ok(())
}
