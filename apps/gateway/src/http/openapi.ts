import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, getSchemaPath, SwaggerModule } from '@nestjs/swagger';
import { ProblemBody } from './problem.js';

export function serveOpenApi(app: INestApplication): void {
  const head = new DocumentBuilder()
    .setTitle('Tallyline')
    .setDescription('Lets a language model act on your data, each action exactly once.')
    .setVersion('1')
    .addBearerAuth({ type: 'http', bearerFormat: 'API key or token' }, 'user')
    .addBearerAuth({ type: 'http', bearerFormat: 'ADMIN_TOKEN' }, 'admin')
    .addGlobalResponse({
      status: 'default',
      description: 'A problem.',
      content: { 'application/problem+json': { schema: { $ref: getSchemaPath(ProblemBody) } } },
    })
    .build();
  const options = { extraModels: [ProblemBody], operationIdFactory: (_controller: string, method: string) => method };
  SwaggerModule.setup('docs', app, () => SwaggerModule.createDocument(app, head, options), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Tallyline API',
  });
}
