import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, type SchemaObject, SwaggerModule } from '@nestjs/swagger';
import { z } from 'zod';
import { WIRE } from './completions/wire.js';
import { EVENT_MODELS, RESULT_SCHEMA, RUN_EVENT_SCHEMA } from './runs/index.js';
import { ProblemBody } from './http/problem.js';
import { documentProblems } from './http/problem-docs.js';
import { UI_WIRE } from './ui/wire.js';

export function serveOpenApi(app: INestApplication): void {
  SwaggerModule.setup('docs', app, () => documentOf(app), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Tallyline API',
  });
}

export function documentOf(app: INestApplication): OpenAPIObject {
  const head = new DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle('Tallyline')
    .setDescription('Lets a language model act on your data, each action exactly once.')
    .setVersion('1')
    .addServer('/')
    .addBearerAuth(
      {
        type: 'http',
        bearerFormat: 'API key, short-lived token or JWT',
        description: 'Or the admin token, with the header `On-Behalf-Of` and, where the user has one, `Tenant`.',
      },
      'user',
    )
    .addBearerAuth({ type: 'http', bearerFormat: 'ADMIN_TOKEN' }, 'admin')
    .build();
  head.components!.schemas = { ToolResult: RESULT_SCHEMA, RunEvent: RUN_EVENT_SCHEMA };
  for (const [name, shape] of Object.entries({ ...WIRE, ...UI_WIRE })) {
    const { $schema, ...schema } = z.toJSONSchema(shape, { io: 'input' });
    head.components!.schemas[name] = schema as SchemaObject;
  }
  const document = SwaggerModule.createDocument(app, head, {
    extraModels: [ProblemBody, ...EVENT_MODELS],
    operationIdFactory: (_controller, method) => method,
  });
  for (const [path, item] of Object.entries(document.paths)) {
    for (const method of ['get', 'post', 'patch', 'put', 'delete'] as const) {
      const operation = item[method];
      if (!operation) continue;
      operation.security ??= [];
      documentProblems(path, method, operation);
    }
  }
  return document;
}
