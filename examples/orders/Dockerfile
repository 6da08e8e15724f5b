FROM node:24.16.0-alpine AS build
WORKDIR /app
COPY package.json tallyline-toolkit-*.tgz ./
RUN npm install --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts && chmod -R a+rX package.json dist

FROM node:24.16.0-alpine
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
CMD ["node", "dist/main.js"]
