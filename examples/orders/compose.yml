# Adds the shop to Tallyline's Compose stack. README.md has the commands. Paths are from the repository's root.
x-shop: &shop
  extends: { file: docker-compose.yml, service: executor }
  build: examples/orders
  command: [node, dist/main.js]
  env_file: !reset []
  environment:
    PORT: 3100
    DATABASE_URL: postgres://postgres:${SHOP_DATABASE_PASSWORD:?put one in .env}@shop-postgres/postgres
    SESSION_SECRET: ${SHOP_SESSION_SECRET:?put one in .env}
    SHOP_PASSWORD: ${SHOP_PASSWORD:?put one in .env}
    TALLYLINE_URL: http://gateway:3000
    TALLYLINE_PUBLIC_URL: http://127.0.0.1:${PORT:-3000}
    TALLYLINE_ADMIN_TOKEN: ${ADMIN_TOKEN}

services:
  gateway:
    environment:
      CORS_ORIGINS: http://127.0.0.1:3100,http://localhost:3100,${CORS_ORIGINS:-}

  shop:
    <<: *shop
    ports: ['127.0.0.1:3100:3100']
    depends_on:
      gateway: { condition: service_healthy }
      shop-postgres: { condition: service_healthy }

  # The same app with no published port, so that any number can run. They start once `shop` has made the tables.
  shop-executor:
    <<: *shop
    depends_on:
      shop: { condition: service_healthy }

  shop-postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    networks: [stores]
    environment:
      POSTGRES_PASSWORD: ${SHOP_DATABASE_PASSWORD}
    volumes:
      - shop-postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1]
      interval: 5s
      start_period: 30s

volumes:
  shop-postgres:
