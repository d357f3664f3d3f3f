# PostgreSQL, a server, and workers of one core each. See docs/scaling.md.
#   docker compose up --build --detach --scale worker=4
name: botarena

x-arena: &arena
  build:
    context: .
    args:
      LANGUAGES: ${ARENA_LANGUAGES:-}
  init: true
  restart: unless-stopped
  cap_drop: [ALL]

services:
  db:
    image: postgres:15-bookworm
    user: postgres
    command: [postgres, -c, shared_buffers=1GB, -c, max_wal_size=4GB]
    environment:
      POSTGRES_USER: arena
      POSTGRES_PASSWORD: &password ${ARENA_DB_PASSWORD:?set it in .env}
    volumes: ["data:/var/lib/postgresql/data"]
    networks: [data]
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    healthcheck:
      # By TCP, since the server that first makes the database has only a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, arena]
      interval: 5s
      start_period: 1m

  server:
    <<: *arena
    command: [arena-server, --config, /etc/botarena/arena.toml, --db, "postgresql://arena@db/arena",
              --listen, "0.0.0.0:7420", --http, "0.0.0.0:7421", --workers, "0", --plaintext]
    environment:
      PGPASSWORD: *password
      ARENA_ADMIN_TOKEN: ${ARENA_ADMIN_TOKEN:?set it in .env}
      ARENA_WORKER_TOKEN: &worker-token ${ARENA_WORKER_TOKEN:?set it in .env}
    # An empty config gives the default ladders.
    volumes: ["${ARENA_CONFIG:-/dev/null}:/etc/botarena/arena.toml:ro"]
    ports:
      - ${ARENA_BIND:-127.0.0.1}:7420:7420
      - ${ARENA_BIND:-127.0.0.1}:7421:7421
    networks: [default, data, work]
    depends_on:
      db: {condition: service_healthy}
    security_opt: ["no-new-privileges:true"]
    healthcheck:
      test: [CMD, curl, --fail, --silent, --noproxy, "*", "http://127.0.0.1:7421/healthz"]
      interval: 5s
      start_period: 1m

  worker:
    <<: *arena
    command: [arena-server, worker, --server, "plain://server:7420", --workers, "1",
              --health-file, /var/lib/botarena/connected]
    environment:
      ARENA_WORKER_TOKEN: *worker-token
    # Through this folder the workers agree on who has which core.
    volumes: ["scratch:/tmp"]
    networks: [work]
    depends_on:
      server: {condition: service_healthy}
    # Above a build's allowance, and that of three bots.
    mem_limit: 3g
    # For the job in hand.
    stop_grace_period: 3m
    # The sandbox makes namespaces, and mounts a /proc of its own.
    security_opt:
      - no-new-privileges:true
      - seccomp=unconfined
      - apparmor=unconfined
      - systempaths=unconfined
    healthcheck:
      test: [CMD, test, -e, /var/lib/botarena/connected]
      interval: 5s
      start_period: 1m

volumes:
  data:
  scratch:

# Workers reach the server, and neither the database nor the internet.
networks:
  data: {internal: true}
  work: {internal: true}
