use turnwright::{Bot, Content, Study, Viewer};

use super::playing;
use crate::support::{load, small_game, start};

const SEAS: &str = "
[boards.sea]
per = 'seat'
seen_by = 'owner'
grid = { rows = 1, columns = 4 }
[values.cell]
mined = false
shot = { start = false, seen_by = 'all' }
[pieces.ship]
[pieces.peg]
seen_by = 'all'
";

/// Red has three shots at Blue's ship, and none is wasted on a cell twice unless Red chooses.
const SHOOT: &str = r#"fn hide() {
    let cell = choose(seats[1], "Hide where?", seats[1].sea);
    place(create("ship", seats[1]), cell);
    cell.mined = true;
}
fn shoot() {
    let cell = choose(seats[0], "Shoot where?", seats[1].sea);
    cell.shot = true;
    let hit = having(cell.pieces, "id", "ship");
    if !hit.is_empty() { reveal(hit); end_game(seats[0], "hit"); }
    place(create("peg"), cell);
}"#;

fn shooting() -> Content {
    let phases = "[phases]\ngame.steps = [{ run = 'hide' }, { phase = 'shot' }, { run = 'end_game(seats[1], \"missed\")' }]\n\
        shot = { times = 3, steps = [{ run = 'shoot' }] }";
    small_game(&format!("{SEAS}{phases}"), SHOOT)
}

#[test]
fn what_is_on_a_secret_board_leaves_no_trace() {
    let met = |hidden_at: &str, viewer| {
        let mut game = start(shooting(), 0);
        game.answer(1, &format!("seat1.sea.{hidden_at}")).unwrap();
        game.answer(0, "seat1.sea.d1").unwrap();
        (game.view(viewer).unwrap(), game.log(viewer), game.can_undo(0))
    };
    assert_eq!(met("a1", Viewer::Seat(0)), met("b1", Viewer::Seat(0)));
    assert_ne!(met("a1", Viewer::Seat(1)), met("b1", Viewer::Seat(1)));
    let (view, log, can_undo) = met("a1", Viewer::Seat(0));
    assert_eq!((view.pieces.len(), log.last().unwrap().text.as_str(), can_undo), (1, "peg → Blue's sea d1", false));
}

#[test]
fn the_search_does_not_shoot_twice_at_a_cell_and_cannot_see_the_ship() {
    let rules = load(shooting());
    let report = Study::new(&rules, 150).bots(vec![Bot::named(&rules, "search:60").unwrap()]).run().unwrap();
    assert_eq!(report.fallbacks, 0);
    // Three different shots hit 75% of the time, and three at random 58%.
    assert!((0.65..0.87).contains(&report.seats[0].win_rate), "{:?}", report.seats[0]);
}

#[test]
fn a_piece_that_is_lifted_or_sunk_stays_secret() {
    let script = r#"fn play_it() {
        let ship = create("ship", seats[1]);
        place(ship, seats[1].sea[0]);
        lift(ship);
        confirm(seats[0], `${ship}?`);
        destroy(ship);
        confirm(seats[0], "Seen?");
    }"#;
    let mut game = start(small_game(&format!("{SEAS}[phases.game]\nsteps = [{{ run = 'play_it' }}]"), script), 0);
    assert_eq!(game.prompt(0).unwrap().text, "a hidden piece?");
    game.answer(0, "yes").unwrap();
    assert_eq!(game.log(Viewer::Spectator), []);
}

#[test]
fn those_who_lose_sight_of_a_piece_are_told_so() {
    let script = r#"fn play_it() { let ship = create("ship", seats[1]); place(ship, game.port[0]); place(ship, seats[1].sea[2]); confirm(seats[0], "Seen?"); }"#;
    let toml = format!(
        "{SEAS}[boards.port]\ngrid = {{ rows = 1, columns = 1 }}\n[phases.game]\nsteps = [{{ run = 'play_it' }}]"
    );
    let log: Vec<String> =
        start(small_game(&toml, script), 0).log(Viewer::Seat(0)).into_iter().map(|line| line.text).collect();
    assert_eq!(log, ["Blue's ship → port a1", "the piece in port a1 goes out of sight"]);
}

#[test]
fn fuzz_finds_a_question_that_gives_a_secret_board_away() {
    let leak = r#"fn play_it() { hide(); choose(seats[0], "Where?", seats[1].sea.filter(|cell| cell.is_empty)); end_game([], "done"); }"#;
    let output = playing(2, SEAS, &format!("{SHOOT}\n{leak}")).run("fuzz g --games 10");
    assert!(output.code == 1 && output.stdout.contains("a leak"), "{}", output.stdout);
}
