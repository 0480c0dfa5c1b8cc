# The full profile. First write each container's settings and secrets:
#
#   npm run compose:files -- --sandbox
#   docker compose --profile sandbox up --build
#
# docs/deploying.md has the rest. The env files are marked optional only so that this file can be
# checked before they exist; a container that lacks its own stops and names what is missing.
name: makegood

x-app: &app
  build: { context: ., dockerfile: deploy/Dockerfile, target: app }
  init: true
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  stop_grace_period: 15s
  healthcheck:
    test: [CMD, node, deploy/ready.mjs]
    interval: 10s
    timeout: 5s
    start_period: 90s

x-service: &service
  <<: *app
  networks: [backend]
  volumes:
    - type: bind
      source: ./.makegood/compose/config
      target: /etc/makegood
      read_only: true
      bind: { create_host_path: false }
  depends_on:
    provision: { condition: service_completed_successfully }
    redis: { condition: service_healthy }
    kafka: { condition: service_healthy }

services:
  intake:
    <<: *service
    command: [node, apps/intake/dist/bundle/main.js]
    env_file: [{ path: .makegood/compose/intake.env, required: false }]
    networks: [backend, outside]

  order-reader:
    <<: *service
    command: [node, apps/order-reader/dist/bundle/main.js]
    env_file: [{ path: .makegood/compose/order-reader.env, required: false }]
    networks: [backend, outside]

  policy-engine:
    <<: *service
    command: [node, apps/policy-engine/dist/bundle/main.js]
    env_file: [{ path: .makegood/compose/policy-engine.env, required: false }]

  approval:
    <<: *service
    command: [node, apps/approval/dist/bundle/main.js]
    env_file: [{ path: .makegood/compose/approval.env, required: false }]
    networks: [backend, outside]

  refund-executor:
    <<: *service
    command: [node, apps/refund-executor/dist/bundle/main.js]
    env_file: [{ path: .makegood/compose/refund-executor.env, required: false }]
    networks: [backend, payments]

  audit:
    <<: *service
    command: [node, apps/audit/dist/bundle/main.js]
    env_file: [{ path: .makegood/compose/audit.env, required: false }]
    networks: [backend, outside]

  console:
    <<: *app
    command: [node, apps/console/dist/bundle/main.js]
    env_file: [{ path: .makegood/compose/console.env, required: false }]
    networks: [backend, outside, steering]
    ports: ['127.0.0.1:4000:4000']
    depends_on:
      intake: { condition: service_healthy }
      order-reader: { condition: service_healthy }
      policy-engine: { condition: service_healthy }
      approval: { condition: service_healthy }
      refund-executor: { condition: service_healthy }
      audit: { condition: service_healthy }

  provision:
    <<: *app
    command: [node, apps/cli/bin/makegood.js, provision]
    env_file: [{ path: .makegood/compose/provision.env, required: false }]
    networks: [backend]
    restart: 'no'
    healthcheck: { disable: true }
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    # A failed statement or its error may hold a password or a customer's words, so neither is logged.
    command:
      - postgres
      - --max_connections=300
      - --log_min_error_statement=panic
      - --log_min_messages=log
      - --log_error_verbosity=terse
    environment: { POSTGRES_DB: makegood }
    env_file: [{ path: .makegood/compose/postgres.env, required: false }]
    networks: [backend]
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      # Over TCP, since the server that runs during the first set-up listens on a socket only.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 3s
      retries: 40

  redis:
    image: redis:7.4
    restart: unless-stopped
    user: redis
    # The password goes in on stdin, since anyone on the host can read a command line.
    command:
      - sh
      - -c
      - |
        exec redis-server - <<END
        requirepass $${REDISCLI_AUTH:?}
        appendonly yes
        maxmemory-policy noeviction
        END
    env_file: [{ path: .makegood/compose/redis.env, required: false }]
    networks: [backend]
    volumes: ['redis:/data']
    healthcheck:
      test: [CMD-SHELL, 'redis-cli ping | grep -q PONG']
      interval: 3s
      retries: 40

  kafka:
    image: apache/kafka:4.1.2
    restart: unless-stopped
    # Giving any property drops the image's defaults, so all are here.
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: PLAINTEXT
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: 'false'
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
    networks: [backend]
    volumes: ['kafka:/var/lib/kafka/data']
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, '--bootstrap-server=kafka:9092', --list]
      interval: 30s
      timeout: 20s
      start_period: 120s

  sandbox:
    <<: *app
    profiles: [sandbox, system-tests]
    command: [node, apps/sandbox/dist/bundle/main.js]
    environment: { SANDBOX_PARTS: shop, SANDBOX_DATA_DIR: /var/lib/makegood }
    env_file: [{ path: .makegood/compose/sandbox.env, required: false }]
    networks: [outside, steering]
    ports: ['127.0.0.1:4010:4010']
    volumes: ['sandbox:/var/lib/makegood']

  provider:
    <<: *app
    profiles: [sandbox, system-tests]
    command: [node, apps/sandbox/dist/bundle/main.js]
    environment: { SANDBOX_PARTS: provider, SANDBOX_DATA_DIR: /var/lib/makegood }
    env_file: [{ path: .makegood/compose/provider.env, required: false }]
    networks:
      payments: { aliases: [provider-wire] }
      steering: { aliases: [provider-steering] }
    volumes: ['provider:/var/lib/makegood']

  system-tests:
    profiles: [system-tests]
    build: { context: ., dockerfile: deploy/Dockerfile, target: tests }
    init: true
    environment: { MAKEGOOD_TEST_CONNECTION: /run/makegood/connection.json }
    networks: [backend, outside]
    volumes:
      - type: bind
        source: ./.makegood/compose
        target: /run/makegood
        read_only: true
        bind: { create_host_path: false }
    depends_on:
      console: { condition: service_healthy }
      sandbox: { condition: service_healthy }
      provider: { condition: service_healthy }

networks:
  # The services and their servers. It has no way out.
  backend: { internal: true }
  # Helpdesks, shops, models and webhook endpoints.
  outside: {}
  # The executor's way to the payment provider.
  payments: {}
  # The sandbox steers its provider here, and the provider's webhooks reach the console.
  steering: { internal: true }

volumes:
  postgres: {}
  redis: {}
  kafka: {}
  sandbox: {}
  provider: {}
