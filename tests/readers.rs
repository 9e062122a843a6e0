//! Whatever the readers are given, they give a value or a problem, and never a panic.

use proptest::prelude::*;
use turnwright::{Content, Game, Rules, Save, Setup};

use crate::support::{load, small_game};

const TOML: &str = "card_zone = 'deck'\n[zones.deck]\nseen_by = 'all'\n[card_fields]\npower = { default = 0 }\n\
                    [charts.c]\ncolumns = '1 2+'\nrows = { '<=2' = 'a b', '3+' = 'c d' }\n[phases.game]\nrepeat = true\nsteps = [{ run = 'turn' }]";
const SCRIPT: &str = r#"fn turn() { choose(seats[0], `${roll("d6")}`, game.deck, #{ pass: "Pass" }); }"#;

fn with_sheet(sheet: &str) -> Content {
    let toml = format!("[game]\nid = 'g'\nplayers = 1\n{TOML}");
    Content::from_files("g", [("game.toml", toml.as_str()), ("scripts/s.rhai", SCRIPT), ("cards.csv", sheet)])
}

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 96,
        failure_persistence: None,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_range_means_the_same_however_it_is_written(low in -30i64..30, width in 0i64..9, dash in "(-|–|—| - | to )", open_low in "(<=|≤)", probe in -45i64..45) {
        let (below, high, above) = (low - 1, low + width, low + width + 1);
        let rows = format!("'{open_low}{below}' = 'under', '{low}{dash}{high}' = 'within', '{above}+' = 'over'");
        let rules = load(small_game(&format!("[charts.c]\nrows = {{ {rows} }}\n[phases.game]\nsteps = [{{ run = 'end_game([], look_up(\"c\", {probe}))' }}]"), ""));
        let wanted = if probe < low { "under" } else if probe > high { "over" } else { "within" };
        let game = Game::new(&rules, Setup::default()).unwrap();
        prop_assert_eq!(&game.outcome().unwrap().reason, wanted);
    }

    #[test]
    fn any_heading_is_read_or_refused(heading in "[-–+<=>0-9 a-z.]{0,24}") {
        let _ = Rules::load(small_game(&format!("[charts.c]\nroll = 'd6'\nrows = {{ '{heading}' = 1, '4+' = 2 }}\n[phases.game]\nsteps = []"), ""));
    }

    #[test]
    fn any_path_is_set_or_refused(parts in prop::collection::vec("(cards|ace|power|charts|c|rows|columns|<=2|2\\+|phases|game|steps|1|0|\"|é| |)", 0..6), value in "(1|x|\\[1\\]|\\{a=1\\}|\"|)") {
        let _ = Rules::load(with_sheet("id\nace").set(&parts.join("."), &value));
    }

    #[test]
    fn a_card_survives_any_delimiter_and_quoting(name in "[a-zé][a-z,;\t|\" \né]{0,12}[a-z]", delimiter in "[,;\t|]") {
        let sheet = format!("name{delimiter}id\n\"{}\"{delimiter}ace\n", name.replace('"', "\"\""));
        let game = Game::new(&load(with_sheet(&sheet)), Setup::default()).unwrap();
        prop_assert_eq!(&game.prompts()[0].choices[0].label, &name);
    }

    #[test]
    fn any_sheet_is_read_or_refused(sheet in "(id,power,copies,played\n)?[a-c0-9,;\"\n é#.-]{0,60}") {
        let _ = Rules::load(with_sheet(&sheet)).map_err(|problems| problems.to_string());
    }

    #[test]
    fn a_damaged_save_is_refused_or_unchanged(place in 0.0..1.0f64, cut in 0usize..4, added in "[0-9a-z\"{}\\[\\],: é]{0,2}") {
        let mut game = Game::new(&load(with_sheet("id\nace")), Setup::seeded(1)).unwrap();
        ["ace", "pass"].iter().for_each(|answer| game.answer(0, answer).unwrap());
        let mut text = game.save().to_json();
        // Most of a save is its rule files, so the damage leans to the inputs before them.
        let at = text.floor_char_boundary((place.powi(4) * text.len() as f64) as usize);
        text.replace_range(at..text.floor_char_boundary(at + cut), &added);
        if let Ok(resumed) = Save::from_json("save", &text).and_then(|save| save.resume()).map_err(|problems| problems.to_string()) {
            prop_assert_eq!(resumed.digest(), game.digest());
        }
    }
}
