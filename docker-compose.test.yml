# Adds the scripted model, for `npm run test:compose`. Ports are chosen by the system.
name: tallyline-test

services:
  model:
    build: { context: ., target: tools }
    command: [node, --import, tsx, test/support/model/main.ts]
    init: true
    # It runs as root, since a clone that was made under umask 077 is closed to other users.
    environment: { HOST: 0.0.0.0, PORT: 8080 }
    volumes:
      - ./test/support/model:/app/test/support/model:ro
      - ./libs/toolkit/src/scripted-model:/app/libs/toolkit/src/scripted-model:ro
    ports:
      - 127.0.0.1::8080
    healthcheck:
      test: [CMD, wget, -Y, 'off', -q, -O, /dev/null, 'http://127.0.0.1:8080/health']
      interval: 2s
      start_period: 30s

  executor:
    env_file: !reset []

  gateway:
    env_file: !reset []
    environment:
      OPENAI_BASE_URL: http://model:8080/v1
      OPENAI_API_KEY: none
      OPENAI_MODEL: scripted,scripted-other
      RATE_LIMIT_PER_MINUTE: 0
      CORS_ORIGINS: https://app.example
      SIGN_UP: 'true'
    ports: !override
      - 127.0.0.1::3000
    depends_on:
      model: { condition: service_healthy }
