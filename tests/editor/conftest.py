import os
import shutil
from pathlib import Path

import pytest
import pytest_asyncio
from editing import BINARY, PROJECT, Editor
from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities


@pytest.fixture
def shop(tmp_path):
    """A game in a folder whose name has to be escaped in a URI."""
    return Path(shutil.copytree(PROJECT / "tests/fixtures/shop", tmp_path / "my café #1" / "shop"))


@pytest_asyncio.fixture
async def editor(shop):
    client = await ClientServerConfig(server_command=[os.fspath(BINARY), "lsp"]).start()

    @client.feature(types.CLIENT_REGISTER_CAPABILITY)
    def register(params):
        client.watched = params.registrations[0].register_options

    await client.initialize_session(types.InitializeParams(capabilities=client_capabilities("visual-studio-code")))
    yield Editor(client, shop)
    await client.shutdown_session()
    await client.stop()
