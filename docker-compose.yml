# PostgreSQL, a server, and workers of one core each, under Docker or Podman. See docs/scaling.md.
#   docker compose up --build --detach
# Debian 12's podman-compose reads this file too. It knows no `${A:+b}`, no empty default and no
# network alias, and it takes a health check only as a string.
name: botarena

x-arena: &arena
  image: ${ARENA_IMAGE:-localhost/botarena}
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  # The sandbox makes namespaces, and mounts a /proc of its own. The workers run uploads in it,
  # and the server runs the referees of own games.
  security_opt:
    - no-new-privileges:true
    - seccomp=unconfined
    - apparmor=unconfined
    # Podman's socket ignores the default, and Docker refuses Podman's `unmask=ALL`.
    - ${ARENA_UNMASK:-systempaths=unconfined}

# Every service needs a stop_grace_period. Through Podman's socket, one without it is killed at once.
services:
  db:
    image: docker.io/library/postgres:15-bookworm
    user: postgres
    command: [postgres, -c, shared_buffers=1GB, -c, max_wal_size=4GB]
    environment:
      POSTGRES_USER: arena
      POSTGRES_PASSWORD: &password ${ARENA_DB_PASSWORD:?set it in .env}
    volumes: ["data:/var/lib/postgresql/data"]
    networks: [data]
    restart: unless-stopped
    stop_grace_period: 1m
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    healthcheck:
      # By TCP, since the server that first makes the database has only a socket.
      test: pg_isready --host 127.0.0.1 --username arena
      interval: 5s
      start_period: 1m

  server:
    <<: *arena
    build:
      context: .
      args:
        LANGUAGES: "${ARENA_LANGUAGES:- }"
    # Under TLS the workers must find the server by a name that its certificate covers.
    container_name: ${ARENA_TLS_NAME:-botarena-server}
    command: [arena-compose, server]
    environment:
      PGPASSWORD: *password
      ARENA_ADMIN_TOKEN: ${ARENA_ADMIN_TOKEN:?set it in .env}
      ARENA_WORKER_TOKEN: &worker-token ${ARENA_WORKER_TOKEN:?set it in .env}
      ARENA_TLS_NAME: &tls-name ${ARENA_TLS_NAME:-none}
      # For `arena` in this container.
      ARENA_SERVER: ${ARENA_TLS_NAME:-127.0.0.1}:7420
    volumes:
      # A folder, since a mounted file stays the old one when an editor replaces it.
      - ${ARENA_FOLDER:-./scripts/deploy/compose}:/arena:ro
      - ${ARENA_CONFIG:-/dev/null}:/etc/botarena/arena.toml:ro
      - &authority ${ARENA_TLS_CA:-/dev/null}:/etc/botarena/tls-ca.pem:ro
    ports:
      - ${ARENA_BIND:-127.0.0.1}:7420:7420
      - ${ARENA_BIND:-127.0.0.1}:7421:7421
    networks: [default, data, work]
    depends_on:
      db: {condition: service_healthy}
    stop_grace_period: 1m
    healthcheck:
      test: arena-compose health
      interval: 5s
      # An own game may first have to be built.
      start_period: 5m

  worker:
    <<: *arena
    # The server's build makes the image.
    pull_policy: never
    deploy:
      replicas: ${ARENA_WORKERS:-1}
    command: [arena-compose, worker]
    environment:
      ARENA_WORKER_TOKEN: *worker-token
      ARENA_TLS_NAME: *tls-name
    volumes:
      # Through this folder the workers agree on who has which core.
      - scratch:/tmp
      - *authority
    networks: [work]
    depends_on:
      server: {condition: service_healthy}
    # Above a build's allowance, and that of three bots.
    mem_limit: 3g
    # For the job in hand.
    stop_grace_period: 3m
    healthcheck:
      test: test -e /var/lib/botarena/connected
      interval: 5s
      start_period: 1m

volumes:
  data:
  scratch:

# Workers reach the server, and neither the database nor the internet.
networks:
  default: {}
  data: {internal: true}
  work: {internal: true}
