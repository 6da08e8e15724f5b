# Put an ADMIN_TOKEN in .env, then:
#   docker compose up --build --wait --scale executor=3
name: tallyline

# Both apps get all of .env. These come on top of it.
x-settings: &settings
  HOST: 0.0.0.0
  MONGO_URL: ''
  REDIS_URL: ''
  MONGO_URL_FILE: /secrets/mongo-url
  REDIS_URL_FILE: /secrets/redis-url
  # The settings of every process may also be given for one command, as in: MIGRATE=false docker compose up
  NAMESPACE: ${NAMESPACE:-}
  LOG_LEVEL: ${LOG_LEVEL:-}
  MIGRATE: ${MIGRATE:-}
  DRAIN_SECONDS: ${DRAIN_SECONDS:-}
  OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT:-}

x-service: &service
  restart: unless-stopped
  security_opt: [no-new-privileges:true]
  logging:
    options: { max-size: 10m, max-file: '3' }

x-store: &store
  <<: *service
  networks: [stores]
  depends_on:
    secrets: { condition: service_completed_successfully }

x-app: &app
  <<: *service
  build: .
  env_file:
    - { path: .env, required: false }
  # The owner of the files that hold the stores' URLs.
  user: '1000:1000'
  volumes:
    - secrets:/secrets:ro
  networks: [default, stores]
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  # Longer than DRAIN_SECONDS, so that work under way can end.
  stop_grace_period: 30s
  depends_on:
    mongo: { condition: service_healthy }
    redis: { condition: service_healthy }
  healthcheck:
    # Docker hands its proxy settings to containers, and this wget knows no `no_proxy`.
    test: [CMD, wget, -Y, 'off', -q, -O, /dev/null, 'http://127.0.0.1:3000/health/ready']
    interval: 5s
    timeout: 5s
    start_period: 60s

services:
  gateway:
    <<: *app
    command: [gateway]
    environment:
      <<: *settings
      PORT: 3000
      ADMIN_TOKEN: ${ADMIN_TOKEN:?put one in .env, such as the output of "openssl rand -hex 24"}
    # For a model that runs on the host. Docker Desktop has this name already.
    extra_hosts: ['host.docker.internal:host-gateway']
    ports:
      - ${HOST:-127.0.0.1}:${PORT:-3000}:3000

  # The ledger's. An executor of your own extends this service: see "Your own executor" in docs/operations.md.
  executor:
    <<: *app
    command: [executor]
    environment:
      <<: *settings
      EXECUTOR_HEALTH_PORT: 3000
      # It has no use for the gateway's secrets.
      ADMIN_TOKEN: ''
      OPENAI_API_KEY: ''
      RUN_WEBHOOK_SECRET: ''

  # Generates the stores' passwords once, and ends. MongoDB and Redis run as user 999, and the apps as 1000.
  secrets:
    image: redis:7.4.6-alpine
    network_mode: none
    security_opt: [no-new-privileges:true]
    tmpfs: [/data]
    volumes:
      - secrets:/secrets
    working_dir: /secrets
    entrypoint:
      - sh
      - -ec
      - |
        umask 077
        [ ! -e complete ] || exit 0
        for name in mongo-key mongo-password redis-password; do
          od -An -N24 -tx1 /dev/urandom | tr -d ' \n' > $$name
        done
        echo "mongodb://tallyline:$$(cat mongo-password)@mongo:27017/?replicaSet=tallyline" > mongo-url
        echo "uri: mongodb://__system:$$(cat mongo-key)@127.0.0.1/?authSource=local" > mongo-tools.yml
        echo "redis://:$$(cat redis-password)@redis:6379" > redis-url
        echo "requirepass $$(cat redis-password)" > redis.conf
        chown 999 mongo-key redis.conf
        chown 1000 mongo-url redis-url
        touch complete

  mongo:
    <<: *store
    image: mongo:7.0.28
    command:
      - --replSet=tallyline
      - --oplogSize=512
      - --bind_ip_all
      - --keyFile=/secrets/mongo-key
      - --setParameter=enableLocalhostAuthBypass=false
      - --quiet
      # The log of slow queries would quote users' words.
      - --slowOpSampleRate=0
    stop_grace_period: 30s
    volumes:
      - mongo:/data/db
      - mongo-config:/data/configdb
      - secrets:/secrets:ro
    # The first checks make the replica set that transactions need, and the apps' user, also on existing data.
    # The key file is the password of the built-in user __system.
    healthcheck:
      test:
        - CMD
        - mongosh
        - --quiet
        - --eval
        - |
          const secret = (name) => require('fs').readFileSync('/secrets/' + name, 'utf8');
          const admin = db.getSiblingDB('admin');
          const user = { pwd: secret('mongo-password'), roles: ['root'] };
          try {
            admin.auth('tallyline', user.pwd);
          } catch {
            db.getSiblingDB('local').auth('__system', secret('mongo-key'));
            if (!db.hello().setName) rs.initiate({ _id: 'tallyline', members: [{ _id: 0, host: 'mongo:27017' }] });
            if (admin.getUser('tallyline')) admin.updateUser('tallyline', user);
            else admin.createUser({ user: 'tallyline', ...user });
          }
          quit(db.hello().isWritablePrimary ? 0 : 1);
      interval: 10s
      timeout: 10s
      start_period: 60s

  # It keeps nothing on disk: jobs are made again from MongoDB.
  redis:
    <<: *store
    image: redis:7.4.6-alpine
    command: [redis-server, /secrets/redis.conf, --save, '', --appendonly, 'no', --maxmemory-policy, noeviction]
    tmpfs: [/data]
    volumes:
      - secrets:/secrets:ro
    healthcheck:
      test: [CMD-SHELL, 'REDISCLI_AUTH=$$(cat /secrets/redis-password) redis-cli ping | grep -q PONG']
      interval: 5s
      timeout: 5s
      start_period: 30s

networks:
  # The stores publish no port and have no route out.
  stores: { internal: true }

volumes:
  mongo:
  mongo-config:
  secrets:
