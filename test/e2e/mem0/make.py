"""Writes get-all.json with the real package: pip install mem0ai==2.2.1 && python make.py"""

import json
import os
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

folder = tempfile.mkdtemp()
os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=folder)
from mem0 import Memory  # It reads both settings when it is imported.


class Embeddings(BaseHTTPRequestHandler):
    """Stands in for an embedding model. get_all compares no vectors."""

    def do_POST(self):
        texts = json.loads(self.rfile.read(int(self.headers["content-length"])))["input"]
        data = [{"index": index, "embedding": [1, 0, 0, 0]} for index in range(len(texts))]
        self.send_response(200)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"data": data}).encode())


server = HTTPServer(("127.0.0.1", 0), Embeddings)
threading.Thread(target=server.serve_forever, daemon=True).start()
local = {"api_key": "none", "openai_base_url": f"http://127.0.0.1:{server.server_port}"}
memory = Memory.from_config({
    "llm": {"provider": "openai", "config": local},
    "embedder": {"provider": "openai", "config": {**local, "embedding_dims": 4}},
    "vector_store": {"provider": "qdrant", "config": {"path": f"{folder}/q", "embedding_model_dims": 4}},
})


def add(text, day, metadata={}, **owner):
    dated = {"created_at": f"{day}T09:00:00-07:00", **metadata}
    return memory.add(text, infer=False, metadata=dated, **owner)["results"][0]["id"]


add("I live in Basel", "2024-06-01", user_id="ines")
add("I live in Turin", "2023-02-01", user_id="ines")
add("Keeps four beehives", "2024-03-10", {"source": {"app": "diary"}, "tags": ["bees"], "stars": 5}, user_id="ines", agent_id="coach", run_id="spring")
memory.update(add("Plays the flute", "2024-01-05", user_id="bo"), "Plays the oboe")
add("Parks in bay 12", "2024-01-06", user_id="bo", expiration_date="2099-01-31")
add([{"role": "assistant", "content": "Training plans run for six weeks"}], "2024-02-02", agent_id="coach")
add("The ticket concerns a late parcel", "2024-04-04", run_id="ticket-7")

owners = [{"user_id": "ines"}, {"user_id": "bo"}, {"agent_id": "coach"}, {"run_id": "ticket-7"}]
results = [memory.get_all(filters=owner, top_k=1000) for owner in owners]
Path(__file__).with_name("get-all.json").write_text(json.dumps(results, indent=2) + "\n")
