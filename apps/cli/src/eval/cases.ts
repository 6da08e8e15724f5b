import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { IANAZone } from 'luxon';
import { z } from 'zod';
import { excessOfText, ROLE_NAME } from '#contracts';
import { faultInPattern } from './pattern.js';

export const MAX_FILE_BYTES = 20_000_000;
export const MAX_CASES = 10_000;
const MAX_TURNS = 20;
const MAX_CALLS = 100;
const MAX_ALTERNATIVES = 20;
const MAX_MESSAGE_LENGTH = 32_000;
const MAX_FAULTS_SHOWN = 20;

const toolName = z.string().min(1).max(64);
const object = z.record(z.string(), z.unknown(), 'must be an object');
const pattern = object.superRefine((value, context) => {
  const fault = faultInPattern(value);
  if (fault) context.addIssue({ code: 'custom', ...fault });
});
const calls = z
  .array(z.strictObject({ tool: toolName, args: pattern.optional(), result: pattern.optional() }))
  .max(MAX_CALLS);
const sentAt = z.iso.datetime({ offset: true, error: 'must be an instant such as 2026-03-01T04:00:00Z' }).optional();
const isLocale = (tag: string): boolean => /^[a-z]{2,3}(-[a-z0-9]{2,8})*$/i.test(tag);

const turnFields = {
  message: z.string().max(MAX_MESSAGE_LENGTH).regex(/\S/, 'must not be blank'),
  expect: calls.optional(),
  expectOneOf: z.array(calls).min(1).max(MAX_ALTERNATIVES).optional(),
  ordered: z.boolean().default(false),
  exact: z.boolean().default(false),
  ignore: z.array(toolName).max(MAX_CALLS).default([]),
  sentAt,
};

const caseFields = {
  name: z.string().max(200).optional(),
  sentAt,
  profile: z
    .strictObject({
      timeZone: z.string().refine(IANAZone.isValidZone, 'must be a zone such as Asia/Shanghai'),
      locale: z.string().refine(isLocale, 'must be a language tag such as en-US'),
      currency: z.string().regex(/^[A-Z]{3}$/, 'must be a code such as USD'),
      roles: z.array(z.string().regex(ROLE_NAME, 'must be the name of a role')).max(100),
    })
    .partial()
    .optional(),
  context: object.optional(),
  setup: z
    .array(z.strictObject({ tool: toolName, args: object.default({}) }))
    .max(MAX_CALLS)
    .default([]),
};

const ONE_EXPECTATION = { path: ['expect'], error: 'give either it or "expectOneOf". Write [] to expect no call' };
const expectsOnce = (turn: { expect?: unknown; expectOneOf?: unknown }): boolean => !turn.expect !== !turn.expectOneOf;

const turn = z.strictObject(turnFields).refine(expectsOnce, ONE_EXPECTATION);
const oneTurn = z.strictObject({ ...turnFields, ...caseFields }).refine(expectsOnce, ONE_EXPECTATION);
const severalTurns = z.strictObject({ ...caseFields, turns: z.array(turn).min(1).max(MAX_TURNS) });

export type ExpectedCall = z.output<typeof calls>[number];

export interface Turn extends Omit<z.output<typeof turn>, 'expect' | 'expectOneOf'> {
  /** The turn is right if its calls fit any one of these lists. */
  alternatives: ExpectedCall[][];
}

export interface Case extends Omit<z.output<typeof severalTurns>, 'turns' | 'sentAt'> {
  line: number;
  name: string;
  turns: Turn[];
}

export async function readCases(file: string): Promise<Case[]> {
  const bytes = await buffer(createReadStream(file, { end: MAX_FILE_BYTES })).catch((error: Error) => {
    throw new Error(`Cannot read ${file}: ${error.message}`);
  });
  if (bytes.length > MAX_FILE_BYTES) throw new Error(`${file} is over ${MAX_FILE_BYTES / 1e6} MB. Split it.`);
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file} is not UTF-8. Save it as UTF-8.`);
  }
  return parseCases(text, file);
}

export function parseCases(text: string, file: string): Case[] {
  const cases: Case[] = [];
  const faults: string[] = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (!line.trim()) continue;
    const parsed = parseCase(line.trim(), index + 1);
    if (Array.isArray(parsed)) faults.push(...parsed.map((fault) => `${file}:${index + 1}: ${fault}`));
    else if (cases.push(parsed) > MAX_CASES) throw new Error(`${file} has more than ${MAX_CASES} cases. Split it.`);
    if (faults.length > MAX_FAULTS_SHOWN) break;
  }
  throwFaults(faults);
  if (cases.length === 0) throw new Error(`${file} holds no cases.`);
  return cases;
}

export function throwFaults(faults: string[]): void {
  const more = faults.length > MAX_FAULTS_SHOWN ? ['There are more.'] : [];
  if (faults.length > 0) throw new Error([...faults.slice(0, MAX_FAULTS_SHOWN), ...more].join('\n'));
}

/** Gives the case, or what is wrong with it. */
function parseCase(text: string, line: number): Case | string[] {
  const excess = excessOfText(text);
  if (excess) return [`It is ${excess}.`];
  let json: { turns?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch (error) {
    return [`Each line must be one whole JSON object (${(error as Error).message}).`];
  }
  const error = ({ input }: { input?: unknown }): string | undefined =>
    input === undefined ? 'is missing' : undefined;
  const parsed = (json?.turns === undefined ? oneTurn : severalTurns).safeParse(json, { error });
  if (!parsed.success) {
    return parsed.error.issues.map(({ path, message }) => [z.core.toDotPath(path), message].filter(Boolean).join(': '));
  }
  const { name, profile, context, setup, sentAt: firstSentAt } = parsed.data;
  const given = 'turns' in parsed.data ? parsed.data.turns : [parsed.data];
  // A turn with no time of its own has that of the turn before it.
  let latest = firstSentAt;
  const turns = given.map(({ message, expect, expectOneOf, ordered, exact, ignore, sentAt }) => ({
    ...{ message, ordered, exact, ignore },
    alternatives: expectOneOf ?? [expect!],
    sentAt: (latest = sentAt ?? latest),
  }));
  return { line, name: name ?? turns[0]!.message, profile, context, setup, turns };
}

/** `size` cases from all over the file, in its order. The same seed gives the same sample. */
export function sample(cases: Case[], size: number | undefined, seed: string): Case[] {
  const ranked = cases.map((each) => ({
    each,
    rank: createHash('sha256').update(`${seed} ${each.name}`).digest('hex'),
  }));
  const chosen = ranked.sort((a, b) => a.rank.localeCompare(b.rank)).slice(0, size);
  return chosen.map(({ each }) => each).sort((a, b) => a.line - b.line);
}
