//! Every check of a scenario test must be able to fail.

use crate::support::Desk;

const POSITION: &str = "name = 'wrong'\ngiven = { 'seat0.hand' = ['giant', 'scout', 'scout'], 'seat1.hand' = ['knight', 'knight', 'knight'] }";

fn test(body: &str) -> crate::support::Output {
    Desk::with_starter().write("g/tests/round.toml", format!("[[test]]\n{POSITION}\n{body}")).run("test g")
}

#[test]
fn each_wrong_claim_fails() {
    for (body, words) in [
        ("expect = { 'seat0.points' = 1 }", "actual: 0"),
        ("expect = { 'seat0.hand' = ['giant', 'scout'] }", "not as expected"),
        ("expect = 3", "expected a table"),
        ("waiting = [0]", "actual: [0,1]"),
        ("winners = [0]", "not over"),
        ("seat = 0\nchoices = ['giant']", "not the choices"),
        ("seat = 0\noffered = ['knight']", "choices differ"),
        ("seat = 0\nnot_offered = ['giant']", "choices differ"),
        ("seat = 0\nforbidden = { giant = 'no' }", "not forbidden"),
        ("seat = 0\nprompt = 'Which tile'", "does not say"),
        ("seat = 0\nsees = ['knight']", "sight"),
        ("seat = 0\ncannot_see = ['giant']", "sight"),
        ("seat = 0\ncannot_see = ['seat1.points']", "sight"),
        ("seat = 0\ncannot_see = ['knigth']", "prove nothing"),
        ("log_has = ['Round 2']", "log differs"),
        ("log_lacks = ['Round 1']", "log differs"),
        ("steps = [{ seat0 = 'knight' }]\nwaiting = [1]", "was refused"),
        ("dice = [1]\nwaiting = [0, 1]", "never used"),
        ("dice = []\nsteps = [{ seat0 = 'giant', seat1 = 'knight' }]\nwaiting = [0, 1]", "another d6"),
        ("fails = 'boom'", "all went well"),
        ("steps = [{ seat0 = 'giant' }]", "checks nothing"),
        ("covers = ['MY-HAND-2']\nwaiting = [0, 1]", "no rule with this id"),
    ] {
        let output = test(body);
        assert!(output.code == 1 && (output.stdout + output.stderr.as_str()).contains(words), "{body}");
    }
}

#[test]
fn a_failure_shows_expected_actual_the_log_and_uncovered_rules() {
    insta::assert_snapshot!(test("covers = ['MY-WIN-1']\ndice = [1, 1, 6, 6]\nsteps = [{ seat0 = 'giant', seat1 = 'knight' }]\nuntil = 'game.refill'\nstart = 'game.pick_card'\nexpect = { 'seat0.points' = 1 }").stdout);
}
