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

export const servingSettings = {
  HOST: z.string().default('127.0.0.1').describe('The address to listen on.'),
  PORT: wholeNumber(0, 65_535).default(3000).describe('The port to listen on.'),
  ADMIN_TOKEN: z
    .string()
    .min(16, 'must have at least 16 characters')
    .optional()
    .describe('Manages users, and opens Bull Board and metrics. At least 16 characters. `npm start` generates one.'),
  PUBLIC_URL: webUrl
    .refine((url) => !/[?#@]/.test(url), 'must hold no login, query or fragment')
    .transform((url) => url.replace(/\/*$/, '/'))
    .optional()
    .describe("The address in invitations and QR codes. If unset, the page's own."),
  SIGN_UP: z
    .stringbool()
    .default(false)
    .describe('An invitation signs up a new person, so any user can bring in others. True under `npm start`.'),
  BACKUP_STATUS_FILE: z.string().optional().describe('Set by `npm start`, so that the page can show its last backup.'),
  CORS_ORIGINS: list
    .refine((origins) => origins.every(isOrigin), 'must be * or origins such as https://app.example.com')
    .default([])
    .describe('Origins that may call the gateway from a browser, comma-separated, or `*`.'),
  JWT_ISSUER: z.string().optional().describe('The `iss` of a login service whose JWTs are accepted.'),
  JWT_AUDIENCE: z.string().optional().describe('The `aud` that those must have.'),
  JWT_JWKS_URL: webUrl.optional().describe('Where that service publishes its keys.'),
  JWT_TENANT_CLAIM: z.string().optional().describe("The claim that gives a user's tenant."),
  JWT_ROLES_CLAIM: z.string().optional().describe("The claim that gives a user's roles."),
  RUN_WEBHOOK_URL: webUrl
    .refine((url) => !URL.parse(url)?.username, 'must hold no user name or password')
    .optional()
    .describe('Is told when a run ends or awaits approval.'),
  RUN_WEBHOOK_SECRET: z
    .string()
    .regex(/^whsec_[A-Za-z0-9+/]{32,}={0,2}$/, 'must be "whsec_" and then the output of "openssl rand -base64 32"')
    .optional()
    .describe('Signs those notices.'),
  DEFAULT_TIME_ZONE: z
    .string()
    .refine(IANAZone.isValidZone, 'must be a zone such as Asia/Shanghai')
    .optional()
    .describe("For a new user who is given none. If unset, the machine's."),
  DEFAULT_LOCALE: z
    .string()
    .refine(isLocale, 'must be a language tag such as zh-CN')
    .optional()
    .describe("For a new user who is given none. If unset, the machine's."),
  DEFAULT_CURRENCY: z
    .string()
    .refine(isCurrency, 'must be an ISO 4217 code such as CNY')
    .optional()
    .describe('For a new user who is given none. If unset, that of their zone, or else of their locale.'),
};

export const modelSettings = {
  OPENAI_BASE_URL: webUrl
    .optional()
    .describe("The provider's address. With neither this nor a key, a toolset's stand-in answers."),
  OPENAI_API_KEY: z.string().optional().describe("The provider's key."),
  OPENAI_MODEL: list
    .default([])
    .describe('The models that a request may name, comma-separated. The first is the default.'),
  MODEL_API: z
    .enum(['auto', 'chat', 'responses'])
    .default('auto')
    .describe('`auto` uses chat completions, until a refusal names the Responses API.'),
  MODEL_EXTRA_BODY: extraBody
    .optional()
    .describe("The provider's own request fields, as JSON of up to 8,000 characters."),
  TOOL_CALLING: z
    .enum(['auto', 'native', 'json_plan', 'choose'])
    .default('auto')
    .describe(
      'How the model makes calls. `auto` tries native calls, and then the JSON plan. `choose` is for small models.',
    ),
  MAX_TOOL_ROUNDS: wholeNumber(1, 50)
    .default(20)
    .describe('After these, one last request without `tools` asks for the reply.'),
  TEMPERATURE: z.coerce
    .number('must be a number')
    .min(0)
    .max(2)
    .default(0.5)
    .describe('The JSON plan uses 0.1 instead, and `choose` 0.'),
  MAX_TOKENS: wholeNumber(1).default(3000).describe('The most tokens in one answer.'),
  MODEL_THINKING_TOKENS: wholeNumber(0, 100_000)
    .default(16_000)
    .describe('Added to `MAX_TOKENS` for a model that has spent those on thinking.'),
  ALWAYS_SUMMARIZE: z
    .stringbool()
    .default(false)
    .describe('Ends every run that used a tool with a request without `tools`, for the reply.'),
  REPLY_FROM_RESULTS: z
    .stringbool()
    .default(false)
    .describe("Skips the model's reply where the results answer the whole message."),
  STAND_IN_FIRST: z
    .stringbool()
    .default(false)
    .describe("Lets a toolset's stand-in answer before the model, and makes the model's writes drafts."),
  OCR: z
    .enum(['auto', 'always', 'never'])
    .default('auto')
    .describe('Who reads a picture. `always` keeps it from the provider, and `never` leaves it to the model.'),
  GROUNDING: z.stringbool().default(true).describe('`false` leaves dates to the model.'),
  HISTORY_CHARS: wholeNumber(0).default(24_000).describe('How much of the conversation a request carries.'),
  MODEL_IDLE_SECONDS: wholeNumber(1, 3600)
    .default(120)
    .describe('The longest silence in a stream. On a private network, it counts from the first piece.'),
  MODEL_TIMEOUT_SECONDS: wholeNumber(1, 3600)
    .default(300)
    .describe('The longest wait for one answer, with its retries.'),
  MODEL_CONCURRENCY: wholeNumber(1, 10_000)
    .default(1000)
    .describe('Requests to each model at once, from one gateway. Further runs wait.'),
  KEEP_MODEL_REQUESTS_SECONDS: wholeNumber(0, 30 * 86_400)
    .default(0)
    .describe('How long what the model was sent is kept for inspection.'),
};

export const limitSettings = {
  CALL_DEADLINE_SECONDS: wholeNumber(1, 86_400)
    .default(600)
    .describe("How long a call waits to begin, as when no executor is up. Then its tool's timeout applies."),
  APPROVAL_SECONDS: wholeNumber(1, 7 * 86_400)
    .default(3600)
    .describe('How long a request for approval stands.'),
  CHAT_REPEAT_SECONDS: wholeNumber(1, 86_400)
    .default(300)
    .describe('For this long, the same chat completion gives the same run, if that wrote.'),
  RATE_LIMIT_PER_MINUTE: wholeNumber(0)
    .default(120)
    .describe('Runs for each user. Uploads have as many, and direct reads ten times as many. `0` turns it off.'),
  MAX_OPEN_RUNS: wholeNumber(1).default(10_000).describe('Runs that are queued or running. Past it comes a 503.'),
  OPEN_RUNS_PER_USER: wholeNumber(1)
    .default(250)
    .describe(
      "One user's share of those, at most three quarters. They may have twice as many streams. Past it comes a 429.",
    ),
  DAILY_TOKENS_PER_USER: wholeNumber(0).optional().describe("The model's tokens that each user may spend in a day."),
  DAILY_TOKENS_PER_TENANT: wholeNumber(0).optional().describe('The same for each tenant that has no cap of its own.'),
  DAILY_TOKENS: wholeNumber(0).optional().describe('The same for all users together.'),
};

export const gatewaySettings = storeSettings
  .extend({ ...servingSettings, ...modelSettings, ...limitSettings })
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
