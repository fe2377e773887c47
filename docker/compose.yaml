# Run these from the top of the checkout, with .env filled in. They need Compose 2.24 or later.
#
# One process on SQLite, on port 8000:
#   docker compose -f docker/compose.yaml --env-file .env up -d --build
#
# Or two replicas on PostgreSQL, on ports 8001 and 8002, once POSTGRES_PASSWORD is set in .env:
#   docker compose -f docker/compose.yaml --env-file .env up -d --build replica-1 replica-2
#
# The ports are published on loopback, for a TLS proxy on the same host. BIND_ADDRESS changes that.
# SSL_CERT_FILE, REQUESTS_CA_BUNDLE and VMANAGE_CA_BUNDLE name files on the host, by absolute path, and are mounted.
# A model on the host is at http://host.docker.internal:PORT/v1.
name: wansleuth

x-environment: &environment
  WANSLEUTH_DATA_DIR: /data
  SSL_CERT_FILE: ${SSL_CERT_FILE:+/run/secrets/authority}
  REQUESTS_CA_BUNDLE: ${REQUESTS_CA_BUNDLE:+/run/secrets/webex-authority}
  VMANAGE_CA_BUNDLE: ${VMANAGE_CA_BUNDLE:+/run/secrets/manager-authority}

x-service: &service
  build:
    context: ..
    dockerfile: docker/Dockerfile
    secrets: [authority]
    args:
      HTTPS_PROXY: ${HTTPS_PROXY:-}
      NO_PROXY: ${NO_PROXY:-}
  secrets: [authority, webex-authority, manager-authority]
  extra_hosts: ["host.docker.internal:host-gateway"]
  # Any other file or folder that a setting names, such as WANSLEUTH_RUNBOOKS_DIR, must be mounted under `volumes`.
  env_file:
    - path: ../.env
      required: false
  # A replica exits when it loses the database, and relies on being started again.
  restart: unless-stopped
  stop_grace_period: 20s
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-replica: &replica
  <<: *service
  profiles: [postgres]
  environment:
    <<: *environment
    DATABASE_URL: postgresql://wansleuth@postgres/wansleuth
    # Outside the URL, so that no character in it needs escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:-}
  depends_on:
    postgres:
      condition: service_healthy

services:
  wansleuth:
    <<: *service
    environment: *environment
    ports: ["${BIND_ADDRESS:-127.0.0.1}:8000:8000"]
    volumes: ["data:/data"]

  replica-1:
    <<: *replica
    ports: ["${BIND_ADDRESS:-127.0.0.1}:8001:8000"]

  replica-2:
    <<: *replica
    ports: ["${BIND_ADDRESS:-127.0.0.1}:8002:8000"]

  postgres:
    image: docker.io/library/postgres:17
    profiles: [postgres]
    restart: unless-stopped
    stop_grace_period: 20s
    environment:
      POSTGRES_USER: wansleuth
      # The image refuses to create a database while this is empty. Marking it as required here would stop the
      # SQLite service too, because Compose fills in every service, whichever is started.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    healthcheck:
      # Over TCP, because the server that runs during the first set-up answers on its socket only.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, wansleuth]
      interval: 5s
      start_period: 30s
    volumes: ["postgres:/var/lib/postgresql/data"]

secrets:
  authority:
    file: ${SSL_CERT_FILE:-/dev/null}
  webex-authority:
    file: ${REQUESTS_CA_BUNDLE:-/dev/null}
  manager-authority:
    file: ${VMANAGE_CA_BUNDLE:-/dev/null}

volumes:
  data:
  postgres:
