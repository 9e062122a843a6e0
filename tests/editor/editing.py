"""An editor with some files open. A `‸` in a text marks the cursor."""

import os
import subprocess
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path

PROJECT = Path(__file__).parents[2]
BINARY = Path(os.environ.get("TURNWRIGHT", PROJECT / "target/debug/turnwright")).absolute()


def command(folder, *words):
    return subprocess.run([BINARY, *words], cwd=folder, capture_output=True, text=True, check=False).stdout


def units(text):
    return len(text.encode("utf-16-le")) // 2


def caret(before):
    return types.Position(before.count("\n"), units(before.rpartition("\n")[2]))


def offset(text, position):
    lines = text.split("\n")
    line = lines[position.line].encode("utf-16-le")[: 2 * position.character].decode("utf-16-le")
    return sum(len(above) + 1 for above in lines[: position.line]) + len(line)


def edited(text, edit):
    return text[: offset(text, edit.range.start)] + edit.new_text + text[offset(text, edit.range.end) :]


class Editor:
    def __init__(self, client, folder):
        self.client, self.folder, self.texts, self.version, self.cursor = client, folder, {}, 0, None

    def path(self, file):
        return Path(os.path.normpath(self.folder / file))

    def uri(self, file):
        return self.path(file).as_uri()

    def text(self, file):
        path = self.path(file)
        return self.texts[path] if path in self.texts else path.read_text()

    def write(self, file, text):
        """Puts text in the buffer, and saves nothing."""
        before, mark, after = text.partition("‸")
        uri, text, is_open = self.uri(file), before + after, self.path(file) in self.texts
        self.texts[self.path(file)] = text
        self.version += 1
        self.cursor = {"text_document": types.TextDocumentIdentifier(uri), "position": caret(before if mark else "")}
        if is_open:
            document = types.VersionedTextDocumentIdentifier(self.version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        else:
            item = types.TextDocumentItem(uri, Path(file).suffix[1:], self.version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return self

    def open(self, file):
        return self.write(file, self.text(file))

    def replace(self, file, old, new):
        assert old in self.text(file)
        return self.write(file, self.text(file).replace(old, new, 1))

    def point(self, file, marked):
        return self.replace(file, marked.replace("‸", ""), marked)

    def close(self, file):
        del self.texts[self.path(file)]
        document = types.TextDocumentIdentifier(self.uri(file))
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))

    def covered(self, file, span):
        text = self.text(file)
        return text[offset(text, span.start) : offset(text, span.end)]

    def name(self, uri):
        return os.path.relpath(to_fs_path(uri), self.folder)

    async def diagnostics(self):
        """By file. The server sends those that are due before it answers anything."""
        await self.hover()
        return {self.name(uri): list(found) for uri, found in self.client.diagnostics.items() if found}

    async def problems(self):
        """Each one's file, the text that is underlined, and the first line of its message."""
        found = await self.diagnostics()
        return [
            (file, self.covered(file, one.range), one.message.split("\n")[0])
            for file in sorted(found)
            for one in found[file]
        ]

    async def fixed(self, file):
        """The file after the quick fix of its first problem."""
        problem = (await self.diagnostics())[file][0]
        document, context = types.TextDocumentIdentifier(self.uri(file)), types.CodeActionContext([problem])
        actions = await self.client.text_document_code_action_async(
            types.CodeActionParams(document, problem.range, context)
        )
        [edit] = actions[0].edit.changes[self.uri(file)]
        return edited(self.text(file), edit)

    async def completions(self, context=None):
        params = types.CompletionParams(**self.cursor, context=context)
        found = await self.client.text_document_completion_async(params)
        return {item.label: item for item in reversed(found.items)}

    async def signature(self):
        found = await self.client.text_document_signature_help_async(types.SignatureHelpParams(**self.cursor))
        active = found and found.signatures[found.active_signature]
        return found and (active.label, active.parameters[found.active_parameter].label)

    async def hover(self):
        found = await self.client.text_document_hover_async(types.HoverParams(**self.cursor))
        return found and found.contents.value

    def places(self, locations):
        """Each one's file, its line from 1, and its text."""
        named = [(self.name(place.uri), place.range) for place in locations]
        return sorted((file, span.start.line + 1, self.covered(file, span)) for file, span in named)

    async def definitions(self):
        return self.places(await self.client.text_document_definition_async(types.DefinitionParams(**self.cursor)))

    async def references(self, with_definition=False):
        params = types.ReferenceParams(context=types.ReferenceContext(with_definition), **self.cursor)
        return self.places(await self.client.text_document_references_async(params))
