//! The answers, in the protocol's JSON.

use serde_json::{Value as Json, json};

use crate::lookup::completion::{Completions, Suggestion, SuggestionKind};
use crate::lookup::findings::{Finding, Fix};
use crate::lookup::lines::{Caret, LineMap, Selection};
use crate::lookup::signatures::{CallHelp, Signature};

pub(super) fn capabilities() -> Json {
    const INCREMENTAL: u8 = 2;
    json!({
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": INCREMENTAL, "save": true },
            "completionProvider": { "triggerCharacters": [".", "\"", "'", "-"] },
            "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        },
        "serverInfo": { "name": "turnwright", "version": env!("CARGO_PKG_VERSION") },
    })
}

pub(super) fn diagnostic(finding: &Finding) -> Json {
    json!({
        "range": finding.selection,
        "severity": if finding.is_error { 1 } else { 2 },
        "code": finding.kind,
        "source": "turnwright",
        "message": finding.words,
    })
}

pub(super) fn quick_fix(uri: &str, finding: &Finding, fix: &Fix) -> Json {
    json!({
        "title": format!("Change to `{}`", fix.text),
        "kind": "quickfix",
        "isPreferred": true,
        "diagnostics": [diagnostic(finding)],
        "edit": { "changes": { uri: [{ "range": fix.selection, "newText": fix.text }] } },
    })
}

pub(super) fn markdown(text: &str) -> Json {
    json!({ "kind": "markdown", "value": text })
}

pub(super) fn completions(completions: &Completions, text: &str, caret: Caret) -> Json {
    let lines = LineMap::of(text);
    let end = lines.offset(caret);
    let line_start = lines.offset(Caret { character: 0, ..caret });
    let replaced = lines.selection(end.saturating_sub(completions.typed).max(line_start)..end);
    let items: Vec<Json> =
        completions.items.iter().zip(0..).map(|(item, rank)| completion(item, rank, replaced)).collect();
    json!({ "isIncomplete": false, "items": items })
}

fn completion(item: &Suggestion, rank: usize, replaced: Selection) -> Json {
    let kind = match item.kind {
        SuggestionKind::Function => 3,
        SuggestionKind::Key => 5,
        SuggestionKind::Variable => 6,
        SuggestionKind::Property => 10,
        SuggestionKind::Keyword => 14,
        SuggestionKind::Name => 20,
    };
    let written = if item.needs_quotes { json!(item.label).to_string() } else { item.label.clone() };
    let mut entry = json!({
        "label": item.label,
        "kind": kind,
        "sortText": format!("{rank:05}"),
        "textEdit": { "range": replaced, "newText": written },
    });
    if !item.detail.is_empty() {
        entry["detail"] = json!(item.detail);
    }
    if !item.about.is_empty() {
        entry["documentation"] = markdown(&item.about);
    }
    entry
}

pub(super) fn call_help(help: &CallHelp) -> Json {
    let signature = |signature: &Signature| {
        let parameters: Vec<Json> = signature.parameters.iter().map(|name| json!({ "label": name })).collect();
        json!({ "label": signature.label, "parameters": parameters, "documentation": markdown(&signature.about) })
    };
    let fitting = help.signatures.iter().position(|signature| help.argument < signature.parameters.len());
    json!({
        "signatures": help.signatures.iter().map(signature).collect::<Vec<_>>(),
        "activeSignature": fitting.unwrap_or(0),
        "activeParameter": help.argument,
    })
}
