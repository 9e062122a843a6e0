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

/// Programs written against the first release may rest on these.
#[test]
fn the_library_s_types_can_still_cross_threads_and_panics() {
    fn holds<T: Clone + Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe>(value: T) -> T {
        value
    }
    let rules = holds(turnwright::Rules::load(turnwright::Content::open("pig").unwrap()).unwrap());
    let game = holds(turnwright::Game::new(&rules, turnwright::Setup::seeded(1)).unwrap());
    let digest = game.digest();
    assert_eq!(std::thread::spawn(move || game.digest()).join().unwrap(), digest);
}
