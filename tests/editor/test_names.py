"""Hover, go to definition and find references."""

import pytest

TURN, TIPS, TESTS = "scripts/turn.rhai", "scripts/tips.rhai", "tests/selling.toml"

HOVERS = {
    "a host function": (TURN, "cho‸ose(", ["choose(who, text, choices) -> choice", "Asks a seat", "docs/scripts.md"]),
    "the game's function": (TURN, "ti‸p(", ["// A coin or two for good service.\nfn tip(seat)"]),
    "the library's function": (TURN, "draw_up‸_to", ["Fills a hand", "fn draw_up_to(size, hand, deck, discards)"]),
    "a built-in property": (TURN, "card.i‸d", ["card.id -> text"]),
    "a value": (TURN, "seat.co‸ins", ["seat value coins = 0"]),
    "an option": (TURN, "options.go‸al", ["option goal = 10", "Coins that win."]),
    "a variable": (TURN, "end_game(se‸at", ["seat: seat"]),
    "a card": (TURN, '"app‸le"', ["Apple 🍎 (apple) x1", "Crisp.", "price = 2", "zone = deck", "effect = gain(1)"]),
    "a card with defaults and a formula": ("game.toml", "cards.old‸-boot", ["x4", "price = 1", "kind = tool"]),
    "a card's row": ("cards.csv", "ham‸mer", ["Hammer (hammer)", "price = 4"]),
    "a roll": (TIPS, '"d‸2"', ["d2: mean 1.5", "2   50.00%  1/2"]),
    "a chart's roll": ("charts/haggle.toml", "2d‸6", ["with luck = 0: mean 7.0", "7   16.67%  1/6"]),
    "a chart": (TURN, '"hag‸gle"', ["roll = 2d6 + luck", "Odds with luck = 0", "1   58.33%  7/12"]),
    "a key": ("game.toml", "shuf‸fled", ["It starts shuffled."]),
    "a heading": ("cards.csv", "eff‸ect", ["Named effects"]),
}


@pytest.mark.parametrize("case", HOVERS)
async def test_hover(editor, case):
    file, marked, wanted = HOVERS[case]
    shown = await editor.point(file, marked).hover()
    assert all(words in shown for words in wanted), shown


async def test_a_cards_text_cannot_leave_its_code_block(editor):
    editor.replace("cards.csv", "Crisp.", '"```\n![x](http://example.com/x.png)"')
    shown = await editor.point("cards.csv", "app‸le").hover()
    assert shown.startswith("````text\n") and shown.endswith("\n````") and shown.count("````") == 2


DEFINITIONS = {
    "a function": (TURN, "ti‸p(", (TIPS, 2, "tip")),
    "a function, from TOML": ("game.toml", '"take_‸turn"', (TURN, 1, "take_turn")),
    "a function, from a sheet": ("cards.csv", "ti‸p(", (TIPS, 2, "tip")),
    "a function, from a test": (TESTS, "ti‸p(", (TIPS, 2, "tip")),
    "a variable": (TURN, "move(ca‸rd", (TURN, 3, "card")),
    "a parameter": (TIPS, "walk(ce‸ll", (TIPS, 6, "cell")),
    "a value": (TURN, "seat.co‸ins", ("game.toml", 14, "coins")),
    "a value, from Rhai in TOML": ("game.toml", "card.we‸ar", ("game.toml", 17, "wear")),
    "a value, from a test": (TESTS, "seat0.co‸ins", ("game.toml", 14, "coins")),
    "a zone": (TURN, "game.de‸ck", ("game.toml", 20, "deck")),
    "a field": (TURN, "card.pri‸ce", ("game.toml", 25, "price")),
    "a field, from its heading": ("cards.csv", "pri‸ce", ("game.toml", 25, "price")),
    "a constant, from a formula": ("game.toml", '"hand_‸size +', ("game.toml", 11, "hand_size")),
    "a card in a sheet": (TURN, '"app‸le"', ("cards.csv", 2, "apple")),
    "a card, from a test": (TESTS, "old-‸boot", ("game.toml", 35, "old-boot")),
    "a chart": (TURN, '"hag‸gle"', ("charts/haggle.toml", 1, "haggle")),
    "an event": (TURN, '"sa‸le"', ("game.toml", 29, "sale")),
    "an effect, from a sheet": ("cards.csv", "ga‸in(2)", ("game.toml", 31, "gain")),
    "a link": (TIPS, '"in‸ward"', ("game.toml", 41, "inward")),
}


@pytest.mark.parametrize("case", DEFINITIONS)
async def test_go_to_definition(editor, case):
    file, marked, wanted = DEFINITIONS[case]
    assert await editor.point(file, marked).definitions() == [wanted]


REFERENCES = {
    "a function": (TIPS, "fn ti‸p", [("cards.csv", 3), (TURN, 5), (TESTS, 4)]),
    "a value": ("game.toml", "co‸ins = 0", [("game.toml", 29), ("game.toml", 33), (TIPS, 3), (TURN, 7), (TESTS, 6)]),
    "a field": ("game.toml", "pri‸ce = {", [("cards.csv", 1), (TURN, 4)]),
    "an event": ("game.toml", "sa‸le = {", [("game.toml", 38), (TURN, 4)]),
    "an effect": ("game.toml", "effects.ga‸in", [("cards.csv", 2), ("cards.csv", 3)]),
    "a card": ("cards.csv", "app‸le", [(TURN, 5), (TESTS, 3)]),
    "a zone": ("game.toml", "de‸ck = {", [("game.toml", 4), (TURN, 2)]),
    "a variable, and not its namesakes": (TIPS, "tip(se‸at)", [(TIPS, 3)]),
}


@pytest.mark.parametrize("case", REFERENCES)
async def test_find_references(editor, case):
    file, marked, wanted = REFERENCES[case]
    uses = await editor.point(file, marked).references()
    assert [use[:2] for use in uses] == wanted
    assert await editor.references(with_definition=True) == sorted(uses + await editor.definitions())


async def test_a_name_in_a_comment_or_a_message_is_no_reference(editor):
    editor.replace(TIPS, "    seat.coins", '    // tip(seat)\n    log("tip");\n    seat.coins')
    assert TIPS not in [file for file, _, _ in await editor.point(TIPS, "fn ti‸p").references()]


async def test_namesakes_of_two_holders_are_told_apart_by_what_stands_before_the_dot(editor):
    editor.replace("game.toml", "wear = 0", "wear = 0\ncoins = 0").replace(TIPS, 'roll("d2")', "seat.hand.top.coins")
    assert await editor.point(TIPS, "top.co‸ins").definitions() == [("game.toml", 18, "coins")]
    assert await editor.point(TIPS, "seat.co‸ins").definitions() == [("game.toml", 14, "coins")]


async def test_an_effects_owner_may_be_a_piece_or_whatever_it_is_attached_to(editor):
    editor.write(
        "cart.toml", '[pieces.cart.values]\nload = 0\n[pieces.cart.list.dray]\nafter.sale = "owner.load += 1"\n'
    )
    assert await editor.point("cart.toml", "owner.lo‸ad").definitions() == [("cart.toml", 2, "load")]
    assert {"load", "coins"} <= set(await editor.completions())
    assert await editor.replace("game.toml", "owner.coins", "owner.we‸ar").definitions() == [("game.toml", 17, "wear")]


async def test_the_cases_of_a_switch_and_a_list_name_cards(editor):
    rule = 'switch seat.hand.top.id {\n"hammer" => 1,\n_ => if seat.hand.top.id in ["hammer"] { 2 } else { 3 } }'
    editor.replace(TIPS, 'roll("d2")', rule)
    assert await editor.point("cards.csv", "ham‸mer").references() == [
        (TIPS, 4, "hammer"),
        (TIPS, 5, "hammer"),
        (TESTS, 3, "hammer"),
    ]


async def test_names_are_found_in_a_file_that_is_broken(editor):
    editor.replace(TURN, "    move(card", "    if (\n    move(card")
    assert await editor.point(TURN, "ti‸p(").definitions() == [(TIPS, 2, "tip")]


@pytest.mark.parametrize("file", ["game.toml", "cards.csv", TURN])
async def test_every_question_has_an_answer_while_a_file_is_typed_in(editor, file):
    text = editor.text(file)
    for end in range(0, len(text), 7):
        editor.write(file, text[:end] + "‸")
        await editor.completions()
        await editor.hover()
        await editor.references()
    assert await editor.write(file, text).problems() == []
