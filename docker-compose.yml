# `factline up` runs this file where a Docker engine answers. By hand:
#   NEO4J_PASSWORD=<8 characters or more, no "/"> docker compose up --detach --wait neo4j
# Ollama is started only for a model that is named.
name: factline

services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    stop_grace_period: 1m
    ports:
      - 127.0.0.1:${FACTLINE_BOLT_PORT:-7687}:7687
      - 127.0.0.1:${FACTLINE_HTTP_PORT:-7474}:7474
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 characters or more}
      # The Browser connects to the address that the server advertises.
      NEO4J_server_bolt_advertised__address: 127.0.0.1:${FACTLINE_BOLT_PORT:-7687}
      NEO4J_server_http_advertised__address: 127.0.0.1:${FACTLINE_HTTP_PORT:-7474}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_db_tx__log_preallocate: "false"
      NEO4J_internal_cypher_use__parameter__size: "false"
    volumes:
      - neo4j-data:/data
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:7474"]
      interval: 10s
      timeout: 5s
      retries: 6
      start_period: 2m

  ollama:
    image: ollama/ollama:0.24.0
    restart: unless-stopped
    ports:
      - 127.0.0.1:${FACTLINE_OLLAMA_PORT:-11434}:11434
    environment:
      OLLAMA_NO_CLOUD: "1"
    volumes:
      - ollama-data:/root/.ollama
    healthcheck:
      test: [CMD, ollama, list]
      interval: 10s
      timeout: 5s
      retries: 6
      start_period: 30s

volumes:
  neo4j-data:
  ollama-data:
