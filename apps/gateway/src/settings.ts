import { IANAZone } from 'luxon';
import { z } from 'zod';
import { STAND_IN_MODEL } from '#contracts';
import { storeSettings, wholeNumber } from '#platform';
import { parseJson, RESERVED_FIELDS } from './model/index.js';
import { isCurrency, isLocale } from './users/profile.js';

export const SETTINGS = Symbol('settings');

const SET_TOGETHER = [
  ['JWT_ISSUER', 'JWT_AUDIENCE', 'JWT_JWKS_URL'],
  ['RUN_WEBHOOK_URL', 'RUN_WEBHOOK_SECRET'],
] as const;

const list = z.string().transform((text) => text.split(',').flatMap((part) => part.trim() || []));
const webUrl = z.url({ protocol: /^https?$/, error: 'must be a URL that begins with http:// or https://' });
const isOrigin = (text: string): boolean => text === '*' || URL.parse(text)?.origin === text;

const MAX_EXTRA_BODY_CHARS = 8000;
const NOT_AN_OBJECT = 'must be a JSON object such as {"reasoning_effort":"low"}';
const extraBody = z
  .string()
  .max(MAX_EXTRA_BODY_CHARS, `must have at most ${MAX_EXTRA_BODY_CHARS} characters`)
  .transform(parseJson)
  .pipe(z.record(z.string(), z.unknown(), NOT_AN_OBJECT))
  .superRefine((fields, context) => {
    const reserved = Object.keys(fields).filter((name) => RESERVED_FIELDS.has(name));
    if (reserved.length > 0) context.addIssue(`may not set ${reserved.join(', ')}, which the gateway controls`);
  });

export const gatewaySettings = storeSettings
  .extend({
    HOST: z.string().default('127.0.0.1'),
    PORT: wholeNumber(0, 65_535).default(3000),
    ADMIN_TOKEN: z.string().min(16, 'must have at least 16 characters').optional(),
    CORS_ORIGINS: list
      .refine((origins) => origins.every(isOrigin), 'must be * or origins such as https://app.example.com')
      .default([]),
    JWT_ISSUER: z.string().optional(),
    JWT_AUDIENCE: z.string().optional(),
    JWT_JWKS_URL: webUrl.optional(),
    JWT_TENANT_CLAIM: z.string().optional(),
    JWT_ROLES_CLAIM: z.string().optional(),
    RUN_WEBHOOK_URL: webUrl.refine((url) => !URL.parse(url)?.username, 'must hold no user name or password').optional(),
    RUN_WEBHOOK_SECRET: z
      .string()
      .regex(/^whsec_[A-Za-z0-9+/]{32,}={0,2}$/, 'must be "whsec_" and then the output of "openssl rand -base64 32"')
      .optional(),

    OPENAI_BASE_URL: webUrl.optional(),
    OPENAI_API_KEY: z.string().optional(),
    OPENAI_MODEL: list.default([]),
    MODEL_API: z.enum(['auto', 'chat', 'responses']).default('auto'),
    MODEL_EXTRA_BODY: extraBody.optional(),
    TOOL_CALLING: z.enum(['auto', 'native', 'json_plan', 'choose']).default('auto'),
    MAX_TOOL_ROUNDS: wholeNumber(1, 50).default(20),
    TEMPERATURE: z.coerce.number('must be a number').min(0).max(2).default(0.5),
    MAX_TOKENS: wholeNumber(1).default(3000),
    MODEL_THINKING_TOKENS: wholeNumber(0, 100_000).default(16_000),
    ALWAYS_SUMMARIZE: z.stringbool().default(false),
    REPLY_FROM_RESULTS: z.stringbool().default(false),
    STAND_IN_FIRST: z.stringbool().default(false),
    OCR: z.enum(['auto', 'always', 'never']).default('auto'),
    GROUNDING: z.stringbool().default(true),
    HISTORY_CHARS: wholeNumber(0).default(24_000),
    MODEL_IDLE_SECONDS: wholeNumber(1, 3600).default(120),
    MODEL_TIMEOUT_SECONDS: wholeNumber(1, 3600).default(300),
    MODEL_CONCURRENCY: wholeNumber(1, 10_000).default(1000),
    KEEP_MODEL_REQUESTS_SECONDS: wholeNumber(0, 30 * 86_400).default(0),

    CALL_DEADLINE_SECONDS: wholeNumber(1, 86_400).default(600),
    APPROVAL_SECONDS: wholeNumber(1, 7 * 86_400).default(3600),
    CHAT_REPEAT_SECONDS: wholeNumber(1, 86_400).default(300),
    RATE_LIMIT_PER_MINUTE: wholeNumber(0).default(120),
    MAX_OPEN_RUNS: wholeNumber(1).default(10_000),
    OPEN_RUNS_PER_USER: wholeNumber(1).default(250),
    DAILY_TOKENS_PER_USER: wholeNumber(0).optional(),
    DAILY_TOKENS_PER_TENANT: wholeNumber(0).optional(),
    DAILY_TOKENS: wholeNumber(0).optional(),

    DEFAULT_TIME_ZONE: z.string().refine(IANAZone.isValidZone, 'must be a zone such as Asia/Shanghai').optional(),
    DEFAULT_LOCALE: z.string().refine(isLocale, 'must be a language tag such as zh-CN').optional(),
    DEFAULT_CURRENCY: z.string().refine(isCurrency, 'must be an ISO 4217 code such as CNY').optional(),
  })
  .refine((given) => !hasProvider(given) || given.OPENAI_MODEL.length > 0, {
    path: ['OPENAI_MODEL'],
    error: 'must name a model, since a provider is set',
  })
  .superRefine((given, context) => {
    for (const group of SET_TOGETHER) {
      const set = group.find((name) => given[name]);
      for (const name of group.filter((each) => set && !given[each]))
        context.addIssue({ code: 'custom', path: [name], message: `is required, since ${set} is set` });
    }
  })
  .transform((given) => ({ ...given, OPENAI_MODEL: hasProvider(given) ? given.OPENAI_MODEL : [STAND_IN_MODEL] }));

export type Settings = z.output<typeof gatewaySettings>;

export function hasProvider(settings: { OPENAI_BASE_URL?: string; OPENAI_API_KEY?: string }): boolean {
  return Boolean(settings.OPENAI_BASE_URL ?? settings.OPENAI_API_KEY);
}
