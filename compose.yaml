# War Council with PostgreSQL. docs/hosting.md says how to make the .env that this reads.
name: warcouncil

services:
  server:
    build: .
    restart: unless-stopped
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ports:
      # The same port inside as outside, so that the printed link works.
      - "${PUBLISH_ON:-127.0.0.1}:${WARCOUNCIL_PORT:-8000}:${WARCOUNCIL_PORT:-8000}"
    environment:
      WARCOUNCIL_DATABASE: postgresql://warcouncil@database/warcouncil
      # Apart from the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?put one in .env, as docs/hosting.md shows}
      WARCOUNCIL_HOST_KEY: ${WARCOUNCIL_HOST_KEY:?put one in .env, as docs/hosting.md shows}
      WARCOUNCIL_PORT: ${WARCOUNCIL_PORT:-8000}
      WARCOUNCIL_PUBLIC_URL: ${WARCOUNCIL_PUBLIC_URL:-}
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: docker.io/library/postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: warcouncil
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put one in .env, as docs/hosting.md shows}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it first sets itself up, it answers on its Unix socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, warcouncil]
      interval: 5s
      retries: 12

volumes:
  data:
  database:
