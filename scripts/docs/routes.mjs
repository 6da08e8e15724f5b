import { NestFactory } from '@nestjs/core';
import { GatewayModule } from '../../dist/apps/gateway/src/gateway.module.js';
import { documentOf } from '../../dist/apps/gateway/src/openapi.js';
import { code, paragraphs, table } from './markdown.mjs';

// A preview makes no provider, so no store is reached.
const stores = { shared: {}, redis: { defineCommand() {} } };
const app = await NestFactory.create(GatewayModule.of({}, {}, stores), { preview: true, logger: ['error'] });

const operations = Object.entries(documentOf(app).paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, { summary, security }]) => ({
    row: [code(`${method.toUpperCase()} ${path}`), summary],
    caller: Object.keys(security[0] ?? { anyone: [] })[0],
  })),
);

const HEADINGS = { user: "With a user's key or token", admin: 'With the admin token', anyone: 'With no key' };

export const routes = paragraphs(
  Object.entries(HEADINGS).map(([caller, heading]) => [
    `## ${heading}`,
    table(
      ['Route', 'Does'],
      operations.filter((each) => each.caller === caller).map(({ row }) => row),
    ),
  ]),
);
