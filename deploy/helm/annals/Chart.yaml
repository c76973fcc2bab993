apiVersion: v2
name: annals
description: Self-hosted long-term memory for AI agents, on your PostgreSQL, Kafka and Elasticsearch
type: application
version: 0.1.0
appVersion: 0.1.0
# For the preStop hook's `sleep`.
kubeVersion: '>=1.30.0-0'
