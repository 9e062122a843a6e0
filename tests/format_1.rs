//! Files of format 1, frozen. Every later release must open them unchanged: never regenerate these fixtures or figures.

use crate::support::Desk;

#[test]
fn saves_open_at_the_same_point_and_play_on() {
    let desk = Desk::new();
    desk.copy_fixture("format-1");
    for (game, digest) in [
        ("athletes", "61a365424da8d6b7"),
        ("arena-maximus", "93e27396eb63b08e"),
        ("chimera", "e7961797f10ab6f1"),
        ("circus-maximus", "586e7e2146c08081"),
    ] {
        let replay = desk.run(&format!("replay {game}.json --json")).ok().json();
        assert_eq!((replay["digest"].as_str(), replay["finished"].as_bool()), (Some(digest), Some(false)), "{game}");
        assert_eq!(
            desk.run(&format!("play --resume {game}.json --seats scripted --json")).ok().json()["finished"],
            true,
            "{game}"
        );
    }
}

#[test]
fn a_game_and_its_mod_play_as_they_did() {
    let desk = Desk::new();
    desk.copy_fixture("format-1");
    assert_eq!(desk.run("test game --mod mod --json").ok().json()["passed"], 19);
    assert_eq!(desk.run("sim game --mod mod --games 20 --json").ok().json()["digest"], "410eda9c1e1ef2d6");
}

#[test]
fn a_save_keeps_the_readings_that_it_was_played_with() {
    let desk = Desk::new();
    desk.copy_fixture("first-release");
    assert_eq!(desk.run("replay readings.json --json").ok().json()["digest"], "30fad092f3aecac0");
    desk.typing("play --resume readings.json --jsonl", "{\"choice\": \"yes\"}\n").ok();
    let ending = desk.run("replay readings.json --json").ok().json();
    assert_eq!(ending["reason"], "beryl, chalk, 5 and b1; Amber, Beryl, Flint, Garnet and Jade");
    assert_eq!(ending["digest"], "a5527e871f339df7");
    // The same files in a folder get the right readings, and the save still has its own under them.
    let save: serde_json::Value = serde_json::from_str(&desk.read("readings.json")).unwrap();
    for (path, text) in save["content"]["game"]["files"].as_object().unwrap() {
        desk.write(&format!("readings/{path}"), text.as_str().unwrap());
    }
    assert!(desk.run("play readings --seats random").stderr.contains("`vault` may not hold Flint"));
    assert_eq!(desk.run("replay readings.json --rules readings --json").ok().json()["digest"], ending["digest"]);
}

#[test]
fn a_save_keeps_its_readings_of_sheets_dice_charts_and_effects() {
    let desk = Desk::new();
    desk.copy_fixture("first-release");
    desk.typing("play --resume sheets.json --jsonl", "{\"choice\": \"yes\"}\n").ok();
    let ending = desk.run("replay sheets.json --json").ok().json();
    assert_eq!([&ending["reason"], &ending["digest"]], ["[Moth, Total]; false; 1; sun; 6 and 30", "36ed460d31f01301"]);
    let save: serde_json::Value = serde_json::from_str(&desk.read("sheets.json")).unwrap();
    for (path, text) in save["content"]["game"]["files"].as_object().unwrap() {
        desk.write(&format!("sheets/{path}"), text.as_str().unwrap());
    }
    let ending = desk.run("play sheets --seats random --seed 4 --json").ok().json();
    assert_eq!(ending["reason"], "[Night Moth, Night Moth]; true; 0; comet; 13 and 24");
}

#[test]
fn a_games_own_names_hide_later_built_ins() {
    let desk = Desk::new();
    desk.copy_fixture("first-release");
    assert_eq!(desk.run("check own-names --json").ok().json()["problems"], serde_json::json!([]));
    assert_eq!(desk.run("test own-names --json").ok().json()["passed"], 1);
}

#[test]
fn a_save_whose_open_step_listed_a_seat_twice_still_replays() {
    let desk = Desk::new();
    desk.copy_fixture("first-release");
    let ending = desk.run("replay repeated-seats.json --json").ok().json();
    assert_eq!((&ending["finished"], &ending["digest"]), (&true.into(), &"fe32e729e7de139d".into()));
}
