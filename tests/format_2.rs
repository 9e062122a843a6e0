//! Files of the second release, frozen: saves of format 2, a learnt bot, the parts of a study, and games and a mod with
//! that release's keys. Every later release must open them unchanged: never regenerate these fixtures or figures.

use crate::support::Desk;

fn frozen() -> Desk {
    let desk = Desk::new();
    desk.copy_fixture("format-2");
    desk
}

#[test]
fn saves_open_at_the_same_point_and_play_on() {
    let desk = frozen();
    for (game, digest) in [
        ("bridgehead", "4f953e4b5f19abb3"),
        ("chimera", "6ede20889c021666"),
        ("hedgerows", "3708df9e45b7c0ae"),
        ("market-town", "1ad3a67d5859715d"),
        ("whist", "5419244d85d37f6f"),
    ] {
        let replay = desk.run(&format!("replay {game}.json --json")).ok().json();
        assert_eq!((replay["digest"].as_str(), replay["finished"].as_bool()), (Some(digest), Some(false)), "{game}");
        let ending = desk.run(&format!("play --resume {game}.json --seats scripted --json")).ok().json();
        assert_eq!(ending["finished"], true, "{game}");
    }
}

#[test]
fn games_pass_their_tests_and_play_as_they_did() {
    let desk = frozen();
    for (game, digest) in [
        ("bazaar", "e60000d9e3ec416b"),
        ("bouquet", "e96f68ed514561a2"),
        ("harbour", "b9f84c9a6e788fff"),
        ("lifeboat", "0d177e803cc6c8be"),
        ("low-tide", "d1f96b6cbf1ba690"),
        ("raiders", "61616cf57dae1cf8"),
        ("saleroom", "4d3135197cf80d43"),
        ("scouts", "6b052cf53d75e743"),
        ("stars", "50360466dd4788af"),
        ("wrestlers", "2d8b9956a3850bb8"),
    ] {
        desk.assert_scenarios_pass(&format!("games/{game}"));
        assert_eq!(desk.run(&format!("sim games/{game} --games 5 --json")).ok().json()["digest"], digest, "{game}");
    }
}

#[test]
fn a_learnt_bot_plays_as_it_did() {
    let report = frozen().run("sim games/low-tide --bots low-tide.bot,random --games 20 --json").ok().json();
    assert_eq!(report["digest"], "72a47568c38bab29");
}

#[test]
fn a_tuned_mod_plays_as_it_did_and_the_parts_of_its_study_still_merge() {
    let desk = frozen();
    for command in ["sim games/low-tide --mod mod --games 20 --json", "merge part-1.json part-2.json --json"] {
        assert_eq!(desk.run(command).ok().json()["digest"], "24723ce97999701d", "{command}");
    }
}
