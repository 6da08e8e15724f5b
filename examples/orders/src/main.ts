import 'reflect-metadata';
import { fileURLToPath } from 'node:url';
import { ValidationPipe } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import cookieSession from 'cookie-session';
import { AppModule } from './app.module.js';
import { setting } from './setting.js';

const app = await NestFactory.create<NestExpressApplication>(AppModule, { logger: ['warn', 'error', 'fatal'] });
app.use(cookieSession({ name: 'shop', secret: setting('SESSION_SECRET'), sameSite: 'strict' }));
app.useGlobalPipes(new ValidationPipe({ whitelist: true, transform: true }));
app.useStaticAssets(fileURLToPath(new URL('web', import.meta.url)));
app.enableShutdownHooks();
await app.listen(setting('PORT'), process.env.HOST ?? '127.0.0.1');
