//! Every built-in game and mod.

use serde_json::json;
use turnwright::{Bot, Content, Game, Setup, built_in_games};

use crate::support::{files_in, load, run};

/// Each game's id alone, and with each of its mods.
fn variants() -> Vec<String> {
    let list = run("list --json").ok().json();
    let of_game = |game: &serde_json::Value| {
        let id = game["id"].as_str().unwrap();
        let modded =
            game["mods"].as_array().unwrap().iter().map(|name| format!("{id} --mod {}", name.as_str().unwrap()));
        [id.to_owned()].into_iter().chain(modded).collect::<Vec<_>>()
    };
    list.as_array().unwrap().iter().flat_map(of_game).collect()
}

#[test]
fn all_check_without_a_warning() {
    for variant in variants() {
        assert_eq!(run(&format!("check {variant} --json")).json(), json!({ "ok": true, "problems": [] }), "{variant}");
    }
}

#[test]
fn all_pass_their_scenarios_and_cover_every_rule() {
    for variant in variants() {
        let output = run(&format!("test {variant}")).ok().stdout;
        assert!(
            !variant.contains("--mod") || run(&format!("test {variant} --only /mods/")).code == 0,
            "{variant} has no test"
        );
        assert!(!output.contains("no test covers") && !output.starts_with("0 passed"), "{variant}: {output}");
    }
}

#[test]
fn the_big_games_state_all_their_rules() {
    // Each section of the rules, with its last number.
    for (game, prefix, sections) in [
        ("athletes", "AT-", "DECK-3 GAME-5 PLACE-5 PRE-5 QUAL-7 RESULT-9 REVEAL-2 SUP-9"),
        (
            "arena-maximus",
            "AM-",
            "ALTER-6 ATK-9 BLOCK-8 CRASH-9 DISC-2 DRAW-2 FIRE-4 GOAL-3 HASTE-4 HAZ-3 HEAL-3 JUMP-2 KING-6 MOVE-4 \
             ORDER-4 RAM-8 ROCK-2 SETUP-17 SPEED-4 SPELL-4 STAB-7 TELE-5",
        ),
        (
            "chimera",
            "CB-",
            "ATK-5 BATTLE-2 BONUS-3 BUILD-12 DEAD-11 DMG-2 EXT-4 MUT-4 POIS-5 ROUND-1 SETUP-4 SPD-3 SURV-9 VIT-1 \
             ZONE-2",
        ),
        (
            "circus-maximus",
            "CM-",
            "ATK-6 BRAKE-4 CORNER-5 DEAD-8 DEF-12 FLIP-11 HCRIT-6 LASHD-3 LASHT-5 MOVE-5 RAMC-5 RAMT-5 RES-19 \
             RUN-4 SEQ-15 SLIP-7 VS-8 WHEEL-8 WRECK-7",
        ),
    ] {
        let page = run(&format!("show {game} rules")).ok().stdout;
        let words = page.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-');
        let ids: std::collections::BTreeSet<_> = words
            .filter(|word| word.starts_with(prefix) && word.ends_with(|last: char| last.is_ascii_digit()))
            .map(String::from)
            .collect();
        let numbered = sections.split(' ').map(|section| section.rsplit_once('-').unwrap()).flat_map(|(name, last)| {
            (1..=last.parse().unwrap()).map(move |number: u32| format!("{prefix}{name}-{number}"))
        });
        assert_eq!(ids, numbered.collect(), "{game}");
    }
}

#[test]
fn all_survive_a_quick_fuzz() {
    for variant in variants() {
        assert_eq!(run(&format!("fuzz {variant} --games 2 --json")).json()["failures"], json!([]), "{variant}");
    }
}

#[test]
fn their_own_bots_finish_alike_on_any_number_of_threads() {
    for game in built_in_games() {
        let [one, two] =
            [1, 2].map(|threads| run(&format!("sim {game} --games 6 --threads {threads} --json")).ok().json());
        assert_eq!((&one["failed"], &one["digest"]), (&json!(0), &two["digest"]), "{game}");
    }
}

#[test]
fn the_engine_names_no_game() {
    // Working on the Python package leaves these among its sources.
    let is_built = |path: &std::path::PathBuf| {
        path.extension().is_some_and(|end| ["so", "pyd", "pyc"].iter().any(|built| end == *built))
    };
    for path in files_in("engine").into_iter().filter(|path| !is_built(path)) {
        let text = std::fs::read_to_string(&path).unwrap().to_lowercase();
        for name in [
            "athlete",
            "chariot",
            "chimera",
            "maximus",
            // By itself, poker is a size of card.
            "-poker",
            "kuhn",
            "leduc",
            "tic-tac",
            "goofspiel",
            "stamina",
            "second-wind",
            "hasten",
            "winners circle",
            "trump",
            "reversi",
            "bridgehead",
            "market-town",
            "hedgerows",
        ] {
            assert!(!text.contains(name), "{} has `{name}`", path.display());
        }
    }
}

/// Renew them with `INSTA_UPDATE=always cargo test`.
#[test]
fn the_opening_of_each_reads_as_it_did() {
    for game in built_in_games() {
        let log = run(&format!("play {game} --seed 1 --seats random")).ok().stdout;
        insta::assert_snapshot!(game, log.lines().take(40).collect::<Vec<_>>().join("\n"));
    }
}

#[test]
fn every_rule_book_opens_with_how_to_play() {
    for game in built_in_games() {
        let book = std::fs::read_to_string(format!("{}/content/{game}/RULES.md", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let first = book.split("\n## ").nth(1).and_then(|section| section.strip_prefix("How to play\n"));
        let words = first.map(|text| text.split_whitespace().filter(|word| *word != "-").count());
        assert!(words.is_some_and(|words| (20..=200).contains(&words)), "{game}: {words:?}");
    }
}

/// How often one such bot wins among scripted ones, as a share of how often each of those does.
fn share_of_scripted(game: &str, bot: &str, players: usize, games: usize) -> f64 {
    let bots = format!("{bot}{}", ",scripted".repeat(players - 1));
    let report = run(&format!("sim {game} --players {players} --games {games} --bots {bots} --json")).ok().json();
    let rate = |bot: &str| report["bots"][bot]["win_rate"].as_f64().unwrap();
    rate(bot) / rate("scripted")
}

#[test]
fn dying_does_not_pay_in_chimera() {
    for players in 3..=6 {
        let share = share_of_scripted("chimera", "idle", players, 60);
        assert!(share < 0.8, "{players} players: {share}");
    }
}

#[test]
fn fighting_pays_in_arena() {
    let share = share_of_scripted("arena-maximus", "peaceful", 4, 200);
    assert!(share < 0.8, "{share}");
}

/// The topics of the questions that scripted bots are asked in so many games, each with whether it has only one answer.
fn questions(name: &str, games: u64) -> Vec<(String, bool)> {
    let rules = load(Content::open(name).unwrap());
    let (bot, mut asked) = (Bot::usual(&rules), Vec::new());
    for seed in 0..games {
        let mut game = Game::new(&rules, Setup::seeded(seed)).unwrap();
        while let Some(prompt) = game.prompts().first().cloned() {
            game.answer(prompt.seat, &bot.choose(&game, prompt.seat).unwrap().unwrap()).unwrap();
            asked.push((prompt.topic, prompt.choices.len() == 1));
        }
    }
    asked
}

#[test]
fn under_a_tenth_of_athletes_and_circus_questions_have_one_answer() {
    for (name, games) in [("athletes", 12), ("circus-maximus", 1)] {
        let asked = questions(name, games);
        let pointless = asked.iter().filter(|(_, has_one_answer)| *has_one_answer).count();
        assert!(pointless * 10 < asked.len(), "{name}: {pointless} of {}", asked.len());
    }
}

#[test]
fn arena_asks_a_question_with_one_answer_only_to_hide_a_hand() {
    let hiding = ["counter", "spell", "ram", "block", "break", "attack", "counterattack", "parry", "speed", "whip"];
    for (topic, has_one_answer) in questions("arena-maximus", 2) {
        assert!(!has_one_answer || hiding.contains(&topic.as_str()), "{topic}");
    }
}

#[test]
#[ignore = "plays 800 eight-chariot races; .ci/run runs it"]
fn no_circus_build_wins_three_times_its_share() {
    let report = run("sim circus-maximus --players 8 --games 800 --json").ok().json();
    let builds = report["differences"]["build"].as_object().unwrap();
    assert_eq!(builds.len(), 19);
    for (build, rate) in builds {
        assert!(rate["win_rate"].as_f64().unwrap() < 3.0 / 8.0, "{build}: {rate}");
    }
}
