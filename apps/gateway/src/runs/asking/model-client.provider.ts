import type { Provider } from '@nestjs/common';
import type { Redis } from 'ioredis';
import { type Logger, redisKey } from '#platform';
import { isNearby, ModelClient } from '../../model/index.js';
import { SETTINGS, type Settings } from '../../settings.js';
import { LOG, REDIS } from '../../stores/connections.js';
import { Metrics } from '../reporting/metrics.js';

/** The model client knows no Nest and no store, so it is handed its settings, its memory and its observers here. */
export const modelClientProvider: Provider = {
  provide: ModelClient,
  inject: [SETTINGS, REDIS, Metrics, LOG],
  useFactory: (settings: Settings, redis: Redis, metrics: Metrics, log: Logger) =>
    new ModelClient(
      {
        baseUrl: settings.OPENAI_BASE_URL,
        apiKey: settings.OPENAI_API_KEY,
        api: settings.MODEL_API,
        extraBody: settings.MODEL_EXTRA_BODY,
        toolCalling: settings.TOOL_CALLING,
        temperature: settings.TEMPERATURE,
        maxTokens: settings.MAX_TOKENS,
        thinkingTokens: settings.MODEL_THINKING_TOKENS,
        alwaysSummarize: settings.ALWAYS_SUMMARIZE,
        replyFromResults: settings.REPLY_FROM_RESULTS,
        readsSlowly: isNearby(settings.OPENAI_BASE_URL),
        idleTimeoutMs: settings.MODEL_IDLE_SECONDS * 1000,
        timeoutMs: settings.MODEL_TIMEOUT_SECONDS * 1000,
        historyChars: settings.HISTORY_CHARS,
      },
      {
        get: (key) => redis.get(redisKey(settings, 'model', key)),
        set: async (key, value, ttlSeconds) =>
          void (await redis.set(redisKey(settings, 'model', key), value, 'EX', ttlSeconds)),
      },
      {
        warn: (fields, message) => log.warn(fields, message),
        request: (model, outcome, seconds) => metrics.modelSeconds.observe({ model, outcome }, seconds),
      },
    ),
};
