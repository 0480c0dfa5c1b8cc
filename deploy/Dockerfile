# One image runs every app; the command chooses which.
ARG NODE_IMAGE=node:22-bookworm-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /app
COPY . .
RUN --mount=type=cache,target=/root/.npm npm ci --include=dev && npm run build

FROM build AS tests
# For the tests that break things, which start a lite stack of their own.
RUN apt-get update \
  && apt-get install -y --no-install-recommends postgresql procps \
  && rm -rf /var/lib/apt/lists/*
# The image has no browser. `npm test -- console` runs the console's tests.
CMD ["npm", "run", "jest", "--", "--selectProjects=system", "--testPathIgnorePatterns=/test/(console-|webhooks)"]

FROM build AS pruned
RUN --mount=type=cache,target=/root/.npm npm prune --omit=dev && rm -rf .turbo test

FROM ${NODE_IMAGE} AS app
ENV NODE_ENV=production MALLOC_ARENA_MAX=2
WORKDIR /app
COPY --from=pruned /app .
RUN install -d -o node -g node /var/lib/makegood
USER node
CMD ["node", "apps/cli/bin/makegood.js", "--help"]
