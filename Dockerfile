FROM node:24.16.0-alpine AS base
WORKDIR /app

FROM base AS tools
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund

FROM tools AS build
COPY . .
# Copied files keep the clone's modes, and the apps do not run as their owner.
RUN npm run build \
  && npm prune --omit=dev --ignore-scripts \
  && chmod -R a+rX package.json LICENSE dist \
  && chmod a+x dist/apps/cli/src/main.js \
  && find dist -name '*.map' -delete

# One image for both apps: the command is `gateway` or `executor`. It also takes `users`, `keys` and `toolsets`.
FROM base
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 XDG_CACHE_HOME=/app/cache
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN ln -s /app/dist/apps/cli/src/main.js /usr/local/bin/tallyline
# A container cannot write to its own files, so it could not fetch the OCR library on first use.
RUN tallyline install-ocr && chmod -R a+rX /app/cache && rm -rf /root/.npm
USER 1000:1000
EXPOSE 3000
# The flag keeps compiled code through quiet spells. docs/operations.md says what it costs.
ENTRYPOINT ["node", "--no-memory-reducer", "/usr/local/bin/tallyline"]
CMD ["gateway"]
