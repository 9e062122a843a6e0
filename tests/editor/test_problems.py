import json
import shutil

import pytest
from editing import PROJECT, command
from lsprotocol import types

TURN, TIPS = "scripts/turn.rhai", "scripts/tips.rhai"

# A file, what it has, a slip for that, and what is then underlined.
SLIPS = {
    "function": (TURN, "tip(seat)", "tpi(seat)", "tpi"),
    "host function": (TURN, "end_game", "end_gaem", "end_gaem"),
    "variable": (TURN, "move(card", "move(crad", "crad"),
    "property": (TURN, "seat.coins", "seat.cions", "cions"),
    "chart": (TURN, '"haggle"', '"hagle"', '"hagle"'),
    "event": (TURN, '"sale"', '"sael"', '"sael"'),
    "card": (TURN, '"apple"', '"appel"', '"appel"'),
    "event's field": (TURN, "seller:", "seler:", "seler"),
    "chart's input": (TURN, "luck:", "lcuk:", "lcuk"),
    "link": (TIPS, '"inward"', '"inwrad"', '"inwrad"'),
    "key": ("game.toml", "shuffled", "shufled", "shufled"),
    "name in TOML": ("game.toml", 'card_zone = "deck"', 'card_zone = "dekc"', '"dekc"'),
    "function in TOML": ("game.toml", '"take_turn"', '"take_trun"', '"take_trun"'),
    "Rhai in TOML": ("game.toml", "owner.coins", "owner.cions", "cions"),
    "formula": ("game.toml", "hand_size + 1", "hand_szie + 1", '"hand_szie + 1"'),
    "word after an emoji in a sheet": ("cards.csv", "food", "fodo", "fodo"),
    "effect in a sheet": ("cards.csv", "gain(1)", "gian(1)", "gian(1)"),
    "Rhai in a sheet": ("cards.csv", "tip(owner)", "tpi(owner)", "tpi"),
    "key of a test": ("tests/selling.toml", "dice", "dcie", "dcie"),
}


@pytest.mark.parametrize("slip", SLIPS)
async def test_an_unsaved_slip_is_underlined_and_its_quick_fix_undoes_it(editor, slip):
    file, right, wrong, underlined = SLIPS[slip]
    saved = editor.text(file)
    problems = await editor.replace(file, right, wrong).problems()
    assert (file, underlined) in [problem[:2] for problem in problems]
    assert await editor.fixed(file) == saved
    assert await editor.write(file, saved).problems() == []
    assert editor.path(file).read_text() == saved


@pytest.mark.parametrize("slip", SLIPS)
async def test_the_problems_are_those_of_check(editor, shop, slip):
    file, right, wrong, _ = SLIPS[slip]
    shown = await editor.replace(file, right, wrong).diagnostics()
    editor.path(file).write_text(editor.text(file))
    report = command(shop.parent, "check", "shop", "--json")
    checked = [(one["file"], one["line"], one["message"]) for one in json.loads(report)["problems"]]
    assert sorted(checked) == sorted(
        (f"shop/{file}", one.range.start.line + 1, one.message.split("\n")[0]) for file in shown for one in shown[file]
    )


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        (TIPS, "    seat.coins", '    log("🎲👨‍👩‍👧 é 日本"); seat.cions'),
        ("game.toml", '"owner.coins', '"log(\\"🎲🎲\\"); owner.cions'),
        ("game.toml", '"owner.coins += amount"', '"""\n  // 🎲\n  log("🎲"); owner.cions += amount\n"""'),
        ("cards.csv", "gain(1),,", 'gain(1),"log(""🎲""); owner.cions += 1",'),
    ],
)
async def test_columns_are_right_after_emoji(editor, file, old, new):
    assert [problem[:2] for problem in await editor.replace(file, old, new).problems()] == [(file, "cions")]
    assert await editor.fixed(file) == editor.text(file).replace("cions", "coins")


async def test_windows_line_ends_change_no_place(editor):
    editor.write(TURN, editor.text(TURN).replace("seat.coins", "seat.cions").replace("\n", "\r\n"))
    assert [problem[:2] for problem in await editor.problems()] == [(TURN, "cions")]


BREAKS = {
    "a half-typed line": (TIPS, "seat.coins +=", "seat.;"),
    "a missing bracket": (TIPS, "}\n\nfn is", "\n\nfn is"),
    "an open quote in Rhai": (TIPS, '"d2"', '"d2'),
    "a broken heading of a function": (TIPS, "fn tip(seat)", "fn tip(seat"),
    "a function defined twice": (TIPS, "fn is_inside(cell)", "fn tip(cell)"),
    "a key with no value": ("game.toml", "coins = 0", "coins ="),
    "half a key": ("game.toml", "[zones]", "[zones]\nmark"),
    "half a heading": ("game.toml", "[zones]", "[zones"),
    "half a heading's name": ("game.toml", "[values.seat]", "[values.se"),
    "a heading with a slip": ("game.toml", "[zones]", "[zones]]]"),
    "an open quote in TOML": ("game.toml", 'card_zone = "deck"', 'card_zone = "de'),
    "an open list": ("game.toml", '["decks"]', '["dec'),
    "an open table in a list": ("game.toml", '"take_turn" },', '"take_'),
    "a key given twice": ("game.toml", "coins = 0", "coins = 0\ncoins = 1"),
    "a chart": ("charts/haggle.toml", "rows = {", "rows = {{"),
    "a test": ("tests/selling.toml", "dice = [2]", "dice = [2"),
}


@pytest.mark.parametrize("fault", BREAKS)
async def test_a_broken_file_neither_silences_the_others_nor_is_echoed_in_them(editor, fault):
    file, old, new = BREAKS[fault]
    editor.replace(TURN, "end_game", "end_gaem").replace(TURN, "card.price", "card.prise")
    problems = await editor.replace(file, old, new).problems()
    assert [underlined for own, underlined, _ in problems if own == TURN] == ["prise", "end_gaem"]
    [(own, _, message)] = [problem for problem in problems if problem[0] != TURN]
    assert own == file and message.startswith("this is not valid")


async def test_the_rest_of_a_broken_file_is_checked_too(editor):
    editor.replace(TIPS, "seat.coins +=", "seat.;").replace(TIPS, "walk(", "wlak(")
    assert [underlined for _, underlined, _ in await editor.problems()] == [";", "wlak"]


async def test_a_change_shows_in_files_that_are_not_open_until_it_is_discarded(editor):
    problems = await editor.replace(TIPS, "fn tip", "fn gratuity").problems()
    assert [problem[:2] for problem in problems] == [("cards.csv", "tip"), (TURN, "tip")]
    editor.close(TIPS)
    assert await editor.open("game.toml").problems() == []


async def test_a_file_that_was_never_saved_is_part_of_the_game(editor):
    editor.replace(TURN, "tip(seat)", "bow(seat)")
    assert await editor.write("scripts/new.rhai", "fn bow(seat) { }").problems() == []


async def test_a_test_file_may_be_called_like_a_manifest(editor):
    editor.write("tests/game.toml", editor.text("tests/selling.toml").replace("an apple", "a pear"))
    assert await editor.open("tests/selling.toml").problems() == []


async def test_changes_to_parts_of_a_file_add_up(editor):
    editor.write(TIPS, 'fn tip(seat) { log("🎲"); seat.coins += 1; }')
    changes = [
        types.TextDocumentContentChangePartial(types.Range(types.Position(0, start), types.Position(0, end)), text)
        for start, end, text in [(31, 36, "cions"), (0, 0, "\n")]
    ]
    document = types.VersionedTextDocumentIdentifier(99, editor.uri(TIPS))
    editor.client.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))
    [problem] = (await editor.diagnostics())[TIPS]
    assert problem.range == types.Range(types.Position(1, 31), types.Position(1, 36))


async def test_a_workbook_that_another_program_saves_is_read_again(editor, shop):
    assert await editor.open("game.toml").problems() == []
    shutil.copy(PROJECT / "tests/fixtures/workbooks/faulty-cards.xlsx", shop / "cards-2.xlsx")
    event = types.FileEvent(editor.uri("cards-2.xlsx"), types.FileChangeType.Created)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    assert "xlsx" in editor.client.watched["watchers"][0]["globPattern"]
    assert "(shop/cards-2.xlsx#" in (await editor.diagnostics())["cards-2.xlsx"][0].message


async def test_other_programs_files_are_left_alone_and_a_lone_script_has_its_syntax_checked(editor):
    editor.write("../Cargo.toml", "[package").write("../odds.rhai", "let total = roll(;")
    assert [problem[:2] for problem in await editor.problems()] == [("../odds.rhai", ";")]


async def test_a_file_past_the_limit_is_refused_by_name(editor):
    [problem] = (await editor.write("charts/vast.toml", "#" * (5 << 20)).diagnostics())["charts/vast.toml"]
    assert problem.message == "cannot read this: it is larger than 4 MB"


@pytest.mark.parametrize("game", sorted(path.name for path in (PROJECT / "content").iterdir()))
async def test_a_shipped_game_and_its_mods_have_no_problems(editor, game):
    editor.folder = PROJECT / "content" / game
    for manifest in [editor.path("game.toml"), *editor.folder.glob("mods/*/mod.toml")]:
        editor.open(manifest)
    assert await editor.problems() == []
