# Neo4j for notables. Choose a password of eight characters or more, without "/", then start it:
#   export NEO4J_PASSWORD=...
#   docker compose up --detach --wait
services:
  # Neo4j's image would print any other password in its log, fail, and be restarted for ever.
  password-has-8-characters-and-no-slash:
    image: neo4j:5.26.30-community
    network_mode: none
    environment:
      PASSWORD: "${NEO4J_PASSWORD:-}"
    entrypoint:
      - bash
      - -c
      - '[[ $$PASSWORD =~ ^[^/]{8,}$$ ]] || { echo "NEO4J_PASSWORD needs eight characters or more, and no /" >&2; exit 1; }'

  neo4j:
    image: neo4j:5.26.30-community
    depends_on:
      password-has-8-characters-and-no-slash:
        condition: service_completed_successfully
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
