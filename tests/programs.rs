//! What the library gives to programs: quick games, encodings and studies in parts. `tests/python` tries more of it.

use serde_json::json;
use turnwright::{
    Aims, Change, Content, Encoding, Episode, Game, Lab, Node, Plan, QuickGame, Refusal, Setup, Turn, Viewer, Workers,
    built_in_games,
};

use crate::support::{load, small_game};

const ONE_STEP: &str = "[phases.game]\nsteps = [{ run = \"everything\" }]";

#[test]
fn a_quick_game_is_the_same_game() {
    for name in built_in_games() {
        let rules = load(Content::open(name).unwrap());
        let (mut quick, mut game) = (QuickGame::new(&rules, 5).unwrap(), Game::new(&rules, Setup::seeded(5)).unwrap());
        let opening = (quick.glimpses().next().unwrap(), game.prompts()[0].clone());
        for turn in 0..400 {
            let glimpsed: Vec<(usize, Vec<String>)> = quick
                .glimpses()
                .map(|asked| (asked.seat(), (0..asked.count()).map(|place| asked.name(place).into()).collect()))
                .collect();
            let names = |prompt: &turnwright::Prompt| prompt.choices.iter().map(|choice| choice.name.clone()).collect();
            assert_eq!(glimpsed, Vec::from_iter(game.prompts().iter().map(|prompt| (prompt.seat, names(prompt)))));
            // The last seat goes first, so that sealed answers come out of order.
            let Some((seat, names)) = glimpsed.last() else { break };
            let choice = &names[turn * 7 % names.len()];
            assert_eq!((quick.answer(*seat, choice), game.answer(*seat, choice)), (Ok(()), Ok(())));
        }
        assert_eq!(quick.outcome(), game.outcome(), "{name}");
        assert_eq!(quick.prompt(&opening.0).unwrap(), opening.1);
        assert_eq!(quick.game().unwrap().log(Viewer::Referee), game.log(Viewer::Referee));
        assert_eq!(quick.game().unwrap().save(), game.save());
    }
}

#[test]
fn a_quick_game_refuses_what_a_game_refuses() {
    for fault in [r#"choose(seats[1], "?", ["a"], #{ "default": "b" });"#, r#"narrate(|| { throw "no"; });"#] {
        let script =
            format!(r#"fn everything() {{ if choose(seats[0], "?", [1, 2]) == 1 {{ {fault} }} end_game([], "x"); }}"#);
        let mut quick = QuickGame::new(&load(small_game(ONE_STEP, &script)), 0).unwrap();
        assert!(matches!(quick.answer(0, "1"), Err(Refusal::Failed(_))), "{fault}");
        assert!(matches!(quick.answer(0, "3"), Err(Refusal::Illegal(_))));
        quick.answer(0, "2").unwrap();
        assert!(quick.outcome().is_some());
    }
}

#[test]
fn a_worded_ending_is_not_taken_for_the_order_of_a_shuffled_zone() {
    let toml = r#"card_zone = "deck"
        [cards]
        low = { name = "Low" }
        high = { name = "High" }
        [zones]
        deck = { seen_by = "nobody", shuffled = true }
        [phases.game]
        steps = [{ run = "everything" }]"#;
    let script = r#"fn everything() { let count = game.deck.cards.len(); end_game([], "x", || `${count} are left`); }"#;
    let tree = Lab::default().tree(&load(small_game(toml, script)), None, 10).unwrap();
    assert_eq!(tree["terminals"], 1);
}

#[test]
fn an_episode_and_a_node_have_the_same_actions_and_observations() {
    let encoding = Encoding::new(&load(Content::open("tic-tac-toe").unwrap())).unwrap();
    assert_eq!(encoding.action_names()[..2], ["a1", "b1"]);
    let (mut episode, mut node) = (Episode::new(&encoding, 0).unwrap(), Node::root(&encoding).unwrap());
    while let Some(seat) = episode.seat() {
        let legal: Vec<usize> = episode.legal().map(|(action, _)| action).collect();
        assert_eq!((node.turn(), &node.legal()), (Turn::Seat(seat), &legal));
        assert_eq!(node.observe(seat), episode.observe(seat));
        episode.act(legal[0]).unwrap();
        node = node.after(legal[0]).unwrap();
    }
    assert_eq!(node.rewards(encoding.usual_reward()).unwrap(), [1, -1]);
}

struct Elsewhere;

impl Workers for Elsewhere {
    fn count(&self) -> usize {
        2
    }

    fn work(&self, orders: Vec<String>) -> Result<Vec<String>, String> {
        orders.iter().map(|order| Lab::default().work(order).map_err(|problems| problems.to_string())).collect()
    }
}

#[test]
fn workers_give_the_result_of_one_lab() {
    let (mut plan, mut change, mut aims) = (Plan::default(), Change::default(), Aims::default());
    plan.games = 71;
    change.sweeps = vec![("wins_needed".into(), vec!["1".into(), "2".into()])];
    aims.vary = vec![("wins_needed".into(), "1..3".into())];
    (aims.ranges, aims.confirm_with) = (vec![("rounds".into(), [1.0, 2.0])], vec!["random".into()]);
    let content = || Content::open("athletes").unwrap();
    let results = |lab: &Lab| {
        let mut report = lab.simulate(content(), &plan).unwrap();
        report.seconds = 0.0;
        [
            json!(report),
            lab.compare(content(), &plan, &change).unwrap(),
            lab.worth(content(), &plan, &["second-wind".into()], None).unwrap(),
            lab.tune(content(), &plan, &aims).unwrap(),
        ]
    };
    let mut spread = Lab::default();
    spread.workers = Some(&Elsewhere);
    assert_eq!(results(&spread), results(&Lab::default()));
}

#[test]
fn stopping_one_lab_leaves_others_alone() {
    let (stopped, mut plan) = (Lab::default(), Plan::default());
    stopped.stop.request();
    plan.games = 1_000_000_000;
    assert!(stopped.simulate(Content::open("pig").unwrap(), &plan).is_err());
    plan.games = 3;
    assert_eq!(Lab::default().simulate(Content::open("pig").unwrap(), &plan).unwrap().games, 3);
}
