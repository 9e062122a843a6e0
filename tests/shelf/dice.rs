use serde_json::json;
use turnwright::{Bot, Study, Viewer};

use super::{error_of, game, passes, playing};
use crate::support::{choices, load, small_game, start};

const HARVEST: &str = "[dice.harvest]\ncount = 3\nfaces = ['wood', 'wood', 'stone', 'storm']";
const GATHER: &str = r#"fn play_it() {
    roll_dice(game.harvest);
    for again in 0..2 { choose_kept(seats[0], "Keep?", game.harvest); roll_again(game.harvest); }
    end_game(seats.filter(|seat| count(game.harvest, "face", "wood") == 3), "done");
}"#;

#[test]
fn kept_dice_stay_and_can_be_let_go() {
    passes(
        &playing(1, HARVEST, GATHER),
        "dice = ['wood', 'storm', 'wood', 'stone', 'wood', 'wood']\nsteps = [\n\
           { choices = ['keep:wood', 'keep:storm', 'keep-all', 'pass'] },\n\
           { seat0 = ['keep:storm', 'keep:wood', 'pass'] },\n\
           { choices = ['release:wood', 'release:storm', 'keep:stone', 'pass'], log_has = ['stone, beside the kept wood, storm'] },\n\
           { seat0 = 'release:storm', not_offered = ['keep:storm'] },\n\
           { seat0 = 'pass' },\n]\nwinners = [0]",
    );
}

#[test]
fn all_can_be_kept_at_once() {
    passes(
        &playing(1, HARVEST, GATHER),
        "dice = ['wood', 'wood', 'wood']\nsteps = [{ seat0 = ['keep-all', 'pass'] }]\nwinners = [0]",
    );
}

#[test]
fn a_face_comes_up_as_often_as_it_is_on_the_die() {
    let script = r#"fn play_it() { roll_dice(game.harvest); end_game(seats.filter(|seat| count(game.harvest, "face", "wood") == 3), "done"); }"#;
    assert_eq!(playing(1, HARVEST, script).run("tree g --json").ok().json()["win_probability"], json!([0.125]));
}

#[test]
fn numbered_dice_add_up_and_only_dice_roll() {
    let desk = game("[dice.odd]\ncount = 2\nfaces = [3, 3]\nper = 'seat'\n[pieces.pawn]");
    assert_eq!(
        desk.result_of(r#"roll_dice(seat1.odd); [total(seat1.odd, "face"), seat1.odd]"#),
        json!([6, ["seat1.odd", "seat1.odd2"]])
    );
    assert!(error_of(&desk, r#"roll_dice(create("pawn"))"#).contains("a pawn is not a die"));
    assert!(error_of(&desk, "let die = seat0.odd[0]; die.face = 4").contains("must be at most 3"));
}

const CUP: &str = "[dice.cup]\ncount = 2\nfaces = ['sun', 'moon']\nper = 'seat'\nseen_by = 'owner'\n[phases.game]\nsteps = [{ run = 'hide' }, { run = 'guess' }]";

fn guessing(whose: usize) -> turnwright::Content {
    let script = format!(
        r#"fn hide() {{ for seat in seats {{ roll_dice(seat.cup); }} choose_kept(seats[1], "Keep?", seats[1].cup); roll_again(seats[1].cup); }}
        fn guess() {{
            let guess = choose(seats[0], "Which face?", ["sun", "moon"]);
            end_game(if guess == seats[{whose}].cup[0].face {{ seats[0] }} else {{ seats[1] }}, "guessed");
        }}"#
    );
    small_game(CUP, &script)
}

#[test]
fn others_see_how_many_secret_dice_there_are_and_nothing_more() {
    let met = |seed, kept: usize| {
        let mut game = start(guessing(1), seed);
        for _ in 0..kept {
            let name = choices(&game, 1)[0].to_owned();
            game.answer(1, &name).unwrap();
        }
        game.answer(1, "pass").unwrap();
        (game.view(Viewer::Spectator).unwrap(), game.log(Viewer::Spectator))
    };
    let (view, log) = met(1, 0);
    assert_eq!(view.pieces.iter().filter(|die| die.is_die && die.symbol.is_empty()).count(), 4);
    assert_eq!(log[0].text, "Red rolls something in secret");
    assert_eq!((view, log), met(2, 2));
}

#[test]
fn the_search_knows_its_own_dice_and_not_the_rivals() {
    let rate = |whose| {
        let rules = load(guessing(whose));
        let report = Study::new(&rules, 80).bots(vec![Bot::named(&rules, "search:16").unwrap()]).run().unwrap();
        assert_eq!(report.fallbacks, 0);
        report.seats[0].win_rate
    };
    assert_eq!(rate(0), 1.0);
    assert!(rate(1) < 0.7);
}

const LIARS: &str = "[dice.cup]\ncount = 4\nfaces = ['one', 2, 3, 4, 5, 6]\nper = 'seat'\nseen_by = 'owner'";
const BLUFF: &str = r#"fn play_it() {
    while seats.all(|seat| seat.cup.len() > 1) {
        for seat in seats { roll_dice(seat.cup); }
        let is_bid = confirm(seats[0], "Are there two 3s?");
        reveal(game_dice());
        destroy(seats[if is_bid == (count(game_dice(), "face", 3) >= 2) { 1 } else { 0 }].cup[0]);
        confirm(seats[1], "Go on?");
    }
    end_game(seats.filter(|seat| seat.cup.len() > 1), "has dice left");
}
fn game_dice() { pieces("cup") }"#;

#[test]
fn secret_dice_are_shown_until_they_are_rolled_again() {
    passes(
        &playing(2, LIARS, BLUFF),
        "dice = [3, 2, 2, 2, 'one', 3, 5, 6, '...']\nsteps = [\n\
           { sees = ['seat0.cup'], cannot_see = ['seat1.cup'], seat0 = 'yes' },\n\
           { seat = 0, sees = ['seat1.cup'], log_has = ['Blue shows one, 3, 5, 6', 'is taken away'] },\n\
           { expect = { 'seat1.cup' = [3, 5, 6], 'seat1.cup[0].face_up' = true }, seat1 = 'yes' },\n\
           { seat = 0, cannot_see = ['seat1.cup'], expect = { 'sees(seat0, seat1.cup[0])' = false } },\n]",
    );
}

#[test]
fn dice_that_were_shown_trouble_neither_the_search_nor_the_fuzzer() {
    let desk = playing(2, LIARS, BLUFF);
    assert_eq!(desk.run("sim g --games 6 --bots search:8 --json").ok().json()["fallbacks"], 0);
    assert_eq!(desk.run("fuzz g --games 30 --json").json()["failures"], json!([]));
}

#[test]
fn a_test_gives_dice_their_faces() {
    passes(
        &playing(2, LIARS, r#"fn play_it() { confirm(seats[0], "Seen?"); }"#),
        "given = { 'seat1.cup' = ['one', 4] }\nexpect = { 'seat1.cup' = ['one', 4], 'seat1.cup[1].face + 1' = 5 }",
    );
}
