"""Left to itself, the tester would name things that do not exist, and see little but 404s."""

import json
from collections import Counter
from pathlib import Path

import schemathesis

STORES = json.loads(Path("stores.json").read_text(encoding="utf-8"))
calls = Counter()

schemathesis.serializer.alias("application/x-ndjson", "text/plain")


def store_for(case, turn):
    if case.method == "DELETE" and case.path.endswith(("{namespace}", "{profile}")):
        return {"namespaces": "default", "profiles": "ada"}
    if case.method == "DELETE" and ("/memories/" in case.path or "/messages/" in case.path):
        return STORES["doomed"]
    steers = case.method != "GET" and case.path.endswith(("/settings", "/consent"))
    spoils = steers or case.method == "DELETE"
    return STORES["spoilt" if spoils or turn % 5 == 4 else "kept"]


@schemathesis.hook
def before_call(context, case, kwargs):
    calls[case.operation.label] += 1
    turn = calls[case.operation.label]
    if turn % 5 == 0:
        return
    store = store_for(case, turn)
    steps = case.path.split("/")
    for before, step in zip(steps, steps[1:]):
        # The third call names the profile, and keeps a made-up id within it.
        is_made_up = turn % 5 == 3 and before not in ("namespaces", "profiles")
        if step.startswith("{") and before in store and not is_made_up:
            case.path_parameters[step.strip("{}")] = store[before]

    # The schema lets a message be anything, and almost nothing is one.
    if isinstance(case.body, dict) and isinstance(case.body.get("messages"), list) and turn % 5 < 3:
        texts = [json.dumps(each, ensure_ascii=False) for each in case.body["messages"]]
        messages = [{"role": "user", "content": f"I keep {text}"} for text in texts]
        case.body = {**case.body, "messages": messages}
    if isinstance(case.body, dict) and "recallId" in case.body and turn % 5 < 3:
        case.body = {**case.body, "recallId": store["recall"], "used": []}
    if case.path.endswith("/import") and isinstance(case.body, str) and turn % 5 < 3:
        lines = STORES["doomed"]["export"].splitlines(keepends=True)
        if turn % 5 == 2:
            lines[turn % len(lines)] = case.body
        case.body = "".join(lines)


@schemathesis.hook
def after_call(context, case, response):
    with open("replies.jsonl", "a", encoding="utf-8") as replies:
        print(json.dumps([case.operation.label, response.status_code]), file=replies)
