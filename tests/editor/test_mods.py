import pytest
from editing import command

MOD = '[mod]\nid = "dear"\ngame = "shop"\n\n[set]\n"cards.apple.price" = 7\n'


@pytest.fixture
def save(editor):
    def write(file, text):
        editor.path(file).parent.mkdir(parents=True, exist_ok=True)
        editor.path(file).write_text(text)
        return file

    return write


@pytest.mark.parametrize("folder", ["mods/dear", "../dear", "../my-mods/dear"])
async def test_a_mod_is_checked_against_the_game_around_it_or_beside_it(editor, save, folder):
    file = save(f"{folder}/mod.toml", MOD)
    assert await editor.open(file).problems() == []
    [(own, _, message)] = await editor.replace(file, "apple", "appel").problems()
    assert (own, message) == (file, "there is no `appel` in `cards.appel.price`")
    assert await editor.fixed(file) == MOD


async def test_a_mod_sees_its_games_unsaved_changes(editor, save):
    editor.open(save("../dear/mod.toml", MOD)).replace("scripts/turn.rhai", '"apple"', '"pear"').replace(
        "cards.csv", "apple,", "pear,"
    )
    assert [file for file, _, _ in await editor.problems()] == ["../dear/mod.toml"]


async def test_a_card_is_shown_as_the_mod_leaves_it(editor, save):
    shown = await editor.point(save("../dear/mod.toml", MOD), "cards.app‸le").hover()
    assert "price = 7" in shown and "dear" in shown
    assert await editor.definitions() == [("cards.csv", 2, "apple")]


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [('"cards.‸', "hammer"), ('"cards.apple.‸', "price"), ("‸", "goal"), ('"phases.game.‸', "steps")],
)
async def test_a_path_is_completed_part_by_part(editor, save, typed, wanted):
    assert wanted in await editor.write(save("../dear/mod.toml", MOD), MOD + typed).completions()


async def test_the_mods_that_it_requires_come_first(editor, save):
    save("../fruit/mod.toml", '[mod]\nid = "fruit"\n[cards.pear]\n')
    needy = MOD.replace("apple", "pear").replace("\n\n", '\nrequires = ["fruit"]\n')
    assert await editor.open(save("../dear/mod.toml", needy)).problems() == []


async def test_base_leads_to_the_function_that_is_overridden(editor, save):
    save("../dear/mod.toml", '[mod]\nid = "dear"\ngame = "shop"\noverrides = ["tip"]\n')
    file = save("../dear/scripts/tips.rhai", "fn tip(seat) { base::tip(seat); }\nfn twice(seat) { tip(seat); }\n")
    assert await editor.point(file, "base::t‸ip").definitions() == [("scripts/tips.rhai", 2, "tip")]
    assert await editor.point(file, "{ t‸ip").definitions() == [(file, 1, "tip")]


async def test_a_slip_after_base_is_found(editor, save):
    save("../dear/mod.toml", '[mod]\nid = "dear"\ngame = "shop"\noverrides = ["tip"]\n')
    file = "../dear/scripts/tips.rhai"
    assert (
        await editor.write(file, "fn tip(seat) { base::tpi(seat); }").fixed(file) == "fn tip(seat) { base::tip(seat); }"
    )


async def test_a_mod_of_a_built_in_game_leads_to_read_only_copies(editor, save):
    file = save("../mine/mod.toml", '[mod]\nid = "mine"\ngame = "athletes"\noverrides = ["is_met"]\n')
    editor.open(save("../mine/scripts/met.rhai", "fn helper() { roll_chrat(1) }"))
    assert ("../mine/scripts/met.rhai", "roll_chrat") in [problem[:2] for problem in await editor.problems()]
    [(copy, _, name)] = await editor.point(file, "is_‸met").definitions()
    assert name == "is_met" and editor.path(copy).stat().st_mode & 0o222 == 0
    assert "fn is_met(" in await editor.point(copy, "fn is_‸met").hover()
    assert copy not in await editor.diagnostics()


async def test_a_game_that_is_not_found_is_named_until_the_editor_command_says_where_it_is(editor, save, shop):
    file = save("../../far/off/dear/mod.toml", MOD)
    [(_, _, message)] = await editor.open(file).problems()
    assert message == "this mod is checked only for syntax, since the game `shop` was not found"
    command(shop, "editor", editor.path(file).parent, "--game", ".")
    assert await editor.open(file).problems() == []
