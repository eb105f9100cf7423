# Neo4j for notables. Choose a password of eight characters or more, then start it:
#   export NEO4J_PASSWORD=...
#   docker compose up --detach --wait
services:
  neo4j:
    image: neo4j:5.26.30-community
    ports:
      - "127.0.0.1:7474:7474" # Neo4j Browser
      - "127.0.0.1:7687:7687" # Bolt
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to a password of eight characters or more}"
      NEO4J_server_memory_heap_max__size: 2G
      NEO4J_server_memory_pagecache_size: 1G
      NEO4J_dbms_usage__report_enabled: "false"
    volumes:
      - data:/data
    healthcheck:
      # cypher-shell reads the password from its environment, which keeps it out of the process list.
      test: ["CMD-SHELL", "NEO4J_USERNAME=neo4j NEO4J_PASSWORD=\"$${NEO4J_AUTH#*/}\" cypher-shell 'RETURN 1'"]
      interval: 30s
      timeout: 20s
      retries: 6
      start_period: 60s
    restart: unless-stopped

volumes:
  data:
